//! Machines that are left alone while nothing can happen to them.
//!
//! A nap is not the game's sleep: the machine keeps its place in the update list. It naps only
//! while its updates would touch no other building and draw nothing, so their order cannot matter.
//! What they would have done to its own counters is made up for before anybody looks.

use super::driver::Tuned;
use crate::blocks::{Nap, Rule, Skipped, by_kind, by_state};
use crate::rules::state::{Boost, Id, Machine, State, UNLISTED};
use crate::rules::{Factory, Me};

/// The ticks for which alarms can be set ahead.
const ALARMS: usize = Nap::LONGEST_ALARM as usize + 2;

/// What is known of one machine. For one that is awake, `lags` and `minds_arrivals` are false.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Napper {
    lags: bool,
    minds_arrivals: bool,
    /// Whether a giver waits for it to make room.
    pub watched: bool,
    /// The last tick that its counters include, and the clock in that tick.
    tick: u32,
    clock: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Naps {
    /// By index among the machines.
    pub machines: Vec<Napper>,
    /// The machines to wake in each tick, modulo [`ALARMS`]. A needless alarm does no harm.
    alarms: Vec<Vec<Id>>,
}

impl Naps {
    pub(super) fn new(state: &State) -> Self {
        let machines = vec![Napper::default(); state.machines.len()];
        Self { machines, alarms: vec![Vec::new(); ALARMS] }
    }

    #[inline]
    pub(super) fn minds_arrivals(&self, id: Id) -> bool {
        self.machines[id.index()].minds_arrivals
    }
}

impl Factory<'_, Tuned> {
    /// Has a machine updated at its next turn.
    #[inline]
    pub(super) fn wake_machine(&mut self, id: Id) {
        let position = self.peek(id).site.position;
        if position != UNLISTED {
            self.driver.due.insert(position);
        }
    }

    /// Brings a machine up to this moment and wakes it, so that it may be changed.
    #[inline]
    pub(super) fn end_nap(&mut self, id: Id) {
        self.catch_up(id);
        let napper = &mut self.driver.naps.machines[id.index()];
        napper.lags = false;
        napper.minds_arrivals = false;
        self.wake_machine(id);
    }

    #[inline]
    pub(super) fn ring_alarms(&mut self) {
        while let Some(id) = self.driver.naps.alarms[self.driver.tick as usize % ALARMS].pop() {
            self.wake_machine(id);
        }
    }

    /// Something that changes whenever a machine's own update makes room in it.
    #[inline]
    fn stock_mark(&self, id: Id) -> (u64, i32, f64) {
        let header = self.peek(id);
        (header.site.items_out, header.items.total(), header.meter.made)
    }

    #[inline]
    pub(super) fn stop_at_machine(&mut self, id: Id, position: u32) {
        let tick = self.driver.tick;
        let napper = &mut self.driver.naps.machines[id.index()];
        napper.minds_arrivals = false;
        let watched = napper.watched;
        if std::mem::take(&mut napper.lags) {
            self.make_up(id.index(), tick - 1);
        }
        let mark = watched.then(|| self.stock_mark(id));
        self.update_machine(id);
        if mark.is_some_and(|mark| mark != self.stock_mark(id)) {
            self.wake_watchers(id);
        }

        let site = &self.peek(id).site;
        if site.boost != Boost::NONE || !site.enabled || self.state.delta > Nap::LONGEST_DT {
            return;
        }
        if let Some(nap) = by_kind!(id.kind(), K => K::nap(self, Me(id))) {
            let naps = &mut self.driver.naps;
            let napper = &mut naps.machines[id.index()];
            napper.lags = nap.lags;
            napper.minds_arrivals = nap.minds_arrivals;
            napper.tick = tick;
            napper.clock = self.state.clock;
            if let Some(skipped) = nap.alarm {
                naps.alarms[(tick as usize + usize::from(skipped) + 1) % ALARMS].push(id);
            }
            self.driver.due.remove(position);
        }
    }

    /// Brings every napping machine's counters up to the present, between ticks.
    pub(super) fn catch_up_all(&mut self) {
        for index in 0..self.state.machines.len() {
            if self.driver.naps.machines[index].lags {
                self.make_up(index, self.driver.tick);
            }
        }
    }

    /// Brings one machine's counters up to this moment: with this tick's update, if its turn is past.
    #[inline]
    pub(super) fn catch_up(&mut self, id: Id) {
        if self.driver.naps.machines[id.index()].lags {
            let is_pending = self.driver.is_pending(self.peek(id).site.position);
            self.make_up(id.index(), self.driver.tick - u32::from(is_pending));
        }
    }

    /// Makes up for the skipped updates up to and including those of `tick`.
    fn make_up(&mut self, index: usize, tick: u32) {
        let napper = &mut self.driver.naps.machines[index];
        let ticks = tick - std::mem::replace(&mut napper.tick, tick);
        if ticks == 0 {
            return;
        }
        let Machine { header, own } = &mut self.state.machines[index];
        let (table, delta) = (self.table, self.state.delta);
        let skipped = Skipped { ticks, delta, clock: &mut napper.clock, table };
        by_state!(own, own => own.catch_up(header, &table[header.site.block], skipped));
    }
}
