//! Looking for a period, by comparing a world with an earlier frame of it.

use super::frame::{Frame, may_repeat};
use crate::rules::Table;
use crate::rules::state::State;

/// Worlds are compared once in this many ticks, a multiple of the periods of their timers.
pub(in super::super) const STRIDE: u64 = 60;
/// Larger worlds take too much memory for their frames, and seldom repeat as a whole.
const MOST_BUILDINGS: usize = 2000;
/// The tape of a period takes memory for each building in each tick.
const MOST_UPDATES: u64 = 4_000_000;

/// The frame is renewed at growing intervals, so any period is found in a few times its length.
#[derive(Clone, Debug)]
pub(in super::super) struct Search {
    /// The frame, and its tick.
    first: Option<(Frame, u64)>,
    /// When the search began, and when its frame is next renewed.
    begun: u64,
    renewal: u64,
    /// The machine that differed last, which is asked first.
    witness: usize,
}

impl Search {
    /// A search that begins at this tick, unless the world cannot repeat.
    pub(in super::super) fn new(state: &State, table: &Table, begun: u64) -> Option<Self> {
        let can_repeat = state.building_count() <= MOST_BUILDINGS && may_repeat(state, table);
        can_repeat.then(|| Self::beginning_at(begun))
    }

    /// The same for a world that is known to be able to.
    pub(in super::super) fn beginning_at(begun: u64) -> Self {
        Self { first: None, begun, renewal: begun + 4 * STRIDE, witness: 0 }
    }

    /// Whether [`look`](Self::look) has anything to do.
    pub(in super::super) fn is_worth_a_look(&mut self, state: &State, now: u64) -> bool {
        now >= self.renewal
            || self.first.as_ref().is_some_and(|it| it.0.holds_the_same(state, &mut self.witness))
    }

    /// The period, if the core of the world seems to have returned.
    pub(in super::super) fn look(&mut self, state: &State, table: &Table, now: u64) -> Option<u64> {
        if let Some((first, then)) = &self.first
            && (now - then) * state.building_count() as u64 <= MOST_UPDATES
            && first.returns_in(state, table)
        {
            return Some(now - then);
        }
        if now >= self.renewal {
            self.first = Some((Frame::of(state), now));
            self.renewal = now + ((now - self.begun) * 2 / 3).max(2 * STRIDE);
        }
        None
    }
}
