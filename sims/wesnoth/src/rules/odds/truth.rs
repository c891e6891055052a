//! The true odds: those of a real attack with every draw uniform (spec 1, 6).

use std::ops::Index;

use schemars::JsonSchema;
use serde::Serialize;

use super::distribution::Distribution;
use super::endings::{Ending, Endings};
use crate::rules::combat::fight::{Fight, Role};
use crate::rules::combat::matchup::Matchup;
use crate::rules::error::RuleError;

/// The true odds of a fight. Index it with a [`Role`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The weapons and numbers.
    pub fight: Fight,
    /// What becomes of the attacker.
    pub attacker: Fate,
    /// What becomes of the defender.
    pub defender: Fate,
}

/// What becomes of one fighter. Chances run from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fate {
    /// Its hit points after feeding and advancement. A unit with a choice of types takes the
    /// first.
    pub hp: Distribution,
    /// The chance that it dies.
    pub dies: f64,
    /// The hit points that the strikes cost it on average, less what it drains.
    pub mean_loss: f64,
    /// The chance that it is never hit.
    pub untouched: f64,
    /// The chance that it lives, and ends poisoned.
    pub poisoned: f64,
    /// The chance that it lives, and ends slowed.
    pub slowed: f64,
    /// The chance that it lives, and is turned to stone.
    pub petrified: f64,
    /// The chance that it advances.
    pub advances: f64,
}

impl Index<Role> for Odds {
    type Output = Fate;

    fn index(&self, role: Role) -> &Fate {
        match role {
            Role::Attacker => &self.attacker,
            Role::Defender => &self.defender,
        }
    }
}

impl Odds {
    pub(super) fn fill(
        &mut self,
        matchup: &Matchup<'_>,
        fight: &Fight,
        endings: &Endings,
        traits: &mut Vec<&'static str>,
    ) -> Result<(), RuleError> {
        self.fight = *fight;
        self.attacker.fill(matchup, fight, Role::Attacker, &endings.of[0], traits)?;
        self.defender.fill(matchup, fight, Role::Defender, &endings.of[1], traits)
    }
}

impl Fate {
    fn fill(
        &mut self,
        matchup: &Matchup<'_>,
        fight: &Fight,
        role: Role,
        endings: &[Ending],
        traits: &mut Vec<&'static str>,
    ) -> Result<(), RuleError> {
        let unit = matchup.unit(role);
        let rewards = [false, true].map(|killed| unit.reward(matchup.unit(role.other()), killed));
        let promotions = [unit.promotion(rewards[0], traits)?, unit.promotion(rewards[1], traits)?];
        let opponent = &fight[role.other()];

        *self = Self { hp: std::mem::take(&mut self.hp), ..Self::default() };
        self.hp.clear();
        for &Ending { hp, struck, killed, chance } in endings {
            self.mean_loss += f64::from(unit.hp - hp) * chance;
            if !struck {
                self.untouched += chance;
            }
            if hp == 0 {
                self.dies += chance;
                self.hp.add(0, chance);
                continue;
            }
            let promotion = promotions[usize::from(killed)];
            if struck && opponent.petrifies && !promotion.is_some_and(|to| to.new_type) {
                self.petrified += chance;
            }
            if let Some(promotion) = promotion {
                self.advances += chance;
                self.hp.add(promotion.max_hp, chance);
                continue;
            }
            self.hp.add(hp.saturating_add(rewards[usize::from(killed)].feeds.into()), chance);
            if fight.is_slowed(role, struck) {
                self.slowed += chance;
            }
            if fight[role].poisoned || (struck && opponent.poisons) {
                self.poisoned += chance;
            }
        }
        self.hp.settle();
        Ok(())
    }
}
