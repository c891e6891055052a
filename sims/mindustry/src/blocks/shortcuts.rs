//! The terms in which a kind tells the tuned engine what may be skipped.

use super::Own;
use crate::rules::Table;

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
    /// Its updates would change nothing, whatever it is given.
    pub(crate) const DEAF: Self = Self { lags: false, minds_arrivals: false, alarm: None };
    /// Its updates would change nothing until it is given something.
    pub(crate) const IDLE: Self = Self { minds_arrivals: true, ..Self::DEAF };
    /// Its updates would change only its own counters.
    pub(crate) const LAGGING: Self = Self { lags: true, ..Self::IDLE };
}

/// The updates that a nap skipped: at least one, all without a boost.
pub(crate) struct Skipped<'a> {
    pub ticks: u32,
    pub delta: f32,
    /// The clock before the first.
    pub clock: &'a mut f64,
    pub table: &'a Table,
}

impl Skipped<'_> {
    /// The `time` of each. A kind that needs any takes them all.
    #[inline]
    pub(crate) fn times(self) -> impl Iterator<Item = f32> {
        (0..self.ticks).map(move |_| {
            *self.clock += f64::from(self.delta);
            *self.clock as f32
        })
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
