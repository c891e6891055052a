//! A step's `out`.

use sametick_core::{Context, OverBudget};
use schemars::JsonSchema;
use serde::Serialize;

use super::logic::LogicState;
use super::power::{BoltState, CoreState, EnergyTotals};
use crate::blocks::{Readings, optional_keys};
use crate::files::Schematic;
use crate::{Building, Item, Liquid, Power, Tile, Unit, World};

/// The work of reporting a building in full, and of reporting a void or an origin.
pub(super) const BUILDING_WORK: u64 = 200;
pub(super) const ENTRY_WORK: u64 = 20;

optional_keys! {
    /// The world after a step.
    pub FactoryObservation {
        /// The clock, as a binary32.
        time: f32,
        /// After `insert`: how many items the building accepted.
        accepted: i32,
        /// After `take`: how many items were taken.
        taken: i32,
        /// After `reload_belt`: the record, in hex.
        record: String,
        /// After `place_schematic`.
        schematic: Pasted,
        /// What each standing void or launch pad has counted.
        delivered: Vec<Delivered>,
        /// In a world with `logic`: its processors, memory and messages, and what they can switch.
        logic: LogicState,
        /// The update list, as origins.
        order: Vec<Tile>,
        /// Every building, by rising origin y and then x.
        buildings: Vec<Readings>,
        /// With networks, like the keys that follow: the energy made and wanted so far.
        energy: EnergyTotals,
        /// What stocks have added.
        restocked: Vec<(Item, u64)>,
        /// The units released.
        units: Vec<(Unit, u64)>,
        /// The origin of the reactor that stopped the world, if one did.
        exploded: Vec<Tile>,
        /// The cores' inventory, if there is a core.
        core: CoreState,
        /// The mass drivers' bolts, in the order of their updates.
        bolts: Vec<BoltState>,
        /// Each network's members, as origins.
        networks: Vec<Vec<Tile>>,
    }
}

impl FactoryObservation {
    /// Adds what every step has, as far as it is wanted.
    pub(super) fn observe(
        &mut self,
        world: &World,
        context: &mut Context<'_>,
    ) -> Result<(), OverBudget> {
        let count = world.building_count() as u64;
        self.time = Some(world.time());
        if context.wants("delivered") {
            let voids = world.deliverers();
            context.spend(count + BUILDING_WORK * voids.len() as u64)?;
            self.delivered = Some(voids.map(Delivered::of).collect());
        }
        if context.wants("logic") {
            self.logic = LogicState::of(world, context)?;
        }
        if context.wants("order") {
            context.spend(ENTRY_WORK * count)?;
            self.order = Some(world.update_order().map(|building| building.at()).collect());
        }
        if context.wants("buildings") {
            context.spend(BUILDING_WORK * count)?;
            self.buildings = Some(world.buildings().map(|it| it.report()).collect());
        }
        if world.power() == Power::Networks {
            self.observe_power(world, context)?;
        }
        Ok(())
    }
}

/// A schematic that was pasted.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct Pasted {
    name: String,
    width: u8,
    height: u8,
    /// The number of buildings that were not left out.
    placed: usize,
}

impl Pasted {
    pub(super) fn of(schematic: &Schematic) -> Self {
        let (name, placed) = (schematic.name().to_owned(), schematic.buildings().len());
        Self { name, width: schematic.width(), height: schematic.height(), placed }
    }
}

/// What one void has counted.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct Delivered {
    at: Tile,
    /// In id order, without zeros.
    totals: Vec<Total>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum Total {
    Item(Item, u64),
    Liquid(Liquid, f32),
}

impl Delivered {
    fn of(void: Building<'_>) -> Self {
        let items = void.delivered_items().map(|(item, total)| Total::Item(item, total));
        let liquids = void.delivered_liquids().map(|(it, total)| Total::Liquid(it, total as f32));
        Self { at: void.at(), totals: items.chain(liquids).collect() }
    }
}
