//! ISAAC-64 as the game seeds and reduces it (spec 2).

use std::fmt;

use sametick_core::{Generator, Ledger};
use serde::{Deserialize, Serialize};

const WORDS: usize = 256;
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C13;

/// The game's generator and its dice. Each draw names what it `decides`, for the [`Ledger`].
///
/// ```
/// use sametick_nethack::Rng;
///
/// assert_eq!(Rng::new(42).rn2(12, "a ration"), 10);
/// assert_eq!(Rng::new(42).rnd(20, "to hit"), 19);
/// assert_eq!(Rng::new(42).d(3, 8, "booze"), 7);
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "SavedRng", try_from = "SavedRng")]
pub struct Rng {
    table: [u64; WORDS],
    results: [u64; WORDS],
    /// The registers a, b and c.
    registers: [u64; 3],
    /// Results are handed out from the last down, and this many are left.
    unused: usize,
    ledger: Ledger,
}

impl Rng {
    /// The stream of a game started with this seed.
    pub fn new(seed: u64) -> Self {
        let mut table = [0; WORDS];
        table[0] = seed;
        let mut mix = [GOLDEN_RATIO; 8];
        for _ in 0..4 {
            stir(&mut mix);
        }
        for _ in 0..2 {
            for block in table.chunks_exact_mut(8) {
                for (word, &added) in mix.iter_mut().zip(&*block) {
                    *word = word.wrapping_add(added);
                }
                stir(&mut mix);
                block.copy_from_slice(&mix);
            }
        }
        Self { table, results: [0; WORDS], registers: [0; 3], unused: 0, ledger: Ledger::new() }
    }

    /// One raw output, which the ledger enters with bound 0.
    #[inline]
    pub fn raw(&mut self, decides: &'static str) -> u64 {
        let value = self.output();
        self.ledger.record(0, value, decides);
        value
    }

    /// A number from 0 to `n - 1`: one output modulo `n`. With `n` = 0 there is nothing to
    /// choose from, and it gives 0 without a draw.
    #[inline]
    pub fn rn2(&mut self, n: u32, decides: &'static str) -> u32 {
        if n == 0 {
            return 0;
        }
        let value = remainder(self.output(), n);
        self.ledger.record(n.into(), value, decides);
        value as u32
    }

    /// A number from 1 to `n`.
    #[inline]
    pub fn rnd(&mut self, n: u32, decides: &'static str) -> u32 {
        self.rn2(n, decides) + 1
    }

    /// The sum of `dice` rolls of [`rnd(sides)`](Self::rnd).
    pub fn d(&mut self, dice: u32, sides: u32, decides: &'static str) -> u64 {
        (0..dice).map(|_| u64::from(self.rnd(sides, decides))).sum()
    }

    /// Whether [`rn2(n)`](Self::rn2) is 0.
    #[inline]
    pub fn one_in(&mut self, n: u32, decides: &'static str) -> bool {
        self.rn2(n, decides) == 0
    }

    /// The account of the draws.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    #[inline]
    fn output(&mut self) -> u64 {
        if self.unused == 0 {
            self.refill();
        }
        self.unused -= 1;
        self.results[self.unused % WORDS]
    }

    /// Each word's lookup by `y` waits for the word before, and sets the pace. So everything else
    /// that the next word needs is summed first, and that lookup is added last.
    #[inline(never)]
    fn refill(&mut self) {
        let Self { table, results, registers: [a, b, c], .. } = self;
        *c = c.wrapping_add(1);
        let mut x = table[0];
        let mut next_a = scramble(*a, 0).wrapping_add(table[WORDS / 2]);
        let mut y = table[(x >> 3) as usize % WORDS].wrapping_add(next_a);
        y = y.wrapping_add(*b).wrapping_add(*c);
        let mut last_a = next_a;
        for four in 0..WORDS / 4 {
            for i in [0, 1, 2, 3].map(|k| 4 * four + k) {
                table[i] = y;
                last_a = next_a;
                next_a = scramble(last_a, i + 1).wrapping_add(table[(i + 1 + WORDS / 2) % WORDS]);
                let next_x = table[(i + 1) % WORDS];
                let sum = table[(next_x >> 3) as usize % WORDS].wrapping_add(next_a);
                let (sum, found) = (sum.wrapping_add(x), table[(y >> 11) as usize % WORDS]);
                results[i] = found.wrapping_add(x);
                x = next_x;
                y = sum.wrapping_add(found);
            }
        }
        *a = last_a;
        *b = results[WORDS - 1];
        self.unused = WORDS;
    }
}

