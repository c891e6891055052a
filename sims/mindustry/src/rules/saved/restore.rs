//! Rebuilding a world from its saved form, which comes from a file and is checked.

use super::{SavedBody, SavedBuilding, SavedMachine, SavedWorld, require};
use crate::blocks::{Rule, Trait, by_kind, by_state};
use crate::rules::limits::{self, check};
use crate::rules::num::is_within;
use crate::rules::state::{Belt, Header, Id, Machine, Site, UNLISTED};
use crate::rules::{
    BlockStats, Footprint, Kind, Liquid, Me, Placement, RuleError, SLEEP_TIME, Settings, Table,
    Tile, World,
};

impl World {
    pub(super) fn from_saved(saved: SavedWorld) -> Result<Self, RuleError> {
        let mut world = Self::new(Settings {
            delta: saved.delta,
            visible: saved.visible,
            stats: saved.stats,
            logic: saved.logic.as_ref().map(|_| 0),
            power: saved.power,
            ..Settings::new(saved.rules, saved.width, saved.height)
        })?;
        world.state.clock = check("clock", saved.clock, 0.0..=1e30)?;
        world.state.time = saved.clock as f32;
        world.state.rng = saved.rng;
        world.state.shared = saved.shared;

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
        for (id, neighbours) in &lists {
            world.restore_lists(*id, neighbours)?;
        }
        let networks_fit = world.edit(|f| f.restore_networks(&saved.networks));
        require(networks_fit, "the power networks do not fit the buildings")?;
        let shared_fits = world.edit(|f| {
            let shared = &f.state.shared;
            shared.flights.is_possible()
                && shared.cores.as_ref().is_none_or(|cores| cores.is_possible(f))
                && shared.outside_heat.values().all(|heat| limits::HEAT.contains(heat))
                && f.stocks_are_possible()
        });
        require(
            shared_fits,
            "a bolt, a stock, a supply of heat or the cores' inventory is impossible",
        )?;
        if let Some(saved) = saved.logic {
            let circuits =
                world.edit(|f| saved.restore(lists.iter().map(|it| f.logic_site(it.0)), f));
            world.state.logic = Some(Box::new(circuits.map_err(RuleError::Damaged)?));
        }
        for &(id, _) in &lists {
            let fits = world.edit(|f| by_kind!(id.kind(), K => K::restored(f, Me(id))));
            require(fits, "a building's state does not fit the buildings around it")?;
        }
        world.collect_edit_work();
        Ok(world)
    }

    /// Puts a building on the grid, without notifying anyone.
    fn restore_building(&mut self, saved: SavedBuilding) -> Result<Id, RuleError> {
        self.check_room(Placement::new(saved.block, saved.at))?;
        let mut site = Site::new(saved.block, saved.at, saved.rot);
        site.enabled = saved.enabled;
        site.items_out = saved.items_out;
        site.boost.scale = check("scale", saved.boost.scale, limits::SCALE)?;
        site.boost.left = check("duration", saved.boost.left, limits::DURATION)?;
        self.edit(|factory| {
            let stats = &factory.table[saved.block];
            let id = factory.state.create(site, stats, factory.table.rules());
            factory.take_tiles(id, Footprint::new(saved.at, stats.size));
            match saved.body {
                SavedBody::Belt { belt, ticked, halted } if id.is(Kind::Belt) => {
                    check_belt(&belt)?;
                    let conveyor = &mut factory.state.conveyors[id.index()];
                    conveyor.belt = belt;
                    conveyor.ticked = ticked;
                    conveyor.halted = halted;
                }
                SavedBody::Machine(saved)
                    if !id.is(Kind::Belt) && saved.own.kind() == id.kind() =>
                {
                    let machine = &mut factory.state.machines[id.index()];
                    saved.restore(machine);
                    check_machine(machine, stats, factory.table)?;
                }
                _ => require(false, "a building has the state of another kind")?,
            }
            Ok(id)
        })
    }

    /// Restores a neighbour list, and checks the update list, once every building stands.
    fn restore_lists(&mut self, id: Id, neighbours: &[Tile]) -> Result<(), RuleError> {
        let footprint = self.state.footprint(id, &self.table);
        let ring = self.edit(|factory| factory.ring_order(footprint));
        let links = self.permuted(&ring, neighbours);
        self.state.set_neighbours(id, links.ok_or(RuleError::NotAPermutation(footprint.origin()))?);

        let site = self.state.site(id);
        let is_listed = site.position != UNLISTED;
        let fits_list = if id.is(Kind::Belt) {
            let conveyor = &self.state.conveyors[id.index()];
            is_listed == (conveyor.belt.idle < SLEEP_TIME) && (is_listed || conveyor.ticked)
        } else {
            id.kind().has(Trait::Sleeps) || is_listed == self.table[site.block].updates
        };
        require(fits_list, "the update list has the wrong buildings")
    }
}

impl SavedMachine {
    fn restore(self, machine: &mut Machine) {
        let Self { config, power, efficiency, stocked, cursor, stamp, items, liquids, meter, own } =
            self;
        machine.own = own;
        machine.header = Header {
            site: machine.header.site,
            neighbours: Default::default(),
            config,
            power,
            efficiency,
            stocked,
            cursor,
            stamp,
            items,
            liquids,
            meter,
        };
    }
}

fn check_belt(belt: &Belt) -> Result<(), RuleError> {
    // The kernel tells a vacant place by its sign, so -0 will not do.
    let fits = |number: f32, most| number.is_sign_positive() && number <= most;
    // A record's X of -128 gives the largest offset.
    let entries_fit = belt.entries.iter().all(|it| fits(it.y, 1.0) && it.x.abs() <= 128.0 / 127.0);
    let has_dozed_empty = belt.entries.is_empty() && belt.rear == 1.0;
    let idle_fits = fits(belt.idle, 2.0 * SLEEP_TIME) && (belt.idle == 0.0 || has_dozed_empty);
    require(entries_fit && idle_fits && fits(belt.rear, 1.0), "a belt's numbers are impossible")
}

fn check_machine(machine: &Machine, stats: &BlockStats, table: &Table) -> Result<(), RuleError> {
    let header = &machine.header;
    header.config.check(stats, table)?;
    let is_known = |liquid: Liquid| liquid.id() < table.liquids().len();
    let amount_fits = |liquid| {
        let most = if is_known(liquid) { 2.0 * stats.liquid_capacity } else { 0.0 };
        is_within(header.liquids.amount(liquid), most)
    };
    let numbers_fit = is_within(header.power, 1.0)
        && (table.is_given_power(stats) || header.power == 1.0)
        && is_within(header.efficiency, 1.0)
        && is_within(header.stamp, f32::MAX)
        && header.cursor < 4 * stats.size
        && is_known(header.liquids.current)
        && Liquid::all().all(amount_fits)
        && by_state!(&machine.own, own => own.is_possible(header, stats));
    require(numbers_fit, "a building's numbers are impossible")
}
