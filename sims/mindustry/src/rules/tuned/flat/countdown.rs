//! One byte that a turn counts down, in place of a look at the boost and at two signals.
//!
//! It runs out when the boost does, and is cut short when the routine is out of date. Meanwhile the
//! boost's time lags behind, which only another boost could notice.

use crate::rules::state::{Boost, Countdown, Site};

impl Site {
    /// Counts a turn, and returns whether it may be left to the routine.
    #[inline(always)]
    pub(super) fn count_turn(&mut self) -> bool {
        self.countdown.left = self.countdown.left.wrapping_sub(1);
        self.countdown.left != 0
    }

    /// Takes back the count of a turn that was not left to the routine.
    #[inline(always)]
    pub(super) fn uncount_turn(&mut self, delta: f32) {
        self.countdown.left = 1;
        self.catch_up(delta);
    }

    /// Brings the boost's time up to date.
    #[inline(always)]
    pub(super) fn catch_up(&mut self, delta: f32) {
        let turns = self.countdown.granted - self.countdown.left;
        self.countdown.granted = self.countdown.left;
        if turns == 0 || self.boost == Boost::NONE {
            return;
        }
        if is_exact(self.boost, delta) {
            self.boost.left -= f32::from(turns);
        } else {
            (0..turns).for_each(|_| self.boost.left -= delta);
        }
    }

    /// Keeps its next turn from its routine.
    #[inline(always)]
    pub(super) fn interrupt(&mut self, signal: u8, delta: f32) {
        self.catch_up(delta);
        self.countdown = Countdown { left: 1, granted: 1 };
        self.signals |= signal;
    }

    /// Leaves to its routine the turns that its boost outlasts, or a good many.
    #[inline(always)]
    pub(super) fn grant_turns(&mut self, delta: f32) {
        let turns = if self.boost == Boost::NONE {
            MOST_TURNS
        } else if is_exact(self.boost, delta) {
            (self.boost.left.next_down() as u8).min(MOST_TURNS)
        } else {
            let times =
                std::iter::successors(Some(self.boost.left - delta), |left| Some(left - delta));
            times.take(MOST_TURNS.into()).take_while(|&left| left > 0.0).count() as u8
        };
        self.countdown = Countdown { left: turns + 1, granted: turns + 1 };
    }
}

const MOST_TURNS: u8 = u8::MAX - 1;

/// Whether taking frame times off a boost's time never rounds.
#[inline(always)]
fn is_exact(boost: Boost, delta: f32) -> bool {
    delta == 1.0 && boost.left < 16_777_216.0
}
