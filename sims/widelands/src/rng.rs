//! The game's random number generator (spec section 1).

use std::sync::LazyLock;

use sametick_core::{Generator, Ledger};
use serde::{Deserialize, Serialize};

static TABLE: LazyLock<[u32; 256]> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Facts {
        table: Vec<u32>,
    }
    let facts: Facts =
        serde_json::from_str(include_str!("../data/rng.json")).expect("the table is valid JSON");
    facts.table.try_into().expect("the table has 256 words")
});

/// The generator that serves a whole game of Widelands.
///
/// ```
/// let mut rng = sametick_widelands::Rng::new(1);
/// assert_eq!(rng.state(), [0, 801_490_056]);
/// assert_eq!(rng.raw("an example"), 264_426_771);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng {
    state: [u32; 2],
    ledger: Ledger,
}

impl Rng {
    /// The generator as the game seeds it.
    pub fn new(seed: u32) -> Self {
        Self::from_state([0, TABLE[0].wrapping_add(seed)])
    }

    /// A generator with these two words. A game that was never seeded has `[0, 0]`.
    pub fn from_state(state: [u32; 2]) -> Self {
        Self { state, ledger: Ledger::new() }
    }

    /// The two words of state.
    pub fn state(&self) -> [u32; 2] {
        self.state
    }

    /// The account of the draws made so far.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// One raw output, entered in the ledger under what it `decides`.
    pub fn raw(&mut self, decides: &'static str) -> u32 {
        let output = self.output(&TABLE);
        self.ledger.record(0, output.into(), decides);
        output
    }

    fn output(&mut self, table: &[u32; 256]) -> u32 {
        let [a, b] = self.state.map(|word| (word >> 8) ^ table[usize::from(word as u8)]);
        let a = a.wrapping_add(b);
        let b = b.wrapping_add(a);
        self.state = [a, b];
        a ^ b
    }
}

impl Generator for Rng {
    fn skip(&mut self, outputs: u64) {
        let table = &*TABLE;
        for _ in 0..outputs {
            self.output(table);
        }
    }

    fn ledger_mut(&mut self) -> &mut Ledger {
        &mut self.ledger
    }
}
