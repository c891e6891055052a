//! The tuned engine for factories of machines: the update list, compiled into a flat program.
//!
//! Each listed building has one [step](Step), and a tick takes them in the list's order. A step
//! holds what the layout determines: the building's numbers, and where its [items](exits) and
//! [liquids](outlets) can go. Its [routine](routines) does the rest of the rule's work on the
//! world's own state, so the shared rule can take over at any turn. It does so for a kind without a
//! routine, and after a [signal](signals) that the step is out of date.

mod countdown;
mod driver;
mod exits;
mod guests;
mod heat;
mod outlets;
mod routines;
mod scene;
mod signals;
mod tracing;
mod visits;

use sametick_core::{Budget, OverBudget};

use super::Shortcuts;
use crate::rules::state::{Id, State};
use crate::rules::{Factory, Kind, Me, Table};
use driver::Flat;
use exits::Exits;
use heat::Heat;
use outlets::Outlets;
use routines::{Parties, Routine};
use scene::{Scene, Stop};

/// A world that is being run by its program.
type Running<'a> = Factory<'a, Flat>;

/// The steps, by position in the update list. A world's state is complete without them.
#[derive(Clone, Debug)]
pub(super) struct Program {
    steps: Vec<Step>,
    driver: Flat,
}

/// What a tick reads comes first.
#[derive(Clone, Debug)]
#[repr(C)]
struct Step {
    /// Its index among the machines. A belt's is beyond them all.
    machine: u32,
    id: Id,
    routine: Routine,
    ways: Ways,
}

/// Where a building's items and liquid can go. It outlasts a change of routine.
#[derive(Clone, Debug, Default)]
struct Ways {
    exits: Exits,
    outlets: Outlets,
    /// An unloader's neighbours.
    parties: Option<Box<Parties>>,
}

/// How the walk goes on after a step that has needed the whole world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Then {
    Next,
    /// It has not had its update yet.
    Again,
    /// The building has left the update list, or has stopped the world.
    Halt,
}

impl Program {
    /// Each step is compiled at its first turn.
    pub(super) fn new(state: &mut State, table: &Table) -> Self {
        signals::reset(state);
        let (steps, driver) = (Vec::with_capacity(state.order.len()), Flat::new(state));
        let no_work = &mut Budget::new(0);
        let mut factory = Factory::new(state, table, driver, no_work);
        factory.driver.heat = Heat::of(&factory);
        Self { steps, driver: factory.into_driver() }
    }

    /// Hears that a machine is about to be changed between two ticks.
    pub(super) fn rewrite(&mut self, state: &mut State, table: &Table, machine: Id) {
        let no_work = &mut Budget::new(0);
        let mut factory = Factory::new(state, table, std::mem::take(&mut self.driver), no_work);
        factory.rewrite(machine);
        self.driver = factory.into_driver();
    }

    pub(super) fn run(
        &mut self,
        state: &mut State,
        table: &Table,
        ticks: u64,
        budget: &mut Budget,
        counts: &mut Shortcuts,
    ) -> Result<(), OverBudget> {
        self.driver.counts = *counts;
        let mut factory = Factory::new(state, table, std::mem::take(&mut self.driver), budget);
        factory.run(&mut self.steps, ticks);
        factory.catch_up_boosts();
        factory.catch_up_networks();
        // A budget may be stopped from outside.
        factory.afford(0);
        let paid = factory.paid();
        self.driver = factory.into_driver();
        *counts = self.driver.counts;
        paid
    }
}

impl Running<'_> {
    #[inline(never)]
    fn run(&mut self, steps: &mut Vec<Step>, ticks: u64) {
        for _ in 0..ticks {
            if self.is_stopped() || self.paid().is_err() {
                break;
            }
            self.tick(
                #[inline(always)]
                |factory| factory.walk(steps),
            );
            self.look_at_heat();
        }
    }

    fn catch_up_boosts(&mut self) {
        let State { conveyors, machines, delta, .. } = &mut self.state;
        conveyors.iter_mut().for_each(|conveyor| conveyor.site.catch_up(*delta));
        machines.iter_mut().for_each(|machine| machine.header.site.catch_up(*delta));
    }

    #[inline(always)]
    fn walk(&mut self, steps: &mut Vec<Step>) {
        let mut next = 0;
        while next < self.state.order.len() {
            if steps.len() < self.state.order.len() {
                self.add_steps(steps);
            }
            let mut ahead = steps[next..].iter_mut();
            let then = loop {
                let Some((step, stop)) = Scene::of(self).follow(&mut ahead) else {
                    break Then::Next;
                };
                let then = match stop {
                    Stop::Event => step.routine.act(self, Me(step.id), &step.ways),
                    Stop::Belt => self.visit_belt(step),
                    Stop::Outdated => self.visit_machine(step),
                };
                if then != Then::Next {
                    break then;
                }
            };
            let left = ahead.len();
            next = steps.len() - left - usize::from(then != Then::Next);
            if then != Then::Halt {
                continue;
            }
            if self.is_stopped() {
                return;
            }
            // The last of the list has moved into the sleeper's slot. It may have only just woken.
            if self.state.order.len() < steps.len() {
                steps.swap_remove(next);
            } else {
                steps[next] = self.new_step(next);
            }
        }
    }

    #[cold]
    fn add_steps(&mut self, steps: &mut Vec<Step>) {
        for position in steps.len()..self.state.order.len() {
            steps.push(self.new_step(position));
        }
    }

    #[cold]
    fn new_step(&mut self, position: usize) -> Step {
        let id = self.state.order[position];
        self.interrupt(id, signals::REWRITTEN);
        let machine = if id.is(Kind::Belt) { u32::MAX } else { id.index() as u32 };
        Step { id, machine, routine: Routine::Resting, ways: Ways::default() }
    }
}
