//! The buffers in which odds are worked out.

use sametick_core::{Budget, Engine};

use super::counts::Counts;
use super::endings::{Ending, Endings, Model};
use super::prediction::{Prediction, is_sampled};
use super::states::States;
use super::truth::Odds;
use crate::rules::combat::fight::{Fight, Role};
use crate::rules::combat::matchup::{Matchup, Weapons};
use crate::rules::error::RuleError;

/// About a second.
const MOST_WORK: u64 = 100_000_000;
/// The work of a fight's numbers and results, beyond its strikes.
const FIGHT_WORK: u64 = 30;

/// Works out odds, predictions and the game's choice of weapons.
///
/// It keeps its buffers, so calls stop allocating once it has seen a fight as large. Each result
/// lasts until the next call; clone it to keep it. A call that would take more than about a second
/// is refused. The [crate's front page](crate) has an example.
#[derive(Clone, Debug)]
pub struct Calculator {
    engine: Engine,
    budget: Budget,
    counts: Counts,
    states: States,
    endings: Endings,
    traits: Vec<&'static str>,
    prediction: Prediction,
    odds: Odds,
}

impl Default for Calculator {
    fn default() -> Self {
        Self::new()
    }
}

impl Calculator {
    /// A calculator with empty buffers.
    pub fn new() -> Self {
        Self {
            engine: Engine::Tuned,
            budget: Budget::new(MOST_WORK),
            counts: Counts::default(),
            states: States::default(),
            endings: Endings::default(),
            traits: Vec::new(),
            prediction: Prediction::default(),
            odds: Odds::default(),
        }
    }

    /// With [`Engine::Plain`], every fight goes through the full matrix of states. The results
    /// agree but for rounding in the last bits.
    pub fn set_engine(&mut self, engine: Engine) {
        self.engine = engine;
    }

    /// The true odds.
    pub fn odds(
        &mut self,
        matchup: &Matchup<'_>,
        weapons: impl Into<Weapons>,
    ) -> Result<&Odds, RuleError> {
        let fight = self.fight(matchup, weapons)?;
        self.run(&fight, if matchup.is_reduced() { Model::Reduced } else { Model::Truth })?;
        self.odds.fill(matchup, &fight, &self.endings, &mut self.traits)?;
        Ok(&self.odds)
    }

    /// The game's own prediction.
    pub fn predict(
        &mut self,
        matchup: &Matchup<'_>,
        weapons: impl Into<Weapons>,
    ) -> Result<&Prediction, RuleError> {
        let fight = self.fight(matchup, weapons)?;
        self.predict_fight(matchup, &fight)
    }

    /// The fighters' numbers, with open weapons chosen as the game chooses them.
    pub fn fight(
        &mut self,
        matchup: &Matchup<'_>,
        weapons: impl Into<Weapons>,
    ) -> Result<Fight, RuleError> {
        self.budget = Budget::new(MOST_WORK);
        self.choose(matchup, weapons.into(), 1.0)
    }

    /// The weapon that the attack dialog preselects, if the attacker has any to offer.
    pub fn preselected(&mut self, matchup: &Matchup<'_>) -> Result<Option<usize>, RuleError> {
        self.budget = Budget::new(MOST_WORK);
        Ok(self.choose(matchup, Weapons::OPEN, 0.5)?[Role::Attacker].weapon)
    }

    /// The work of the last call, in the units of a [`Budget`].
    pub fn work(&self) -> u64 {
        MOST_WORK - self.budget.left()
    }

    /// The endings behind the last result.
    pub(crate) fn endings(&self, role: Role) -> &[Ending] {
        &self.endings.of[role as usize]
    }

    /// The fight with exactly these weapons, paid for.
    pub(super) fn arm(
        &mut self,
        matchup: &Matchup<'_>,
        places: [Option<usize>; 2],
    ) -> Result<Fight, RuleError> {
        let specials = |role: Role| {
            let weapon = places[role as usize].and_then(|at| matchup.unit(role).attacks().get(at));
            weapon.map_or(0, |weapon| weapon.specials.len() as u64)
        };
        let specials = specials(Role::Attacker) + specials(Role::Defender);
        self.budget
            .spend(FIGHT_WORK + 4 * specials * specials)
            .or(Err(RuleError::TooManyOutcomes))?;
        matchup.armed(places)
    }

    pub(super) fn predict_fight(
        &mut self,
        matchup: &Matchup<'_>,
        fight: &Fight,
    ) -> Result<&Prediction, RuleError> {
        self.run(fight, if is_sampled(fight) { Model::Sampled } else { Model::Calculated })?;
        self.prediction.fill(matchup, fight, &self.endings);
        Ok(&self.prediction)
    }

    fn run(&mut self, fight: &Fight, model: Model) -> Result<(), RuleError> {
        self.endings.clear();
        let paid = if self.engine == Engine::Tuned && Counts::suits(fight, model) {
            self.counts.run(fight, model, &mut self.endings, &mut self.budget)
        } else {
            self.states.run(fight, model, &mut self.endings, &mut self.budget)
        };
        paid.or(Err(RuleError::TooManyOutcomes))
    }
}