#[inline]
fn scramble(a: u64, word: usize) -> u64 {
    match word % 4 {
        0 => !(a ^ (a << 21)),
        1 => a ^ (a >> 5),
        2 => a ^ (a << 12),
        _ => a ^ (a >> 33),
    }
}

/// `x % n` for `n` above 0. A small bound takes two multiplications in place of a slow division.
#[inline]
fn remainder(x: u64, n: u32) -> u64 {
    const RECIPROCALS: [u64; 128] = {
        let (mut reciprocals, mut n) = ([0; 128], 1);
        while n < reciprocals.len() {
            reciprocals[n] = u64::MAX / n as u64;
            n += 1;
        }
        reciprocals
    };
    let (reciprocal, n) = (RECIPROCALS.get(n as usize), u64::from(n));
    let Some(&reciprocal) = reciprocal else { return x % n };
    // The quotient is right or one too low, so at most one more `n` has to come off.
    let quotient = ((u128::from(x) * u128::from(reciprocal)) >> 64) as u64;
    let rest = x - quotient * n;
    rest.checked_sub(n).unwrap_or(rest)
}

fn stir(v: &mut [u64; 8]) {
    for (k, bits) in [9, 9, 23, 15, 14, 20, 17, 14].into_iter().enumerate() {
        let last = v[(k + 7) % 8];
        v[k] = v[k].wrapping_sub(v[(k + 4) % 8]);
        v[(k + 5) % 8] ^= if k % 2 == 0 { last >> bits } else { last << bits };
        v[(k + 7) % 8] = last.wrapping_add(v[k]);
    }
}

impl Generator for Rng {
    fn skip(&mut self, mut outputs: u64) {
        while outputs > self.unused as u64 {
            outputs -= self.unused as u64;
            self.refill();
        }
        self.unused -= outputs as usize;
    }

    fn ledger_mut(&mut self) -> &mut Ledger {
        &mut self.ledger
    }
}

impl fmt::Debug for Rng {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rng")
            .field("registers", &self.registers)
            .field("unused", &self.unused)
            .field("draws", &self.ledger.count())
            .finish_non_exhaustive()
    }
}

/// Serde has no arrays this long.
#[derive(Serialize, Deserialize)]
struct SavedRng {
    table: Vec<u64>,
    results: Vec<u64>,
    registers: [u64; 3],
    unused: usize,
    ledger: Ledger,
}

impl From<Rng> for SavedRng {
    fn from(Rng { table, results, registers, unused, ledger }: Rng) -> Self {
        Self { table: table.into(), results: results.into(), registers, unused, ledger }
    }
}

impl TryFrom<SavedRng> for Rng {
    type Error = &'static str;

    fn try_from(saved: SavedRng) -> Result<Self, Self::Error> {
        let SavedRng { table, results, registers, unused, ledger } = saved;
        match (table.try_into(), results.try_into()) {
            (Ok(table), Ok(results)) if unused <= WORDS => {
                Ok(Self { table, results, registers, unused, ledger })
            }
            _ => Err("the generator does not have 256 words"),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_quick_remainder_is_exact_at_the_edges() {
        for n in (1..=130).chain([u32::MAX]) {
            for offset in 0..300 {
                for x in [offset, (1 << 63) + offset - 150, u64::MAX - offset] {
                    assert_eq!(super::remainder(x, n), x % u64::from(n), "{x} mod {n}");
                }
            }
        }
    }
}
