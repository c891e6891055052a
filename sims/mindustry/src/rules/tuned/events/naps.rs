//! Machines that are left alone while nothing can happen to them.
//!
//! A nap is not the game's sleep: the machine keeps its place in the update list. It naps only
//! while its updates would touch no other building and draw nothing, so their order cannot matter.
//! What they would have done to its own counters is made up for before anybody looks.

use super::Events;
use super::doors::takes_only_its_inputs;
use super::waits::Waiters;
use crate::blocks::{Nap, Own, Rule, Skipped, Trait, by_kind, by_state};
use crate::rules::num::add_repeatedly;
use crate::rules::state::{Boost, Id, ItemSet, Machine};
use crate::rules::{Factory, Item, Me, Table};

/// After this many ticks in a row with a full update, only every so many looks for a nap.
const PATIENCE: u8 = 8;

/// What the skipped updates would have changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Lag {
    #[default]
    Nothing,
    /// The time left of its boost.
    Boost,
    /// That, and the count of its updates while disabled.
    Halted,
    /// That, and what its kind [catches up](Rule::catch_up) with.
    Counters,
}

/// What is known of one machine. One that is awake has no lag, and minds nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Napper {
    pub lag: Lag,
    minds_items: bool,
    pub minds_liquids: bool,
    is_napping: bool,
    has_liquids: bool,
    updates_without_nap: u8,
    last_update: u64,
    /// Whether it has room for each item apart from the others.
    pub has_room_by_item: bool,
    /// The last tick that its counters include, and the clock in that tick.
    tick: u64,
    clock: f64,
    /// Who waits for it to make room, and for which items.
    pub givers: Waiters,
    pub awaited: ItemSet,
    /// Who waits for it to hold another kind of item.
    pub takers: Waiters,
}

impl Napper {
    pub(super) fn new(Machine { header, own }: &Machine, table: &Table) -> Self {
        let stats = &table[header.site.block];
        let has_room_by_item = takes_only_its_inputs(own.kind()) || matches!(own, Own::Storage(_));
        Self { has_room_by_item, has_liquids: stats.has_liquids, ..Self::default() }
    }

    #[inline(always)]
    fn wake(&mut self) {
        self.lag = Lag::Nothing;
        self.minds_items = false;
        self.minds_liquids = false;
        self.is_napping = false;
    }
}

/// The updates that a boost surely outlasts. The margin covers their rounding.
#[inline]
fn updates_within(boost: Boost, delta: f32) -> u8 {
    ((boost.left / delta * 0.9999) as u8).min(Nap::LONGEST_ALARM)
}

