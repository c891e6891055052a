//! The game's generator and its range reductions (spec section 2).

use sametick_core::{Generator, Ledger};
use serde::{Deserialize, Serialize};

/// The number of different outputs.
pub(crate) const OUTPUTS: u32 = 1 << 15;

/// The game's linear congruential generator. Grade E, but seeding is R and [`die`](Self::die) R+.
///
/// Every draw takes the name of what it decides, for the [ledger](Self::ledger).
///
/// ```
/// let mut rng = sametick_darklands::Rng::new(1);
/// assert_eq!([rng.raw("example"), rng.raw("example")], [41, 18467]);
/// assert_eq!(rng.roll(100, "example"), 35);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng {
    state: u32,
    ledger: Ledger,
}

impl Rng {
    /// The generator as the game seeds it, with one word.
    pub const fn new(seed: u16) -> Self {
        Self::from_state(seed as u32)
    }

    /// A generator in the given state.
    pub const fn from_state(state: u32) -> Self {
        Self { state, ledger: Ledger::new() }
    }

    /// The whole state.
    pub fn state(&self) -> u32 {
        self.state
    }

    /// Replaces the state and keeps the ledger.
    pub fn set_state(&mut self, state: u32) {
        self.state = state;
    }

    /// Seeds again as the game does, and keeps the ledger.
    pub fn reseed(&mut self, word: u16) {
        self.state = word.into();
    }

    /// The account of draws. [`Generator::ledger_mut`] starts observing it.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    fn step(&mut self) -> u32 {
        self.state = self.state.wrapping_mul(214_013).wrapping_add(2_531_011);
        (self.state >> 16) % OUTPUTS
    }

    fn record(&mut self, bound: u32, value: u32, decides: &'static str) -> i32 {
        self.ledger.record(bound.into(), value.into(), decides);
        value.cast_signed()
    }

    /// An output as it is, from 0 to 32767.
    pub fn raw(&mut self, decides: &'static str) -> i32 {
        let output = self.step();
        self.record(0, output, decides)
    }

    /// A remainder from 0 to `n − 1`. Any `n` below 2 counts as 2.
    pub fn below(&mut self, n: i16, decides: &'static str) -> i32 {
        let bound = u32::from(n.max(2).cast_unsigned());
        let value = self.step() % bound;
        self.record(bound, value, decides)
    }

    /// One more than [`below`](Self::below), whose value the ledger shows.
    pub fn roll(&mut self, n: i16, decides: &'static str) -> i32 {
        self.below(n, decides) + 1
    }

    /// An output scaled to the range from 0 to `n − 1`. An `n` of 0 draws and gives 0.
    pub fn scaled(&mut self, n: u16, decides: &'static str) -> i32 {
        let value = self.step() * u32::from(n) / OUTPUTS;
        self.record(n.into(), value, decides)
    }

    /// A [`roll`](Self::roll), but a die of one side gives 1, and of none 0, without a draw.
    pub fn die(&mut self, sides: i16, decides: &'static str) -> i32 {
        if sides < 2 { sides.max(0).into() } else { self.roll(sides, decides) }
    }
}

impl Generator for Rng {
    fn skip(&mut self, outputs: u64) {
        for _ in 0..outputs {
            self.step();
        }
    }

    fn ledger_mut(&mut self) -> &mut Ledger {
        &mut self.ledger
    }
}

/// The draws that a blow makes. Exact odds come from running the same rules over every outcome.
pub(crate) trait Dice {
    fn roll(&mut self, n: i16, decides: &'static str) -> i32;
    fn scaled(&mut self, n: u16, decides: &'static str) -> i32;
}

impl Dice for Rng {
    fn roll(&mut self, n: i16, decides: &'static str) -> i32 {
        Rng::roll(self, n, decides)
    }

    fn scaled(&mut self, n: u16, decides: &'static str) -> i32 {
        Rng::scaled(self, n, decides)
    }
}
