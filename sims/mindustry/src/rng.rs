//! The game's generator: xorshift128+ (spec section 2).

use sametick_core::{Generator, Ledger};
use serde::{Deserialize, Serialize};

/// The world's random number generator. Its draws are cosmetic: none changes the factory.
///
/// ```
/// let mut rng = sametick_mindustry::Rng::new(42);
/// assert_eq!(rng.unit("an effect") * 16_777_216.0, 3_231_834.0);
/// assert_eq!(rng.ledger().count(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng {
    a: u64,
    b: u64,
    ledger: Ledger,
}

/// The chance of a visual effect, as the number of outputs for which it happens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chance(u32);

impl Chance {
    #[inline]
    pub(crate) fn new(chance: f64) -> Self {
        let outputs = chance.min(1.0) * 16_777_216.0;
        Self(outputs as u32 + u32::from(f64::from(outputs as u32) < outputs))
    }
}

impl Rng {
    /// The generator that the game makes from this seed.
    pub fn new(seed: i64) -> Self {
        let a = mix(if seed == 0 { i64::MIN } else { seed } as u64);
        Self { a, b: mix(a), ledger: Ledger::new() }
    }

    #[inline]
    fn raw(&mut self) -> u64 {
        let t = self.a ^ (self.a << 23);
        self.a = self.b;
        self.b = t ^ self.b ^ (t >> 17) ^ (self.b >> 26);
        self.a.wrapping_add(self.b)
    }

    /// A multiple of 2^-24 from 0 up to but not including 1.
    #[inline]
    pub fn unit(&mut self, decides: &'static str) -> f32 {
        let value = self.raw() >> 40;
        self.ledger.record(0, value, decides);
        value as f32 / 16_777_216.0
    }

    /// A number below `bound`.
    ///
    /// # Panics
    /// If `bound` is 0.
    pub fn below(&mut self, bound: u32, decides: &'static str) -> u32 {
        let bound = u64::from(bound);
        loop {
            let drawn = self.raw() >> 1;
            let value = drawn % bound;
            if drawn - value + (bound - 1) < 1 << 63 {
                self.ledger.record(bound, value, decides);
                return value as u32;
            }
        }
    }

    /// A multiple of 2^-53 below 1, which is entered in the ledger of the `world`'s generator.
    pub(crate) fn fraction(&mut self, world: &mut Self, decides: &'static str) -> f64 {
        const BOUND: u64 = 1 << 53;
        let value = self.raw() >> 11;
        world.ledger.record(BOUND, value, decides);
        value as f64 / BOUND as f64
    }

    /// Draws whether a visual effect happens, and if so where.
    #[inline]
    pub(crate) fn effect(&mut self, chance: f64, decides: &'static str) {
        if f64::from(self.unit(decides)) < chance {
            self.effect_place();
        }
    }

    /// The same, for a chance that is used often.
    #[inline(always)]
    pub(crate) fn effect_by(&mut self, chance: Chance, decides: &'static str) {
        let value = self.raw() >> 40;
        self.ledger.record(0, value, decides);
        if value < chance.0.into() {
            self.effect_place();
        }
    }

    /// The same for an effect whose chance may reach 1, and then needs no draw to decide it.
    #[inline]
    pub(crate) fn likely_effect(&mut self, chance: f64, decides: &'static str) {
        if chance >= 1.0 { self.effect_place() } else { self.effect(chance, decides) }
    }

    #[cold]
    pub(crate) fn effect_place(&mut self) {
        self.unit("an effect's x");
        self.unit("an effect's y");
    }

    /// The account of its draws.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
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

/// MurmurHash3's 64-bit finaliser.
fn mix(mut word: u64) -> u64 {
    for factor in [0xff51_afd7_ed55_8ccd, 0xc4ce_b9fe_1a85_ec53] {
        word = (word ^ (word >> 33)).wrapping_mul(factor);
    }
    word ^ (word >> 33)
}

/// A separator's choice from 0 to `max`, made with a fresh generator.
pub(crate) fn pick(seed: i32, max: u32) -> u32 {
    let mut fresh = Rng::new(seed.into());
    if max.is_power_of_two() {
        fresh.raw();
    }
    fresh.below(max + 1, "a separator's result")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_and_outputs_are_the_specs() {
        for (seed, expected) in [
            (0, [0x8f780810af31a493, 0xd1f9a22af8e83383, 0x28d01376a138a279, 0xe92a367b780e0221]),
            (1, [0xb456bcfc34c2cb2c, 0x7d6e4ac38b2b1be2, 0x34913d26a7e2cd2f, 0x62ac15b85e3ec0ca]),
            (42, [0x810879608e4259cc, 0x310dcdae81f2889b, 0x31505af788d81771, 0xe65257ce4726c10b]),
            (-3, [0xaa3bfbb05a0636c2, 0x81e80ea4fa0cf4e9, 0x75e6ddc9c169eb7f, 0x146a7d30f969829e]),
        ] {
            let mut rng = Rng::new(seed);
            assert_eq!([rng.a, rng.b, rng.raw(), rng.raw()], expected, "seed {seed}");
        }
    }

    #[test]
    fn draws_are_the_specs() {
        let mut rng = Rng::new(42);
        rng.ledger_mut().observe(3);
        rng.unit("first");
        rng.unit("second");
        rng.below(17, "third");
        let pairs: Vec<_> = rng.ledger().draws().iter().map(|draw| draw.pair()).collect();
        assert_eq!(pairs, [[0, 3_231_834], [0, 15_094_359], [17, 2]]);
    }

    #[test]
    fn a_draw_from_the_uneven_top_of_the_range_repeats() {
        // The first raw output of this state is all ones.
        let mut rng = Rng { a: 0, b: 0, ledger: Ledger::new() };
        let t = (0..64).fold(u64::MAX, |t, _| u64::MAX ^ (t >> 17));
        rng.a = (0..64).fold(t, |a, _| t ^ (a << 23));
        let mut twin = rng.clone();
        assert_eq!(twin.raw(), u64::MAX);
        assert_eq!(u64::from(rng.below(17, "repeated")), (twin.raw() >> 1) % 17);
        assert_eq!((rng.a, rng.b, rng.ledger.count()), (twin.a, twin.b, 1));
    }

    #[test]
    fn picks_are_the_specs() {
        let seed = pick(2 * 65536 + 2, (1 << 31) - 2) as i32;
        assert_eq!(seed, 1_162_814_533);
        assert_eq!([0, 1, 2, 3, 4].map(|n| pick(seed + n, 11)), [10, 3, 0, 1, 1]);
        assert_eq!([0, 1, 2, 3, 4].map(|n| pick(seed + n, 4)), [2, 0, 1, 1, 2]);
    }
}
