//! The seeds of repeated runs. They are sametick's own randomness, and never a game's.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

/// The seed of a sweep's run number `index`, from 0: the top 48 bits of that output of SplitMix64,
/// since a spreadsheet or JavaScript would round a longer seed. A generator with a narrower seed
/// takes the low bits.
pub fn nth_seed(stream: u64, index: u64) -> u64 {
    // SplitMix64's state grows by a constant, so a shard can start anywhere.
    const INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;
    SplitMix64::seed_from_u64(stream.wrapping_add(index.wrapping_mul(INCREMENT))).next_u64() >> 16
}

/// The seeds of `count` runs of an analysis: `first` itself, and then each [`nth_seed`] of it.
/// Counting up would not do: some games seed linearly, and two near starts would share their runs.
///
/// ```
/// use sametick_core::{nth_seed, seeds_from};
/// assert!(seeds_from(7, 3).eq([7, nth_seed(7, 1), nth_seed(7, 2)]));
/// ```
pub fn seeds_from(first: u64, count: u64) -> impl Iterator<Item = u64> {
    (0..count).map(move |index| if index == 0 { first } else { nth_seed(first, index) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_are_the_generators_outputs_in_order() {
        let mut generator = SplitMix64::seed_from_u64(42);
        for index in 0..100 {
            assert_eq!(nth_seed(42, index), generator.next_u64() >> 16);
        }
    }
}
