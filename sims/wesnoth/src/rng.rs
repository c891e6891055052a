//! The game's generator (spec 2).

use sametick_core::{Generator, Ledger};
use serde::{Deserialize, Serialize};

const WORDS: usize = 624;
const MIDDLE: usize = 397;

/// How a game uses its generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RandomMode {
    /// The default: each attack starts from a seed of its own, given with [`Rng::reseed`].
    Fresh,
    /// One stream serves the whole game. A save calls it `deterministic`.
    Stream,
    /// One stream, and a round's hits stay as near to their mean as they can. A save calls it
    /// `biased`.
    Reduced,
}

/// MT19937, seeded and reduced as the game does.
///
/// ```
/// let mut rng = sametick_wesnoth::Rng::new(sametick_wesnoth::RandomMode::Stream, 43981);
/// assert_eq!(rng.below(100, "a strike"), 187_946_368 % 100);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Rng {
    mode: RandomMode,
    words: Vec<u32>,
    next: usize,
    ledger: Ledger,
}

impl Rng {
    /// A generator that starts from `seed`.
    pub fn new(mode: RandomMode, seed: u32) -> Self {
        let mut rng = Self { mode, words: vec![0; WORDS], next: 0, ledger: Ledger::new() };
        rng.reseed(seed);
        rng
    }

    /// Starts again from `seed`, as each attack does in [`RandomMode::Fresh`].
    pub fn reseed(&mut self, seed: u32) {
        let mut word = seed;
        for (place, slot) in (1..).zip(&mut self.words) {
            *slot = word;
            word = (word ^ (word >> 30)).wrapping_mul(1_812_433_253).wrapping_add(place);
        }
        self.next = 0;
    }

    /// The mode that it was made with.
    pub fn mode(&self) -> RandomMode {
        self.mode
    }

    /// The account of its draws.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Draws a number below `bound`, or a whole output if `bound` is 0.
    pub fn below(&mut self, bound: u32, decides: &'static str) -> u32 {
        let output = self.output();
        let value = output.checked_rem(bound).unwrap_or(output);
        self.ledger.record(bound.into(), value.into(), decides);
        value
    }

    /// Twists one word at a time, since a fresh seed serves only a few draws.
    fn output(&mut self) -> u32 {
        let here = self.next;
        self.next = (here + 1) % WORDS;
        let joined = (self.words[here] & 0x8000_0000) | (self.words[self.next] & 0x7fff_ffff);
        let twist = if joined & 1 == 1 { 0x9908_b0df } else { 0 };
        let mut word = self.words[(here + MIDDLE) % WORDS] ^ (joined >> 1) ^ twist;
        self.words[here] = word;

        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        word ^ (word >> 18)
    }
}

impl Generator for Rng {
    fn skip(&mut self, outputs: u64) {
        for _ in 0..outputs {
            self.output();
        }
    }

    fn ledger_mut(&mut self) -> &mut Ledger {
        &mut self.ledger
    }
}

#[derive(Deserialize)]
struct Stored {
    mode: RandomMode,
    words: Vec<u32>,
    next: usize,
    ledger: Ledger,
}

impl TryFrom<Stored> for Rng {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let Stored { mode, words, next, ledger } = stored;
        if words.len() != WORDS || next >= WORDS {
            return Err("the generator needs 624 words, and a place among them");
        }
        Ok(Self { mode, words, next, ledger })
    }
}