impl Factory<'_, Events> {
    /// A machine's full update, and the nap or routine that follows it.
    #[inline(never)]
    pub(super) fn visit<K: Rule>(&mut self, id: Id, position: u32) {
        let tick = self.driver.tick;
        if self.driver.machines[id.index()].lag != Lag::Nothing {
            self.make_up::<K>(id, tick - 1);
        }
        let napper = &mut self.driver.machines[id.index()];
        napper.wake();
        let is_awaited = !(napper.givers.is_empty() && napper.takers.is_empty());
        let mark = is_awaited.then(|| self.stock_mark(id));
        self.driver.schedule.wake(position);
        self.driver.stirred.insert(id.index());
        self.update::<K>(Me(id));
        if let Some(mark) = mark {
            self.wake_waiters_after_update::<K>(id, mark);
        }
        if !Trait::Sleeps.is_of::<K>() || self.peek(id).site.position == position {
            self.seek_rest::<K>(id, position);
        }
    }

    #[inline(always)]
    fn seek_rest<K: Rule>(&mut self, id: Id, position: u32) {
        let (napper, tick) = (&mut self.driver.machines[id.index()], self.driver.tick);
        let has_skipped = std::mem::replace(&mut napper.last_update, tick) + 1 < tick;
        let tries = if has_skipped { 0 } else { napper.updates_without_nap };
        napper.updates_without_nap = if tries == 2 * PATIENCE { PATIENCE } else { tries + 1 };
        if tries > PATIENCE {
            return;
        }
        let (has_liquids, delta) = (napper.has_liquids, self.state.delta);
        let (boost, enabled) = (self.peek(id).site.boost, self.peek(id).site.enabled);
        if delta * boost.scale > Nap::LONGEST_DT {
            return;
        }

        let is_boosted = boost != Boost::NONE;
        let mut lag = if is_boosted { Lag::Boost } else { Lag::Nothing };
        let mut follows_routine = false;
        let nap = if !enabled {
            if !Trait::Halts.is_of::<K>() || Trait::Settles.is_of::<K>() {
                return;
            }
            lag = Lag::Halted;
            Nap::IDLE
        } else if has_liquids && let Some(nap) = self.adopt_routine(id, position) {
            follows_routine = true;
            nap
        } else {
            let Some(nap) = K::nap(self, Me(id)) else { return };
            let depends_on_pace = nap.lags || nap.alarm.is_some();
            if is_boosted && depends_on_pace && !Trait::NapsWhileBoosted.is_of::<K>() {
                return;
            }
            nap
        };

        let events = &mut self.driver;
        let mut alarm = nap.alarm;
        if is_boosted {
            alarm = Some(updates_within(boost, delta).min(alarm.unwrap_or(u8::MAX)));
        }
        if let Some(skipped) = alarm {
            events.schedule.set_alarm(position, events.tick + u64::from(skipped) + 1);
        }
        if follows_routine {
            events.schedule.leave_to_routine(position);
        } else {
            events.schedule.leave(position);
            events.counts.naps += 1;
        }
        let napper = &mut events.machines[id.index()];
        napper.lag = if nap.lags { Lag::Counters } else { lag };
        napper.is_napping = true;
        napper.minds_items = nap.minds_arrivals;
        napper.minds_liquids = nap.minds_arrivals && !follows_routine;
        napper.tick = events.tick;
        napper.clock = self.state.clock;
    }

    /// Brings a machine up to this moment and wakes it, so that it may be changed.
    #[inline]
    pub(super) fn end_nap(&mut self, id: Id) {
        self.catch_up(id);
        self.driver.machines[id.index()].wake();
        self.driver.stirred.insert(id.index());
        self.driver.schedule.wake(self.state.machines[id.index()].header.site.position);
    }

    /// Prepares a machine for one more of an item.
    #[inline]
    pub(super) fn before_gain(&mut self, id: Id, item: Item) {
        let napper = &mut self.driver.machines[id.index()];
        if !napper.takers.is_empty() && self.state.machines[id.index()].header.items.held(item) == 0
        {
            napper.takers.wake(&mut self.driver.schedule);
        }
        if napper.minds_items && self.minds(id, item, 1) {
            self.end_nap(id);
        }
    }

    /// Prepares a machine for the loss of some items.
    #[inline]
    pub(super) fn before_loss(&mut self, id: Id, item: Item, count: i32) {
        let napper = &mut self.driver.machines[id.index()];
        if !napper.has_room_by_item || napper.awaited.contains(item) {
            napper.wake_givers(&mut self.driver.schedule);
        }
        if napper.is_napping && self.minds(id, item, -count) {
            self.end_nap(id);
        }
    }

    #[inline]
    fn minds(&self, id: Id, item: Item, change: i32) -> bool {
        let (Machine { header, own }, stats) = (&self.state.machines[id.index()], self.stats(id));
        by_state!(own, own => own.minds(header, stats, item, change))
    }

    /// Brings one machine's counters up to this moment: with this tick's update, if its turn is past.
    #[inline]
    pub(super) fn catch_up(&mut self, id: Id) {
        if self.driver.machines[id.index()].lag != Lag::Nothing {
            self.catch_up_lagging(id);
        }
    }

    fn catch_up_lagging(&mut self, id: Id) {
        let is_pending = self.peek(id).site.position >= self.driver.next;
        let tick = self.driver.tick - u64::from(is_pending);
        by_kind!(id.kind(), K => self.make_up::<K>(id, tick));
    }

    /// Makes up for the skipped updates up to and including those of `tick`.
    #[inline]
    fn make_up<K: Rule>(&mut self, id: Id, tick: u64) {
        let napper = &mut self.driver.machines[id.index()];
        let ticks = (tick - std::mem::replace(&mut napper.tick, tick)) as u32;
        if ticks == 0 {
            return;
        }
        let Machine { header, own } = &mut self.state.machines[id.index()];
        let (table, delta) = (self.table, self.state.delta);
        let boost = &mut header.site.boost;
        if boost.left > 0.0 {
            boost.left = add_repeatedly(boost.left, -delta, ticks);
        }
        match napper.lag {
            Lag::Halted => header.meter.disabled = header.meter.disabled.wrapping_add(ticks.into()),
            Lag::Counters => {
                let dt = delta * boost.scale;
                let skipped = Skipped { ticks, delta, dt, clock: &mut napper.clock, table };
                K::of_mut(own).catch_up(header, &table[header.site.block], skipped);
            }
            Lag::Nothing | Lag::Boost => {}
        }
    }
}
