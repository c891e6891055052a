//! Totals that only grow and that no rule reads, with every addition to them in one period.

use std::mem::replace;

use crate::Liquid;
use crate::blocks::crafter::Crafter;
use crate::blocks::liquid_void::LiquidVoid;
use crate::blocks::{Own, OwnState};
use crate::rules::state::{Machine, State};

/// Where a sum is kept. A number is an index among the machines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Work(usize),
    Made(usize),
    LackingLiquid(usize, usize),
    LiquidOut(usize),
    /// The only one in binary32.
    TotalProgress(usize),
    Voided(usize, Liquid),
    EnergyMade,
    EnergyWanted,
}

/// Exchanges the totals at the places [of an update](Place::of_update).
#[inline(always)]
pub(super) fn swap_totals(Machine { header, own }: &mut Machine, totals: [f64; 5]) -> [f64; 5] {
    let (meter, [work, made, first, second, progress]) = (&mut header.meter, totals);
    [
        replace(&mut meter.work, work),
        replace(&mut meter.made, made),
        replace(&mut meter.lacking_liquid, first),
        replace(&mut meter.lacking_second_liquid, second),
        match own {
            Own::Crafter(own) => replace(&mut own.total_progress, progress as f32).into(),
            _ => 0.0,
        },
    ]
}

impl Place {
    /// Those to which a machine's update adds at most once.
    pub(super) fn of_update(index: usize) -> [Self; 5] {
        let [first, second] = [0, 1].map(|input| Self::LackingLiquid(index, input));
        [Self::Work(index), Self::Made(index), first, second, Self::TotalProgress(index)]
    }

    pub(super) fn get(self, state: &mut State) -> f64 {
        let value = self.replace(state, 0.0);
        self.replace(state, value);
        value
    }

    #[inline]
    pub(super) fn replace(self, state: &mut State, value: f64) -> f64 {
        let machines = &mut state.machines;
        let total = match self {
            Self::Work(index) => &mut machines[index].header.meter.work,
            Self::Made(index) => &mut machines[index].header.meter.made,
            Self::LackingLiquid(index, input) => {
                machines[index].header.meter.lacking_liquid_mut(input)
            }
            Self::LiquidOut(index) => &mut machines[index].header.meter.liquid_out,
            Self::TotalProgress(index) => {
                let total = &mut Crafter::of_mut(&mut machines[index].own).total_progress;
                return replace(total, value as f32).into();
            }
            Self::Voided(index, liquid) => {
                &mut LiquidVoid::of_mut(&mut machines[index].own).totals[liquid.id()]
            }
            Self::EnergyMade => &mut state.shared.energy.made,
            Self::EnergyWanted => &mut state.shared.energy.wanted,
        };
        replace(total, value)
    }

    /// One addition, rounded as the rule's is.
    #[inline]
    pub(super) fn add(self, total: f64, term: f32) -> f64 {
        match self {
            Self::TotalProgress(_) => (total as f32 + term).into(),
            _ => total + f64::from(term),
        }
    }

    /// The bits of a binary64 below the last one of such a total.
    fn unused_bits(self) -> u32 {
        if matches!(self, Self::TotalProgress(_)) { 29 } else { 0 }
    }
}

/// The additions in one stretch. All are positive.
#[derive(Clone, Debug, Default)]
struct Terms {
    all: Vec<f32>,
    /// Between two powers of two, what they add to a total depends on its last bit alone. For each
    /// value of that bit: the total's exponent, and the gain.
    gains: [(u64, f64); 2],
}

#[derive(Clone, Debug)]
pub(super) struct Sum {
    pub place: Place,
    pub value: f64,
    /// By stretch.
    stretches: Vec<Terms>,
}

fn exponent(total: f64) -> u64 {
    total.to_bits() >> 52
}

impl Sum {
    pub(super) fn new(place: Place, value: f64, stretches: usize) -> Self {
        Self { place, value, stretches: vec![Terms::default(); stretches] }
    }

    /// Records an addition, and returns whether it can be replayed.
    #[inline]
    pub(super) fn note(&mut self, stretch: usize, term: f32) -> bool {
        if term > 0.0 {
            self.stretches[stretch].all.push(term);
        }
        term >= 0.0
    }

    pub(super) fn is_constant(&self) -> bool {
        self.stretches.iter().all(|terms| terms.all.is_empty())
    }

    #[inline]
    pub(super) fn follow(&mut self, stretch: usize) {
        let (terms, before) = (&mut self.stretches[stretch], self.value);
        let last_bit = (before.to_bits() >> self.place.unused_bits()) as usize & 1;
        let (known_for, gain) = terms.gains[last_bit];
        if known_for != 0 && [before, before + gain].map(exponent) == [known_for; 2] {
            self.value += gain;
            return;
        }
        self.value = terms.all.iter().fold(before, |total, &term| self.place.add(total, term));
        if exponent(self.value) == exponent(before) {
            terms.gains[last_bit] = (exponent(before), self.value - before);
        }
    }

    pub(super) fn store(&self, state: &mut State) {
        self.place.replace(state, self.value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remembered_gains_round_as_the_additions_do() {
        let terms = [0.1, 0.019, 1.0, 2f32.powi(-14), 3e-7, 0.75];
        for place in [Place::TotalProgress(0), Place::Work(0)] {
            let (mut sum, mut plain) = (Sum::new(place, 0.0, 1), 0.0);
            assert!(terms.iter().all(|&term| sum.note(0, term)));
            for _ in 0..100_000 {
                sum.follow(0);
                plain = terms.iter().fold(plain, |total, &term| place.add(total, term));
                assert_eq!(sum.value, plain);
            }
        }
    }
}
