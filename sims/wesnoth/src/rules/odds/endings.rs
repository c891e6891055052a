//! How a fight can end for each fighter, before experience.

use sametick_core::{Budget, OverBudget};

use super::TOLERANCE;
use crate::rules::combat::fight::Role;

/// The game starts no new round once a death is this likely.
const BERSERK_CUT: f64 = 0.99;
/// Less than this adds nothing to a binary64 near 1, so an endless berserk can stop there.
const NEGLIGIBLE: f64 = 1e-30;

/// Whose account of the fight is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Model {
    Truth,
    /// The truth with reduced randomness.
    Reduced,
    /// The game's calculation.
    Calculated,
    /// The mean of the game's sampling, which has no berserk cut.
    Sampled,
}

impl Model {
    pub(super) fn is_the_games(self) -> bool {
        matches!(self, Self::Calculated | Self::Sampled)
    }

    /// Whether another round is played, given the chance that the fight is still going.
    pub(super) fn goes_on(self, undecided: f64) -> bool {
        // QUIRK: the game cuts berserk short (spec 7.1; predict-berserk).
        let cut = self == Self::Calculated && 1.0 - undecided >= BERSERK_CUT - TOLERANCE;
        !cut && undecided > NEGLIGIBLE
    }
}

/// One way in which a fight ends for one fighter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    pub(crate) hp: i32,
    /// Whether it was hit.
    pub(crate) struck: bool,
    /// Whether its opponent is dead.
    pub(crate) killed: bool,
    pub(crate) chance: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Endings {
    pub(super) of: [Vec<Ending>; 2],
    /// The game's estimate that each is never hit (spec 7.2).
    pub(super) untouched: [f64; 2],
    open: [f64; 2],
}

impl Endings {
    pub(super) fn clear(&mut self) {
        self.of.iter_mut().for_each(Vec::clear);
        self.untouched = [1.0; 2];
        self.open = [1.0; 2];
    }

    #[inline]
    pub(super) fn push(&mut self, role: Role, ending: Ending) {
        if ending.chance > 0.0 {
            self.of[role as usize].push(ending);
        }
    }

    /// Follows one strike for `untouched`. `undecided` is the chance that both lived before it,
    /// and `fatal` the chance that it killed.
    #[inline]
    pub(super) fn note_strike(&mut self, by: Role, chance: f64, undecided: f64, fatal: f64) {
        let victim = by.other() as usize;
        self.untouched[victim] -= chance * self.open[victim];
        self.open[victim] *= 1.0 - chance;
        if undecided <= 0.0 {
            self.open[by as usize] = 0.0;
        } else if fatal > 0.0 {
            self.open[by as usize] *= 1.0 - fatal / undecided;
        }
    }
}

/// Pays for going through `entries` numbers, of which about `per_unit` fit a unit of work.
#[inline]
pub(super) fn pay(budget: &mut Budget, entries: usize, per_unit: usize) -> Result<(), OverBudget> {
    budget.spend((1 + entries / per_unit) as u64)
}
