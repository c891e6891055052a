//! The tuned engine for factories of machines: the update list, compiled into a flat program.
//!
//! Each listed building has one [step](Step), and a tick takes them in the list's order. A step
//! holds what the layout determines: the building's numbers, and where its [items](exits) and
//! [liquids](outlets) can go. Its [routine](routines) does the rest of the rule's work on the
//! world's own state, so the shared rule can take over at any turn. It does so for a kind without a
//! routine, and after a [signal](signals) that the step is out of date.

mod driver;
mod exits;
mod outlets;
mod routines;
mod signals;
mod tracing;

use sametick_core::{Budget, OverBudget};

use super::Shortcuts;
use crate::blocks::{Nap, Rule, Trait, by_kind};
use crate::rules::state::{Boost, Id, State};
use crate::rules::{Factory, Kind, Me, Table};
use driver::Flat;
use exits::Exits;
use outlets::Outlets;
use routines::Routine;
use signals::{BOOSTED, READY, REROUTED, REWRITTEN};

/// A world that is being run by its program.
type Running<'a> = Factory<'a, Flat>;

/// The steps, by position in the update list. A world's state is complete without them.
#[derive(Clone, Debug)]
pub(super) struct Program {
    steps: Vec<Step>,
    driver: Flat,
}

#[derive(Clone, Debug)]
struct Step {
    id: Id,
    routine: Routine,
    ways: Ways,
}

/// Where a building's items and liquid can go. It outlasts a change of routine.
#[derive(Clone, Debug, Default)]
struct Ways {
    exits: Exits,
    outlets: Outlets,
}

/// How the walk goes on after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Then {
    Next,
    /// The building has left the update list, or has stopped the world.
    Halt,
}

impl Program {
    /// Each step is compiled at its first turn.
    pub(super) fn new(state: &mut State) -> Self {
        signals::clear(state);
        Self { steps: Vec::with_capacity(state.order.len()), driver: Flat::new(state) }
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
        for _ in 0..ticks {
            if factory.is_stopped() || factory.paid().is_err() {
                break;
            }
            factory.tick(|factory| factory.walk(&mut self.steps));
        }
        factory.catch_up_networks();
        // A budget may be stopped from outside.
        factory.afford(0);
        let paid = factory.paid();
        self.driver = factory.driver;
        *counts = self.driver.counts;
        paid
    }
}

impl Running<'_> {
    #[inline(never)]
    fn walk(&mut self, steps: &mut Vec<Step>) {
        let mut next = 0;
        while next < self.state.order.len() {
            while steps.len() < self.state.order.len() {
                steps.push(self.new_step(steps.len()));
            }
            let halt = steps[next..].iter_mut().position(|step| self.take(step) == Then::Halt);
            next = halt.map_or(steps.len(), |offset| next + offset);
            if halt.is_none() {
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
    fn new_step(&mut self, position: usize) -> Step {
        let id = self.state.order[position];
        self.state.site_mut(id).signals |= REWRITTEN;
        Step { id, routine: Routine::Resting, ways: Ways::default() }
    }

    #[inline(always)]
    fn take(&mut self, step: &mut Step) -> Then {
        let delta = self.state.delta;
        let site = self.state.site_mut(step.id);
        if site.signals & (REWRITTEN | BOOSTED) != 0 {
            if site.signals & REWRITTEN != 0 {
                return self.update_and_compile(step);
            }
            if site.boost.left <= delta {
                self.rewrite(step.id);
                return self.update_and_compile(step);
            }
            site.boost.left -= delta;
        }
        step.routine.follow(self, step.id, &step.ways)
    }

    /// The shared rule's update. It is used again at the next turn, unless a routine can take over.
    #[inline(never)]
    fn update_and_compile(&mut self, step: &mut Step) -> Then {
        let id = step.id;
        self.driver.counts.full_updates += 1;
        let site = self.state.site_mut(id);
        if site.signals & REROUTED != 0 {
            step.ways = Ways::default();
        }
        site.signals &= !(REWRITTEN | REROUTED | BOOSTED);

        let rests = if id.is(Kind::Belt) {
            self.update_belt(id);
            self.tell_watchers(id);
            false
        } else {
            by_kind!(id.kind(), K => self.visit::<K>(Me(id)))
        };
        if self.is_stopped() || !self.site(id).is_listed() {
            return Then::Halt;
        }

        let routine =
            if rests { Some(Routine::Resting) } else { Routine::of(self, id, &mut step.ways) };
        let site = self.state.site_mut(id);
        let Some(routine) = routine else {
            site.signals |= REWRITTEN;
            return Then::Next;
        };
        site.signals |= if site.boost == Boost::NONE { READY } else { READY | BOOSTED };
        step.routine = routine;
        self.driver.counts.routines += 1;
        Then::Next
    }

    /// Updates a machine by its rule, and returns whether further updates would change nothing.
    #[inline(never)]
    fn visit<K: Rule>(&mut self, me: Me) -> bool {
        let (stock, terms) = (self.stock_mark(me), self.power_mark::<K>(me));
        self.update::<K>(me);
        if !Trait::RefusesUntilChanged.is_of::<K>() || stock != self.stock_mark(me) {
            self.tell_watchers(me.id());
        }
        if terms != self.power_mark::<K>(me) {
            self.stir(me.id());
        }
        self[me].site.enabled && K::nap(self, me) == Some(Nap::DEAF)
    }

    /// Something that changes whenever a machine's own update changes what it holds.
    #[inline(always)]
    fn stock_mark(&self, me: Me) -> (u64, i32, f64) {
        let header = &self[me];
        (header.site.items_out, header.items.total(), header.meter.made)
    }

    /// All that a power network reads of a machine and that its own update may change.
    #[inline(always)]
    fn power_mark<K: Rule>(&self, me: Me) -> Option<([f32; 2], [bool; 2])> {
        let (own, header, stats) = (self.peek_own::<K>(me.id()), &self[me], self.stats(me.id()));
        let asks = || stats.power_use.is_some() && own.has_room(header, stats, self.table);
        (self.has_networks()).then(|| {
            ([own.output(), header.site.boost.scale], [header.stocked, header.stocked && asks()])
        })
    }
}
