//! A world in a form that depends on neither the engine nor the history of its ids.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::World;
use super::edits::check_config;
use crate::Rng;
use crate::rules::factory::SLEEP_TIME;
use crate::rules::limits::{self, check};
use crate::rules::state::{Belt, Boost, Id, Site, UNLISTED, Works};
use crate::rules::{
    Block, BlockStats, Direction, Footprint, Kind, Placement, RuleError, Rules, Settings,
    StatChanges, Tile,
};

#[derive(PartialEq, Serialize, Deserialize)]
struct SavedWorld {
    rules: Rules,
    width: i32,
    height: i32,
    visible: bool,
    stats: BTreeMap<Block, StatChanges>,
    delta: f32,
    clock: f64,
    rng: Rng,
    buildings: Vec<SavedBuilding>,
    order: Vec<Tile>,
    spare_ages: Vec<i32>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct SavedBuilding {
    block: Block,
    at: Tile,
    rot: Direction,
    boost: Boost,
    items_out: u64,
    neighbours: Vec<Tile>,
    body: SavedBody,
}

#[derive(PartialEq, Serialize, Deserialize)]
enum SavedBody {
    Belt { belt: Belt, ticked: bool },
    Machine(Box<Works>),
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.saved().serialize(serializer)
    }
}

/// The world runs under the default engine.
impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_saved(SavedWorld::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// Compares the whole state, hidden values and the count of draws included, but not the engine.
impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.saved() == other.saved()
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), RuleError> {
    if holds { Ok(()) } else { Err(RuleError::Damaged(otherwise)) }
}

impl World {
    fn saved(&self) -> SavedWorld {
        let state = &self.state;
        let ids = state.sorted_ids(&self.table, |_| true);
        SavedWorld {
            rules: self.rules(),
            width: state.width,
            height: state.height,
            visible: state.visible,
            stats: self.stats.clone(),
            delta: state.delta,
            clock: state.clock,
            rng: state.rng.clone(),
            buildings: ids.into_iter().map(|id| self.saved_building(id)).collect(),
            order: self.update_order().map(|building| building.at()).collect(),
            spare_ages: state.spare_ages.clone(),
        }
    }

    fn saved_building(&self, id: Id) -> SavedBuilding {
        let site = self.state.site(id);
        let (body, boost, items_out) = if id.is(Kind::Belt) {
            let (belt, boost, items_out) = self.belt_now(id);
            let ticked = self.state.conveyors[id.index()].ticked;
            (SavedBody::Belt { belt, ticked }, boost, items_out)
        } else {
            let works = self.state.machines[id.index()].works.clone();
            (SavedBody::Machine(Box::new(works)), site.boost, site.items_out)
        };
        let neighbours = super::Building::new(self, id).neighbours().collect();
        let (block, at, rot) = (site.block, site.origin(), site.rot);
        SavedBuilding { block, at, rot, boost, items_out, neighbours, body }
    }

    fn from_saved(saved: SavedWorld) -> Result<Self, RuleError> {
        let mut world = Self::new(Settings {
            delta: saved.delta,
            visible: saved.visible,
            stats: saved.stats,
            ..Settings::new(saved.rules, saved.width, saved.height)
        })?;
        world.state.clock = check("clock", saved.clock, 0.0..=1e30)?;
        world.state.time = saved.clock as f32;
        world.state.rng = saved.rng;
        world.state.spare_ages = saved.spare_ages;

        let mut lists = Vec::with_capacity(saved.buildings.len());
        for mut building in saved.buildings {
            let neighbours = std::mem::take(&mut building.neighbours);
            lists.push((world.restore_building(building)?, neighbours));
        }
        for tile in saved.order {
            let id = world.state.at(tile).ok_or(RuleError::NoBuilding(tile))?;
            require(world.state.site(id).position == UNLISTED, "a building is listed twice")?;
            world.state.enlist(id);
        }
        for (id, neighbours) in lists {
            world.restore_links(id, &neighbours)?;
        }
        world.edit_work = 0;
        Ok(world)
    }

