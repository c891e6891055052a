//! The plain engine: the tick exactly as spec section 3 words it. It is the tuned engine's
//! reference.

use sametick_core::{Budget, OverBudget};

use super::state::{Belt, BeltEntry, Boost, Id, State};
use super::{Driver, Factory, Kind, SLEEP_TIME, Table};
use crate::blocks::belt::Intake;

/// Keeps each belt with its building, and updates every listed building in every tick.
pub(crate) struct Plain;

impl Driver for Plain {
    #[inline]
    fn intake(factory: &Factory<'_, Self>, id: Id) -> Intake {
        let conveyor = &factory.state.conveyors[id.index()];
        Intake {
            rear: conveyor.belt.rear,
            full: conveyor.belt.is_full(),
            rot: conveyor.site.rot,
            armored: factory.table[conveyor.site.block].armored,
        }
    }

    fn belt(factory: &Factory<'_, Self>, id: Id) -> Belt {
        factory.state.conveyors[id.index()].belt
    }

    fn belt_boost(factory: &Factory<'_, Self>, id: Id) -> Boost {
        factory.state.conveyors[id.index()].site.boost
    }

    fn push(factory: &mut Factory<'_, Self>, id: Id, entry: BeltEntry) {
        factory.state.conveyors[id.index()].belt.push(entry);
        factory.rouse(id);
    }

    fn boost_belt(factory: &mut Factory<'_, Self>, id: Id, by: Boost) {
        factory.state.conveyors[id.index()].site.boost.raise(by);
    }
}

pub(crate) fn run(
    state: &mut State,
    table: &Table,
    ticks: u64,
    budget: &mut Budget,
) -> Result<(), OverBudget> {
    let mut factory = Factory::new(state, table, Plain, budget);
    for _ in 0..ticks {
        if factory.is_stopped() {
            break;
        }
        factory.tick(Factory::walk);
        factory.paid()?;
    }
    Ok(())
}

impl Factory<'_, Plain> {
    fn walk(&mut self) {
        let mut position = 0;
        while let Some(&id) = self.state.order.get(position) {
            if id.is(Kind::Belt) {
                self.update_belt(id);
            } else {
                self.update_machine(id);
                if self.is_stopped() {
                    return;
                }
            }
            // If it fell asleep, the entry that moved into its slot is updated next.
            if self.state.order.get(position) == Some(&id) {
                position += 1;
            }
        }
    }

    fn update_belt(&mut self, id: Id) {
        let conveyor = &mut self.state.conveyors[id.index()];
        conveyor.ticked = true;
        conveyor.halted = !conveyor.site.enabled;
        let (mut belt, mut site) = (conveyor.belt, conveyor.site);
        let dt = site.boost.elapse(self.state.delta);
        conveyor.site.boost = site.boost;
        let step = if site.enabled { self.table[site.block].speed * dt } else { 0.0 };
        self.run_belt(id, &mut belt, &site, step);
        self.state.conveyors[id.index()].belt = belt;
        if belt.idle >= SLEEP_TIME {
            self.retire(id);
        }
    }
}
