//! The game's choice of weapons (spec 5.3).

use super::TOLERANCE;
use super::calculator::Calculator;
use super::prediction::{Forecast, Prediction};
use crate::rules::combat::fight::{Fight, Role};
use crate::rules::combat::matchup::{Matchup, Weapons};
use crate::rules::error::RuleError;

/// The hit points that the game takes poison to cost.
const POISON_COST: f64 = 8.0;
/// A smaller difference leaves the choice to the next test.
const MARGIN: f64 = 0.01;

/// A prediction as a chooser weighs it.
#[derive(Clone, Copy)]
struct Merit {
    deaths: f64,
    worth: f64,
    their_mean: f64,
}

impl Merit {
    fn of(prediction: &Prediction, chooser: Role, caution: f64) -> Self {
        let ours = &prediction[chooser];
        let theirs = &prediction[chooser.other()];
        Self {
            deaths: theirs.hp.death() - caution * ours.hp.death(),
            worth: caution * worth(ours) - worth(theirs),
            their_mean: theirs.hp.mean(),
        }
    }

    fn beats(self, best: Self) -> bool {
        for lead in [self.deaths - best.deaths, self.worth - best.worth] {
            if lead.abs() > MARGIN + TOLERANCE {
                return lead > 0.0;
            }
        }
        self.their_mean < best.their_mean - TOLERANCE
    }
}

fn worth(forecast: &Forecast) -> f64 {
    let mean = forecast.hp.mean();
    if forecast.poisoned > TOLERANCE {
        mean - POISON_COST * (forecast.poisoned - forecast.hp.death())
    } else {
        mean
    }
}

impl Calculator {
    /// Fills in the open weapons. `caution` is the weight that the attacker gives to its own harm.
    pub(super) fn choose(
        &mut self,
        matchup: &Matchup<'_>,
        weapons: Weapons,
        caution: f64,
    ) -> Result<Fight, RuleError> {
        if let Some(weapon) = weapons.weapon {
            return self.answer(matchup, weapon, weapons.answer);
        }
        let attacks = matchup.unit(Role::Attacker).attacks();
        let offered = (0..attacks.len()).filter(|&place| attacks[place].offered);
        let fight_with = |this: &mut Self, weapon| this.answer(matchup, weapon, weapons.answer);
        match self.best(matchup, Role::Attacker, caution, offered, fight_with)? {
            Some(fight) => Ok(fight),
            None => self.arm(matchup, [None, None]),
        }
    }

    fn answer(
        &mut self,
        matchup: &Matchup<'_>,
        weapon: usize,
        named: Option<usize>,
    ) -> Result<Fight, RuleError> {
        if named.is_some() {
            return self.arm(matchup, [Some(weapon), named]);
        }
        let range = &matchup.weapon(Role::Attacker, weapon)?.range;
        let attacks = matchup.unit(Role::Defender).attacks();
        // QUIRK: only the sign of a weapon's `defense_weight` counts (combat-answer).
        let fitting =
            (0..attacks.len()).filter(|&at| attacks[at].answers && attacks[at].range == *range);
        let fight_with = |this: &mut Self, answer| this.arm(matchup, [Some(weapon), Some(answer)]);
        match self.best(matchup, Role::Defender, 1.0, fitting, fight_with)? {
            Some(fight) => Ok(fight),
            None => self.arm(matchup, [Some(weapon), None]),
        }
    }

    fn best(
        &mut self,
        matchup: &Matchup<'_>,
        chooser: Role,
        caution: f64,
        candidates: impl Iterator<Item = usize>,
        fight_with: impl Fn(&mut Self, usize) -> Result<Fight, RuleError>,
    ) -> Result<Option<Fight>, RuleError> {
        let mut candidates = candidates.peekable();
        let Some(first) = candidates.next() else { return Ok(None) };
        let mut best = fight_with(self, first)?;
        if candidates.peek().is_none() {
            return Ok(Some(best));
        }
        let mut best_merit = Merit::of(self.predict_fight(matchup, &best)?, chooser, caution);
        for candidate in candidates {
            let fight = fight_with(self, candidate)?;
            let merit = Merit::of(self.predict_fight(matchup, &fight)?, chooser, caution);
            if merit.beats(best_merit) {
                best = fight;
                best_merit = merit;
            }
        }
        Ok(Some(best))
    }
}
