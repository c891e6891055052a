//! The game's random number generator (spec 2).

use sametick_core::{Generator, Ledger};
use serde::{Deserialize, Serialize};

/// OpenTTD's generator: two 32-bit words.
///
/// ```
/// let mut rng = sametick_openttd::Rng::new(1);
/// assert_eq!(rng.raw("an example"), 536_870_911);
/// assert_eq!(rng.raw("an example"), 3_750_006_036);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng {
    state: [u32; 2],
    ledger: Ledger,
}

impl Rng {
    /// The generator as the game seeds it.
    pub const fn new(seed: u32) -> Self {
        Self::from_state([seed, seed])
    }

    /// The generator in the middle of a game.
    pub const fn from_state(state: [u32; 2]) -> Self {
        Self { state, ledger: Ledger::new() }
    }

    /// The two words.
    pub fn state(&self) -> [u32; 2] {
        self.state
    }

    /// The account of the draws so far.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// One raw output, entered in the ledger under what it `decides`.
    #[inline]
    pub fn raw(&mut self, decides: &'static str) -> u32 {
        let output = self.step();
        self.ledger.record(0, output.into(), decides);
        output
    }

    /// Draws whose values only the game's graphics and timers use.
    pub(crate) fn discard(&mut self, draws: u32, decides: &'static str) {
        for _ in 0..draws {
            self.raw(decides);
        }
    }

    #[inline]
    fn step(&mut self) -> u32 {
        let [a, b] = self.state;
        self.state = [
            a.wrapping_add((b ^ 0x1234_567F).rotate_right(7)).wrapping_add(1),
            a.rotate_right(3).wrapping_sub(1),
        ];
        self.state[1]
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
