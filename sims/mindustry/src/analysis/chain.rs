//! Which machines stand at the end of a schematic's chain of production.

use std::collections::{BTreeMap, BTreeSet};

use super::Thing;
use super::rock::mined;
use super::thing::{makes, uses};
use crate::{Block, BlockStats, Building, Config, Kind, Tile, World};

/// What a machine is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trade {
    /// It wins something from the ground or a wall.
    Mining,
    Crafting,
    /// It makes power from fuel or heat.
    Power,
    Units,
}

impl Trade {
    pub(super) fn of(stats: &BlockStats) -> Option<Self> {
        Some(match stats.kind {
            Kind::Drill | Kind::BeamDrill | Kind::BurstDrill | Kind::Crusher => Self::Mining,
            Kind::Pump | Kind::Extractor => Self::Mining,
            Kind::Crafter if stats.steam_share.is_some() => Self::Mining,
            Kind::Crafter | Kind::Separator | Kind::Heater | Kind::HeatCrafter => Self::Crafting,
            Kind::Burner | Kind::ThoriumReactor | Kind::ImpactReactor => Self::Power,
            Kind::Chamber | Kind::NeoplasiaReactor | Kind::FluxReactor => Self::Power,
            Kind::UnitFactory | Kind::Reconstructor => Self::Units,
            _ => return None,
        })
    }
}

/// The items and liquids that a building brings into the world.
pub(super) fn made_by(world: &World, building: &Building<'_>) -> Vec<Thing> {
    let mut things = makes(building.stats(), building.config(), world.table());
    things.extend(mined(world, building));
    things.dedup();
    things
}

fn only_heats(stats: &BlockStats) -> bool {
    stats.kind == Kind::Heater && stats.output_items.is_empty()
}

/// The origins of the machines whose work no other machine takes further. Drills and pumps are
/// among them only where there is nothing else.
pub(super) fn last_machines(world: &World) -> BTreeSet<Tile> {
    let with_trade =
        |building: Building<'_>| Trade::of(building.stats()).map(|trade| (building.at(), trade));
    let machines: Vec<(Tile, Trade)> = world.buildings().filter_map(with_trade).collect();
    let standing = || machines.iter().filter_map(|&(at, trade)| Some((world.building(at)?, trade)));
    let mut sorts: Vec<(&BlockStats, Config)> = Vec::new();
    for (machine, _) in standing() {
        // Only a unit factory's needs depend on its configuration.
        let config =
            if machine.kind() == Kind::UnitFactory { machine.config() } else { Config::None };
        if !sorts.iter().any(|it| (it.0.block, it.1) == (machine.block(), config)) {
            sorts.push((machine.stats(), config));
        }
    }
    let only_mines = machines.iter().all(|&(_, trade)| trade == Trade::Mining);

    let leads_on = |machine: &Building<'_>, trade: Trade| {
        let stats = machine.stats();
        let other_sorts = || sorts.iter().copied().filter(|other| other.0.block != stats.block);
        let others = || other_sorts().map(|other| other.0);
        // A synthesizer feeds its own heaters.
        let users = || other_sorts().filter(|other| stats.heat_need == 0.0 || !only_heats(other.0));
        let is_used = |thing: Thing| users().any(|(other, config)| uses(other, config, thing));
        match trade {
            Trade::Mining if !only_mines => true,
            Trade::Power => world.may_heat_with_thorium(machine),
            Trade::Units => others().any(|it| {
                it.kind == Kind::Reconstructor
                    && (stats.kind == Kind::UnitFactory || it.construct_time > stats.construct_time)
            }),
            _ if only_heats(stats) => others().any(|it| it.heat_need > 0.0),
            _ => made_by(world, machine).into_iter().any(is_used),
        }
    };
    let ends = standing().filter(|(machine, trade)| !leads_on(machine, *trade));
    let last = without_helpers(world, ends.map(|(machine, _)| machine).collect());
    if !last.is_empty() {
        return last;
    }
    // The chain is a ring.
    machines.iter().filter(|it| only_mines || it.1 != Trade::Mining).map(|it| it.0).collect()
}

/// Leaves out the few machines that only supply a projector or a defence beside the main product.
fn without_helpers(world: &World, machines: Vec<Building<'_>>) -> BTreeSet<Tile> {
    let mut areas = BTreeMap::<Block, u32>::new();
    for machine in &machines {
        *areas.entry(machine.block()).or_default() += u32::from(machine.stats().size).pow(2);
    }
    let largest = areas.values().copied().max().unwrap_or(0);
    let others = world.buildings().filter(|it| Trade::of(it.stats()).is_none());
    let others: BTreeSet<Block> = others.map(|it| it.block()).collect();
    let is_used = |thing| others.iter().any(|&it| uses(&world.table()[it], Config::None, thing));
    let is_helper = |machine: &Building<'_>| {
        let made = made_by(world, machine);
        let is_crafter = machine.kind() == Kind::Crafter;
        is_crafter && 2 * areas[&machine.block()] <= largest && made.into_iter().all(is_used)
    };
    machines.iter().filter(|machine| !is_helper(machine)).map(Building::at).collect()
}
