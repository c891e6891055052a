//! Freeciv's random number generator (spec section 2).

use sametick_core::{Generator, Ledger};
use serde::{Deserialize, Serialize};

const WORDS: usize = 56;
const LAG: usize = 31;
const WARM_UP_DRAWS: u32 = 10_000;
const MOST_ATTEMPTS: u32 = 10_000;

/// The server's additive generator: a ring of 56 words.
///
/// ```
/// let mut rng = sametick_freeciv::Rng::new(968);
/// let rolls = [(); 5].map(|()| rng.rand(1000, "an example"));
/// assert_eq!(rolls, [842, 101, 908, 136, 191]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Saved", into = "Saved")]
pub struct Rng {
    words: [u32; WORDS],
    position: usize,
    ledger: Ledger,
}

impl Rng {
    /// What seeding costs, in units of a [`Budget`](sametick_core::Budget).
    pub(crate) const SEEDING_WORK: u64 = WARM_UP_DRAWS as u64 / 4;

    /// The generator as the server setting `gameseed` leaves it.
    pub fn new(seed: u32) -> Self {
        let mut words = [seed; WORDS];
        for index in 1..WORDS {
            words[index] = words[index - 1].wrapping_mul(3).wrapping_add(257);
        }
        let mut rng = Self { words, position: 0, ledger: Ledger::new() };
        for _ in 0..WARM_UP_DRAWS {
            rng.below(u32::MAX);
        }
        rng
    }

    /// The generator as a saved game has it.
    pub(crate) fn resumed(words: Vec<u32>, position: usize) -> Result<Self, &'static str> {
        Self::try_from(Saved { words, position, ledger: Ledger::new() })
    }

    /// A number below `bound`, entered in the ledger under what it `decides`.
    pub fn rand(&mut self, bound: u32, decides: &'static str) -> u32 {
        let value = self.below(bound);
        self.ledger.record(bound.into(), value.into(), decides);
        value
    }

    /// The account of the draws made since seeding.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        // QUIRK: a choice among one uses no raw output (sections 2 and 11, `population-loss`).
        if bound <= 1 {
            return 0;
        }
        let divisor = u32::MAX / bound;
        for _ in 0..MOST_ATTEMPTS {
            let raw = self.raw();
            if raw < bound * divisor {
                return raw / divisor;
            }
        }
        0
    }

    #[inline]
    fn raw(&mut self) -> u32 {
        let sum = self.words[self.position].wrapping_add(self.words[(self.position + LAG) % WORDS]);
        self.words[self.position] = sum;
        self.position = (self.position + 1) % WORDS;
        sum
    }
}

impl Generator for Rng {
    fn skip(&mut self, outputs: u64) {
        for _ in 0..outputs {
            self.raw();
        }
    }

    fn ledger_mut(&mut self) -> &mut Ledger {
        &mut self.ledger
    }
}

/// Serde has no arrays of this length.
#[derive(Serialize, Deserialize)]
struct Saved {
    words: Vec<u32>,
    position: usize,
    ledger: Ledger,
}

impl From<Rng> for Saved {
    fn from(Rng { words, position, ledger }: Rng) -> Self {
        Self { words: words.to_vec(), position, ledger }
    }
}

impl TryFrom<Saved> for Rng {
    type Error = &'static str;

    fn try_from(Saved { words, position, ledger }: Saved) -> Result<Self, Self::Error> {
        match words.try_into() {
            Ok(words) if position < WORDS => Ok(Self { words, position, ledger }),
            _ => Err("the generator needs 56 words and a position among them"),
        }
    }
}
