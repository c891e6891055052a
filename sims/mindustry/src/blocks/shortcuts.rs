//! The terms in which a kind tells the tuned engine what may be skipped.

use super::Own;
use crate::rules::Table;
use crate::rules::num::{has_whole_times, whole_above};
use crate::rules::state::Header;

/// How a machine is left alone. Whatever it says, it is woken when another building writes to it,
/// and when a neighbour for which it waits makes room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Nap {
    /// Whether the skipped updates must be made up for.
    pub lags: bool,
    /// Whether an item or liquid wakes it.
    pub minds_arrivals: bool,
    /// The most updates that it may skip, up to [`LONGEST_ALARM`](Self::LONGEST_ALARM).
    pub alarm: Option<u8>,
}

impl Nap {
    pub(crate) const LONGEST_ALARM: u8 = 126;
    /// Beyond this `dt` rules pay for their loops tick by tick, so nothing naps.
    pub(crate) const LONGEST_DT: f32 = 10.0;
    /// Its updates would change nothing, whatever it is given.
    pub(crate) const DEAF: Self = Self { lags: false, minds_arrivals: false, alarm: None };
    /// Its updates would change nothing until it is given something.
    pub(crate) const IDLE: Self = Self { minds_arrivals: true, ..Self::DEAF };
    /// Its updates would change only its own counters.
    pub(crate) const LAGGING: Self = Self { lags: true, ..Self::IDLE };
    /// The same, whatever it is given.
    pub(crate) const COUNTING: Self = Self { lags: true, ..Self::DEAF };

    /// This nap for no more than so many updates, unless that is none.
    #[inline]
    pub(crate) fn for_at_most(self, updates: u8) -> Option<Self> {
        let updates = updates.min(self.alarm.unwrap_or(Self::LONGEST_ALARM));
        (updates > 0).then_some(Self { alarm: Some(updates), ..self })
    }
}

/// The updates that a nap skipped: at least one. Nothing naps under a boost.
pub(crate) struct Skipped<'a> {
    pub ticks: u32,
    pub delta: f32,
    /// The clock before the first.
    pub clock: &'a mut f64,
    pub table: &'a Table,
}

impl Skipped<'_> {
    /// Asks a machine's timer in each. A kind that does so does it in all of its naps' parts.
    #[inline]
    pub(crate) fn ask_timer(self, header: &mut Header, period: f32) {
        let stamp = header.stamp as u32;
        if has_whole_times(*self.clock, self.delta)
            && stamp as f32 == header.stamp
            && stamp < 1 << 24
        {
            let (start, beat) = (*self.clock as u32, whole_above(period).max(1));
            let (first, end) = ((stamp + beat).max(start + 1), start + self.ticks);
            if first <= end {
                header.stamp = (end - (end - first) % beat) as f32;
            }
            *self.clock = end.into();
            return;
        }
        for _ in 0..self.ticks {
            *self.clock += f64::from(self.delta);
            header.timer_fires(*self.clock as f32, period);
        }
    }
}

/// A number that gains the same in every tick and acts on reaching a bound, so that rounding keeps
/// it from ever repeating.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drifter {
    pub value: f32,
    pub gain: f32,
    pub bound: Bound,
}

/// What a [`Drifter`] does at its bound.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Bound {
    /// It acts once for each time that this fits.
    Each(f32),
    /// It acts once on reaching 1, and keeps the fraction.
    Whole,
}

impl Drifter {
    /// How far it may have drifted in what counts as one period.
    pub(crate) const DRIFT: f32 = 0.001;

    /// One tick. Returns how often it acts.
    #[inline]
    pub(crate) fn step(&mut self) -> u32 {
        self.value += self.gain;
        let mut acts = 0;
        match self.bound {
            Bound::Each(period) => {
                while self.value >= period {
                    self.value -= period;
                    acts += 1;
                }
            }
            Bound::Whole if self.value >= 1.0 => {
                self.value %= 1.0;
                acts = 1;
            }
            Bound::Whole => {}
        }
        acts
    }

    /// Its value after this many ticks.
    #[inline]
    pub(crate) fn after(mut self, ticks: u64) -> f32 {
        if let Bound::Each(period) = self.bound
            && ticks > 3
            && self.value < period
        {
            // In units of the last bit of the greatest sum, nothing is ever rounded.
            let exponent = (period + self.gain).to_bits() >> 23;
            let unit = f32::from_bits(exponent.saturating_sub(23).max(1) << 23);
            let units = [self.value, self.gain, period].map(|number| number / unit);
            if units.iter().all(|&units| units as i32 as f32 == units) && units[2] >= 1.0 {
                let [value, gain, period] = units.map(|units| units as u32 as u64);
                return ((value + gain * ticks) % period) as u32 as f32 * unit;
            }
        }
        for _ in 0..ticks {
            self.step();
        }
        self.value
    }

    /// What tells it from other drifters.
    pub(crate) fn key(self) -> [u32; 3] {
        let bound = if let Bound::Each(period) = self.bound { period } else { 0.0 };
        [self.value, self.gain, bound].map(f32::to_bits)
    }
}

/// Many whole periods of an island.
pub(crate) struct Jump<'a> {
    pub periods: u64,
    pub ticks: u64,
    pub delta: f32,
    /// The machine's own state at the start and at the end of one period.
    pub first: &'a Own,
    pub repeated: &'a Own,
    /// Its drifter's value after them all.
    pub drifted: Option<f32>,
}

impl Jump<'_> {
    /// How far the clock moves.
    pub(crate) fn shift(&self) -> f32 {
        self.ticks as f32 * self.delta
    }
}
