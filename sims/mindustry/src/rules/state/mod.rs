//! The data of a world: its buildings, grid, update list and clock.

mod belt;
mod id;
mod machine;
mod meter;
mod queue;
mod shared;
mod site;
mod stock;

pub(crate) use belt::Conveyor;
pub use belt::{Belt, BeltEntry};
pub(crate) use id::{Id, Link, Links};
pub(crate) use machine::{Derived, Header, Machine};
pub use meter::Meter;
pub(crate) use queue::Queue;
pub(crate) use shared::Shared;
pub(crate) use site::{Boost, Countdown, Site, UNLISTED};
pub(crate) use stock::{Inventory, ItemSet, ItemTotals, Tank};

use foldhash::HashMap;
use tinyvec::ArrayVec;

use super::power::Networks;
use super::{BlockStats, Footprint, Kind, Rules, Table, Tile};
use crate::Rng;
use crate::blocks::Trait;
use crate::logic::run::Circuits;

/// All that changes in a world.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub width: i32,
    pub height: i32,
    pub visible: bool,
    pub delta: f32,
    pub clock: f64,
    /// The clock, rounded.
    pub time: f32,
    /// The ticks since it was made or restored. It only tells one tick from another.
    pub tick_count: u64,
    /// Above 0, and rises whenever a building is placed or removed.
    pub layout_count: u64,
    pub rng: Rng,
    /// Belts are most of a large world, so they are kept apart, in a fraction of the space.
    pub conveyors: Vec<Conveyor>,
    pub machines: Vec<Machine>,
    pub vacant_conveyors: Vec<usize>,
    pub vacant_machines: Vec<usize>,
    /// The building on each taken tile, by [`key`](Self::key).
    pub grid: HashMap<u32, Id>,
    /// The update list.
    pub order: Vec<Id>,
    /// The size of the largest building that has stood.
    pub largest_size: u8,
    /// The number of standing buildings whose updates nest.
    pub nesting: usize,
    pub shared: Shared,
    /// The state of the logic blocks, if the world has logic.
    pub logic: Option<Box<Circuits>>,
    pub networks: Networks,
}

/// A map without tiles.
impl Default for State {
    fn default() -> Self {
        Self {
            width: 0,
            height: 0,
            visible: false,
            delta: 1.0,
            clock: 0.0,
            time: 0.0,
            tick_count: 0,
            layout_count: 1,
            rng: Rng::new(0),
            conveyors: Vec::new(),
            machines: Vec::new(),
            vacant_conveyors: Vec::new(),
            vacant_machines: Vec::new(),
            grid: HashMap::default(),
            order: Vec::new(),
            largest_size: 0,
            nesting: 0,
            shared: Shared::default(),
            logic: None,
            networks: Networks::default(),
        }
    }
}

impl State {
    pub(crate) fn is_inside(&self, tile: Tile) -> bool {
        (0..self.width).contains(&tile.x) && (0..self.height).contains(&tile.y)
    }

    /// The grid's key for a tile inside the map.
    pub(crate) fn key(tile: Tile) -> u32 {
        (tile.y as u32) << 16 | tile.x as u32
    }

    #[inline]
    pub(crate) fn at(&self, tile: Tile) -> Option<Id> {
        if self.is_inside(tile) { self.grid.get(&Self::key(tile)).copied() } else { None }
    }

    #[inline]
    pub(crate) fn site(&self, id: Id) -> &Site {
        if id.is(Kind::Belt) {
            &self.conveyors[id.index()].site
        } else {
            &self.machines[id.index()].header.site
        }
    }

    #[inline]
    pub(crate) fn site_mut(&mut self, id: Id) -> &mut Site {
        if id.is(Kind::Belt) {
            &mut self.conveyors[id.index()].site
        } else {
            &mut self.machines[id.index()].header.site
        }
    }

    pub(crate) fn footprint(&self, id: Id, table: &Table) -> Footprint {
        let site = self.site(id);
        Footprint::new(site.origin(), table[site.block].size)
    }

    pub(crate) fn neighbours(&self, id: Id) -> Links {
        if !id.is(Kind::Belt) {
            return self.machines[id.index()].header.neighbours.clone();
        }
        let Conveyor { site, neighbours, .. } = &self.conveyors[id.index()];
        neighbours.iter().filter_map(|&side| Some(Link::new(site.side(side)?, side))).collect()
    }

