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
        factory.state.conveyors[id.index()].intake(factory.table)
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
    for tick in 0..ticks {
        if tick % 1024 == 1023 {
            // A budget may be stopped from outside.
            factory.afford(0);
        }
        if factory.is_stopped() {
            break;
        }
        factory.tick(|factory| factory.walk_with(Factory::update_machine));
        factory.paid()?;
    }
    Ok(())
}

impl Factory<'_, Plain> {
    #[inline(always)]
    pub(super) fn walk_with(&mut self, mut update_machine: impl FnMut(&mut Self, Id)) {
        let mut position = 0;
        while let Some(&id) = self.state.order.get(position) {
            if id.is(Kind::Belt) {
                self.update_belt(id);
            } else {
                update_machine(self, id);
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
}

impl<D: Driver> Factory<'_, D> {
    /// One update of a belt that is kept with its building.
    #[inline]
    pub(super) fn update_belt(&mut self, id: Id) {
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
