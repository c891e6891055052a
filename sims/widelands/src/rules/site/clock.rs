//! Timers, and the passing of time (spec section 3).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use sametick_core::Budget;
use serde::{Deserialize, Serialize};

use super::{Site, State};
use crate::rules::{RuleError, SiteType};

const MOST_EVENTS: usize = 1_000_000;
const MOST_TIMERS: usize = 100_000;

/// A timer's place in the order of firing. Due times are wider than the clock, so that one past
/// its end is never reached instead of wrapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Timer {
    pub(super) due: u64,
    serial: u64,
}

/// Whose timer it is, among those that cannot be cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Owner {
    Site,
    Leaver,
}

/// Something that the rest of the game does at a fixed interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Schedule {
    pub(super) next: u64,
    pub(super) every_ms: u32,
}

impl Schedule {
    pub(super) fn starting(now: u64, every_ms: u32) -> Option<Self> {
        (every_ms > 0).then(|| Self { next: now + u64::from(every_ms), every_ms })
    }

    /// Moves on if it is due.
    pub(super) fn strikes(&mut self, now: u64) -> bool {
        let is_due = self.next == now;
        if is_due {
            self.next += u64::from(self.every_ms);
        }
        is_due
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Clock {
    pub(super) now_ms: u32,
    pub(super) alarm: Option<u64>,
    timers_set: u64,
    timers: BinaryHeap<Reverse<(Timer, Owner)>>,
}

impl Clock {
    pub(super) fn new(now_ms: u32) -> Self {
        Self { now_ms, alarm: None, timers_set: 0, timers: BinaryHeap::new() }
    }

    pub(super) fn now(&self) -> u64 {
        self.now_ms.into()
    }

    pub(super) fn timer(&mut self, due: u64) -> Timer {
        self.timers_set = self.timers_set.wrapping_add(1);
        Timer { due, serial: self.timers_set }
    }

    pub(super) fn set(&mut self, owner: Owner, due: u64) {
        let timer = self.timer(due);
        self.timers.push(Reverse((timer, owner)));
    }

    pub(super) fn alarm_at(&mut self, due: u64) {
        self.alarm = Some(due);
        self.set(Owner::Site, due);
    }

    pub(super) fn alarm_in(&mut self, delay_ms: u32) {
        self.alarm_at(self.now() + u64::from(delay_ms));
    }

    /// The times of the site's and the leavers' timers, in order.
    pub(super) fn due_times(&self) -> Vec<u64> {
        let mut times: Vec<u64> = self.timers.iter().map(|Reverse((timer, _))| timer.due).collect();
        times.sort_unstable();
        times
    }
}

#[derive(Clone, Copy)]
enum Next {
    Arrivals,
    Fixed(Owner),
    Worker(usize),
}

impl State {
    pub(super) fn schedules(&self) -> impl Iterator<Item = Schedule> {
        let soldiers = self.school.as_ref().and_then(|school| school.schedule());
        let others = [self.flag.pickup, soldiers].into_iter().flatten();
        self.queues.iter().filter_map(|queue| queue.supply).chain(others)
    }

    fn next(&self) -> Option<(Timer, Next)> {
        let mut first = self.clock.timers.peek().map(|&Reverse((at, by))| (at, Next::Fixed(by)));
        let mut consider = |timer: Timer, next: Next| {
            if first.is_none_or(|(earliest, _)| timer < earliest) {
                first = Some((timer, next));
            }
        };
        for (slot, worker) in self.slots.iter().enumerate() {
            if let Some(timer) = worker.as_ref().and_then(|worker| worker.timer) {
                consider(timer, Next::Worker(slot));
            }
        }
        self.schedules().for_each(|schedule| {
            // Serials start at 1, so an arrival comes ahead of the timers of its millisecond.
            consider(Timer { due: schedule.next, serial: 0 }, Next::Arrivals);
        });
        first
    }

    fn fire(&mut self, kind: &SiteType, next: Next, budget: &mut Budget) -> Result<(), RuleError> {
        let now = self.clock.now();
        match next {
            Next::Arrivals => {
                self.queues.iter_mut().for_each(|queue| queue.receive_supply(now));
                self.pick_up_if_due();
                self.in_school(|school, state| school.receive_supply(state));
            }
            Next::Fixed(Owner::Leaver) => {
                self.clock.timers.pop();
                self.door.lets_through(None, &mut self.clock);
            }
            Next::Fixed(Owner::Site) => {
                self.clock.timers.pop();
                self.serve_door();
                if self.clock.alarm.take_if(|alarm| *alarm <= now).is_some() {
                    self.turn(kind, budget)?;
                }
                self.in_school(|school, state| school.review(state, false));
            }
            Next::Worker(slot) => self.act(kind, slot)?,
        }
        self.tidy();
        self.check_growth()
    }

    fn check_growth(&self) -> Result<(), RuleError> {
        let (what, limit) = if self.log.as_ref().is_some_and(|log| log.len() > MOST_EVENTS) {
            ("events to report; advance in shorter steps, or do not observe them", MOST_EVENTS)
        } else if self.clock.timers.len() + self.door.waiting() > MOST_TIMERS {
            ("pending timers and workers waiting at the door", MOST_TIMERS)
        } else {
            return Ok(());
        };
        Err(RuleError::TooMany { what, limit })
    }
}

impl Site {
    /// The game clock.
    pub fn time_ms(&self) -> u32 {
        self.state.clock.now_ms
    }

    /// When the site takes its next turn, unless it is waiting for its worker.
    pub fn alarm_ms(&self) -> Option<u64> {
        self.state.clock.alarm
    }

    /// When the next timer or scheduled arrival is due. Nothing changes before then.
    pub fn next_due_ms(&self) -> Option<u64> {
        self.state.next().map(|(timer, _)| timer.due)
    }

    /// Fires what is due before `ms` from now, and moves the clock there. What the caller does
    /// next comes ahead of the timers of that millisecond.
    pub fn advance(&mut self, ms: u32, budget: &mut Budget) -> Result<(), RuleError> {
        self.run(ms, false, budget)
    }

    /// Like [`advance`](Self::advance), and also fires what is due at the new time.
    pub fn advance_through(&mut self, ms: u32, budget: &mut Budget) -> Result<(), RuleError> {
        self.run(ms, true, budget)
    }

    fn run(&mut self, ms: u32, inclusive: bool, budget: &mut Budget) -> Result<(), RuleError> {
        let Self { kind, state } = self;
        let end_ms = state
            .clock
            .now_ms
            .checked_add(ms)
            .ok_or(RuleError::Undefined("the clock passes 2^32"))?;
        let horizon = u64::from(end_ms) + u64::from(inclusive);
        let for_school = state.school.as_ref().map_or(0, |school| school.work());
        let work = 3 + (state.slots.len() + state.queues.len()) as u64 / 2 + for_school;
        // The arrivals' price is known, so an absurd schedule is refused before it runs.
        let arrivals = state.schedules().map(|schedule| u64::from(ms / schedule.every_ms)).max();
        budget.clone().spend(arrivals.unwrap_or(0) * work)?;
        while let Some((timer, next)) = state.next().filter(|(timer, _)| timer.due < horizon) {
            budget.spend(work)?;
            state.clock.now_ms = timer.due as u32;
            state.fire(kind, next, budget)?;
        }
        state.clock.now_ms = end_ms;
        Ok(())
    }
}