    pub(crate) fn set_neighbours(&mut self, id: Id, links: impl IntoIterator<Item = Link>) {
        if id.is(Kind::Belt) {
            self.conveyors[id.index()].neighbours = links.into_iter().map(Link::heading).collect();
        } else {
            self.machines[id.index()].header.neighbours = links.into_iter().collect();
        }
    }

    pub(crate) fn building_count(&self) -> usize {
        self.conveyors.len() + self.machines.len()
            - (self.vacant_conveyors.len() + self.vacant_machines.len())
    }

    /// Every standing building, in no order that means anything.
    pub(crate) fn ids(&self, table: &Table) -> impl Iterator<Item = Id> {
        let belts = self.conveyors.iter().map(|conveyor| &conveyor.site).enumerate();
        let machines = self.machines.iter().map(|machine| &machine.header.site).enumerate();
        (belts.chain(machines).filter(|(_, site)| site.standing))
            .map(|(index, site)| Id::new(table[site.block].kind, index))
    }

    /// Every standing building, by rising origin y and then x.
    pub(crate) fn sorted_ids(&self, table: &Table, keep: impl Fn(Kind) -> bool) -> Vec<Id> {
        let mut ids: Vec<Id> = self.ids(table).filter(|id| keep(id.kind())).collect();
        ids.sort_by_cached_key(|&id| Self::key(self.site(id).origin()));
        ids
    }

    /// Stores a new building, which is on no tile and in no list yet.
    pub(crate) fn create(&mut self, site: Site, stats: &BlockStats, rules: Rules) -> Id {
        self.nesting += usize::from(stats.kind.has(Trait::Nests));
        self.largest_size = self.largest_size.max(stats.size);
        let index = if stats.kind == Kind::Belt {
            let (neighbours, belt) = (ArrayVec::new(), Belt::new());
            let conveyor = Conveyor { site, neighbours, belt, ticked: false, halted: false };
            store(&mut self.conveyors, &mut self.vacant_conveyors, conveyor)
        } else {
            let machine = Machine::new(stats.kind, site, rules);
            store(&mut self.machines, &mut self.vacant_machines, machine)
        };
        Id::new(stats.kind, index)
    }

    /// Forgets a building that is on no tile and in no list any more.
    pub(crate) fn destroy(&mut self, id: Id) {
        self.site_mut(id).standing = false;
        self.nesting -= usize::from(id.kind().has(Trait::Nests));
        if id.is(Kind::Belt) {
            self.vacant_conveyors.push(id.index());
        } else {
            self.vacant_machines.push(id.index());
        }
    }

    /// Appends a building to the update list.
    #[inline]
    pub(crate) fn enlist(&mut self, id: Id) {
        self.site_mut(id).position = self.order.len() as u32;
        self.order.push(id);
    }

    /// Takes a listed building out of the update list.
    ///
    /// QUIRK: the last entry moves into its slot, and is returned (spec section 3, `belt-sleep`).
    #[inline]
    pub(crate) fn delist(&mut self, id: Id) -> Option<Id> {
        let position = std::mem::replace(&mut self.site_mut(id).position, UNLISTED);
        self.order.swap_remove(position as usize);
        let moved = *self.order.get(position as usize)?;
        self.site_mut(moved).position = position;
        Some(moved)
    }

    /// Begins a tick.
    ///
    /// QUIRK: from 2^24 ticks on, `time` moves in steps of 2 and more (spec section 12,
    /// `time-2pow24`).
    #[inline]
    pub(crate) fn advance_clock(&mut self) {
        self.clock += f64::from(self.delta);
        self.time = self.clock as f32;
        self.tick_count += 1;
    }
}

fn store<T>(all: &mut Vec<T>, vacant: &mut Vec<usize>, new: T) -> usize {
    if let Some(index) = vacant.pop() {
        all[index] = new;
        return index;
    }
    // Doubling would leave a large world with up to twice the memory that it needs.
    if all.len() == all.capacity() {
        all.reserve_exact(all.len() / 8 + 32);
    }
    all.push(new);
    all.len() - 1
}