    /// Puts a building on the grid, without notifying anyone.
    fn restore_building(&mut self, saved: SavedBuilding) -> Result<Id, RuleError> {
        self.check_room(Placement::new(saved.block, saved.at))?;
        let mut site = Site::new(saved.block, saved.at, saved.rot);
        site.items_out = saved.items_out;
        site.boost.scale = check("scale", saved.boost.scale, limits::SCALE)?;
        site.boost.left = check("duration", saved.boost.left, limits::DURATION)?;
        self.edit(|factory| {
            let stats = &factory.table[saved.block];
            let id = factory.state.create(site, stats, factory.table.rules());
            factory.take_tiles(id, Footprint::new(saved.at, stats.size));
            match (saved.body, id.is(Kind::Belt)) {
                (SavedBody::Belt { belt, ticked }, true) => {
                    check_belt(&belt)?;
                    let conveyor = &mut factory.state.conveyors[id.index()];
                    (conveyor.belt, conveyor.ticked) = (belt, ticked);
                }
                (SavedBody::Machine(works), false) => {
                    check_config(works.config, stats, factory.table)?;
                    check_works(&works, &factory[id], stats)?;
                    factory[id] = *works;
                }
                _ => require(false, "a building has the state of another kind")?,
            }
            Ok(id)
        })
    }

    /// Restores what needs every building to stand, and the update list to be whole.
    fn restore_links(&mut self, id: Id, neighbours: &[Tile]) -> Result<(), RuleError> {
        let footprint = self.state.footprint(id, &self.table);
        let ring = self.edit(|factory| factory.ring_order(footprint));
        let links = self.permuted(&ring, neighbours);
        self.state.set_neighbours(id, links.ok_or(RuleError::NotAPermutation(footprint.origin()))?);

        let site = self.state.site(id);
        let is_listed = site.position != UNLISTED;
        let fits_list = match id.kind() {
            Kind::Belt => {
                let conveyor = &self.state.conveyors[id.index()];
                let belt = &conveyor.belt;
                is_listed == (belt.idle < SLEEP_TIME) && (is_listed || conveyor.ticked)
            }
            Kind::Conduit => true,
            _ => is_listed == self.table[site.block].updates,
        };
        require(fits_list, "the update list has the wrong buildings")?;
        if id.is(Kind::Unloader) {
            let slots = &self.state.machines[id.index()].works.slots;
            let mut indices: Vec<usize> = slots.iter().map(|slot| slot.neighbour.into()).collect();
            indices.sort_unstable();
            require(indices.into_iter().eq(0..ring.len()), "an unloader has the wrong slots")?;
        }
        if id.kind().is_bridge() {
            self.edit(|factory| factory.rewire_bridge(id));
        }
        Ok(())
    }
}

/// Whether a number lies in a range from 0, with a positive sign.
fn is_within(number: f32, range: RangeInclusive<f32>) -> bool {
    number.is_sign_positive() && range.contains(&number)
}

fn check_belt(belt: &Belt) -> Result<(), RuleError> {
    // A record's X of -128 gives the largest offset.
    let entries_fit =
        belt.entries.iter().all(|it| is_within(it.y, 0.0..=1.0) && it.x.abs() <= 128.0 / 127.0);
    let has_dozed_empty = belt.entries.is_empty() && belt.rear == 1.0;
    let idle_fits =
        is_within(belt.idle, 0.0..=2.0 * SLEEP_TIME) && (belt.idle == 0.0 || has_dozed_empty);
    require(
        entries_fit && idle_fits && is_within(belt.rear, 0.0..=1.0),
        "a belt's numbers are impossible",
    )
}

/// `fresh` is the state of the same block as it is placed.
fn check_works(works: &Works, fresh: &Works, stats: &BlockStats) -> Result<(), RuleError> {
    let shape =
        |works: &Works| (works.queues.len(), works.item_totals.len(), works.liquid_totals.len());
    require(shape(works) == shape(fresh), "a building has the state of another kind")?;

    // Where a number sets the length of a loop, its bound is tight.
    let most_progress = if stats.kind == Kind::Drill { 1e3 } else { 1.0 };
    let most_accumulated = if stats.kind == Kind::Extractor { f32::MAX } else { 1.0 };
    let numbers = [
        (works.power, 1.0),
        (works.stamp, f32::MAX),
        (works.idle, 2.0 * SLEEP_TIME),
        (works.counter, 1.0),
        (works.efficiency, 1.0),
        (works.progress, most_progress),
        (works.warmup, 2.0),
        (works.total_progress, f32::MAX),
        (works.heat, 2.0),
        (works.phase_heat, 2.0),
        (works.charge, f32::MAX),
        (works.use_progress, f32::MAX),
        (works.transport_counter, stats.transport_time),
        (works.accumulator, most_accumulated),
        (works.unload_timer, f32::MAX),
        (works.cooldown, stats.recharge),
    ];
    let amounts = works.liquids.amounts.map(|amount| (amount, 2.0 * stats.liquid_capacity));
    let mut numbers = numbers.into_iter().chain(amounts);
    let numbers_fit = numbers.all(|(number, most)| (0.0..=most).contains(&number));
    require(numbers_fit && works.cursor < 16, "a building's numbers are impossible")
}
