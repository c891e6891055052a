//! The part of a step's `out` that a world with power networks has (power spec section 9).

use sametick_core::{Context, OverBudget};
use schemars::JsonSchema;
use serde::Serialize;

use super::FactoryObservation;
use super::observation::{BUILDING_WORK, ENTRY_WORK};
use crate::{Item, World};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct EnergyTotals {
    made: f32,
    wanted: f32,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct CoreState {
    capacity: i32,
    items: Vec<(Item, i32)>,
    received: Vec<(Item, u64)>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(crate) struct BoltState {
    x: f32,
    y: f32,
    age: f32,
    items: Vec<(Item, i32)>,
}

impl FactoryObservation {
    pub(super) fn observe_power(
        &mut self,
        world: &World,
        context: &mut Context<'_>,
    ) -> Result<(), OverBudget> {
        let energy = world.energy();
        self.energy = Some(EnergyTotals { made: energy.made as f32, wanted: energy.wanted as f32 });
        self.restocked = Some(world.restocked().collect());
        self.units = Some(world.units().collect());
        self.exploded = Some(world.exploded().into_iter().collect());
        self.core = world.cores().map(|cores| CoreState {
            capacity: cores.capacity(),
            items: cores.items().collect(),
            received: cores.received().collect(),
        });
        if context.wants("bolts") {
            context.spend(BUILDING_WORK * world.bolts().len() as u64)?;
            let bolts = world.bolts().iter().map(|bolt| {
                let [x, y] = bolt.position();
                BoltState { x, y, age: bolt.age(), items: bolt.items().collect() }
            });
            self.bolts = Some(bolts.collect());
        }
        if context.wants("networks") {
            context.spend(ENTRY_WORK * world.building_count() as u64)?;
            self.networks = Some(world.networks().into_iter().map(|it| it.members).collect());
        }
        Ok(())
    }
}
