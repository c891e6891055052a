//! Running feedings within an allowance, and remembering how each did.

use std::collections::BTreeMap;

use super::feeding::Feeding;
use super::outcome::Outcome;
use super::setting::Setting;
use crate::analysis::connect::Openings;
use crate::analysis::glimpse::Glimpse;
use crate::analysis::{AnalysisError, Plan, Rig, each_in_parallel};
use crate::files::Schematic;
use crate::{Budget, OverBudget};

/// The trials that run side by side. It is fixed, so that the number of cores changes nothing.
pub(super) const BATCH: usize = 4;
/// A trial of a larger schematic counts as several.
const MOST_BUILDINGS_A_TRIAL: u64 = 80;
/// Building and connecting a world costs about as much as so many of its ticks.
const SET_UP_TICKS: u64 = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Length {
    /// A minute.
    Short,
    /// Three, in which most layouts that lock up have done so.
    Long,
}

impl Length {
    fn ticks(self, fps: f64) -> u64 {
        (fps * if self == Self::Short { 60.0 } else { 180.0 }) as u64
    }
}

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    /// An index into the settings.
    pub setting: usize,
    pub feeding: Feeding,
}

struct Tried {
    candidate: Candidate,
    length: Length,
    outcome: Outcome,
    /// Whether a climb may still begin from it.
    is_start: bool,
}

type Key = (usize, Feeding, Length);

pub(super) struct Trials<'a> {
    schematic: &'a Schematic,
    settings: &'a [Setting],
    budget: &'a mut Budget,
    fps: f64,
    buildings: u64,
    /// In building-ticks and instructions, which are the same under both engines.
    allowance: u64,
    spent: u64,
    tried: Vec<Tried>,
    index: BTreeMap<Key, usize>,
    /// For each setting.
    is_climbed: Vec<bool>,
}

impl<'a> Trials<'a> {
    pub(super) fn new(
        schematic: &'a Schematic,
        settings: &'a [Setting],
        ruled: &Rig,
        budget: &'a mut Budget,
    ) -> Self {
        let (plan, buildings) = (ruled.plan(), ruled.world().building_count().max(1) as u64);
        let trial =
            buildings.min(MOST_BUILDINGS_A_TRIAL) * (Length::Short.ticks(plan.fps) + SET_UP_TICKS);
        Self {
            schematic,
            settings,
            budget,
            fps: plan.fps,
            buildings,
            allowance: trial.saturating_mul(plan.trials.max(1)),
            spent: 0,
            tried: Vec::new(),
            index: BTreeMap::new(),
            is_climbed: vec![false; settings.len()],
        }
    }

    pub(super) fn settings(&self) -> &'a [Setting] {
        self.settings
    }

    pub(super) fn count(&self) -> usize {
        self.tried.len()
    }

    /// What is left of the allowance, from 1 down to a little below 0.
    pub(super) fn share_left(&self) -> f64 {
        1.0 - self.spent as f64 / self.allowance as f64
    }

    /// Making or changing a feeding sets each opening against each pair of those chosen.
    pub(super) fn pay_for_choosing(
        &mut self,
        openings: &Openings,
        chosen: &Feeding,
    ) -> Result<(), OverBudget> {
        let pairs = (chosen.inlets.len() + chosen.exits.len()).pow(2) as u64 / 2;
        let work = (openings.inlets.len() + openings.exits.len()) as u64 * pairs / 4;
        self.spent += work;
        self.budget.spend(work)
    }

    fn key(&self, candidate: &Candidate, length: Length) -> Key {
        let openings = &self.settings[candidate.setting].openings;
        (candidate.setting, candidate.feeding.essence(openings), length)
    }

    pub(super) fn outcome(&self, candidate: &Candidate, length: Length) -> Option<&Outcome> {
        self.index.get(&self.key(candidate, length)).map(|&index| &self.tried[index].outcome)
    }

    /// The next few that are new.
    pub(super) fn next_batch(
        &self,
        candidates: impl Iterator<Item = Candidate>,
        length: Length,
    ) -> Vec<Candidate> {
        let mut keys = Vec::new();
        let is_new = |candidate: &Candidate| {
            let key = self.key(candidate, length);
            let is_new = !self.index.contains_key(&key) && !keys.contains(&key);
            keys.push(key);
            is_new
        };
        candidates.filter(is_new).take(BATCH).collect()
    }

    /// Runs those that are new, while the allowance lasts. The very first always runs.
    pub(super) fn run(
        &mut self,
        candidates: impl IntoIterator<Item = Candidate>,
        length: Length,
    ) -> Result<(), OverBudget> {
        let mut candidates = candidates.into_iter();
        while self.share_left() > 0.0 {
            let mut batch = self.next_batch(candidates.by_ref(), length);
            let price = self.buildings * (length.ticks(self.fps) + SET_UP_TICKS);
            batch.truncate((self.allowance - self.spent).div_ceil(price) as usize);
            if batch.is_empty() {
                break;
            }
            self.run_batch(batch, length)?;
        }
        Ok(())
    }

    pub(super) fn run_as_starts(
        &mut self,
        candidates: impl Iterator<Item = Candidate>,
    ) -> Result<(), OverBudget> {
        let before = self.tried.len();
        self.run(candidates, Length::Short)?;
        self.tried[before..].iter_mut().for_each(|tried| tried.is_start = true);
        Ok(())
    }

    /// Runs a long trial, even at the end of the allowance, unless one alone would be past it.
    pub(super) fn check(&mut self, candidate: Candidate) -> Result<(), OverBudget> {
        let is_affordable = self.buildings * Length::Long.ticks(self.fps) <= self.allowance;
        if is_affordable && self.outcome(&candidate, Length::Long).is_none() {
            self.run_batch(vec![candidate], Length::Long)?;
            self.tried.last_mut().expect("it has just run").is_start = true;
        }
        Ok(())
    }

    fn run_batch(&mut self, batch: Vec<Candidate>, length: Length) -> Result<(), OverBudget> {
        let ticks = length.ticks(self.fps);
        let (schematic, settings) = (self.schematic, self.settings);
        let portion = self.budget.portion(self.budget.left() / batch.len() as u64);
        let run = |candidate: &Candidate| {
            let (setting, mut budget) = (&settings[candidate.setting], portion.clone());
            let tried = glimpse(schematic, setting.plan(&candidate.feeding), ticks, &mut budget)?;
            let instructions = tried.as_ref().map_or(0, |(_, glimpse)| glimpse.instructions);
            let outcome = match tried {
                Some((rig, glimpse)) => {
                    Outcome::of(&glimpse, rig.world(), &setting.openings, &candidate.feeding)
                }
                None => Outcome::failed(&setting.openings),
            };
            Ok((outcome, instructions, portion.left() - budget.left()))
        };
        let results: Vec<Result<_, OverBudget>> = each_in_parallel(&batch, run);
        for (candidate, result) in batch.into_iter().zip(results) {
            let (outcome, instructions, work) = result?;
            self.budget.spend(work)?;
            self.spent += self.buildings * (ticks + SET_UP_TICKS) + instructions / 4;
            self.index.insert(self.key(&candidate, length), self.tried.len());
            self.tried.push(Tried { candidate, length, outcome, is_start: false });
        }
        Ok(())
    }

    /// A run of a plan that is no candidate. Its figures are reported, so it lasts five minutes.
    pub(super) fn glimpse(&mut self, plan: Plan) -> Result<Option<Glimpse>, OverBudget> {
        let tried = glimpse(self.schematic, plan, 5 * Length::Short.ticks(self.fps), self.budget)?;
        Ok(tried.map(|(_, glimpse)| glimpse))
    }

    /// The first of those that scored best.
    fn best_where(&self, suits: impl Fn(&Tried) -> bool) -> Option<usize> {
        let score = |index: usize| self.tried[index].outcome.score;
        let suited = (0..self.tried.len()).filter(|&index| suits(&self.tried[index]));
        suited.reduce(|best, next| if score(next) > score(best) { next } else { best })
    }

    fn best_of(&self, length: Length) -> Option<&Tried> {
        self.best_where(|tried| tried.length == length).map(|index| &self.tried[index])
    }

    pub(super) fn best(&self) -> Candidate {
        let best = self.best_of(Length::Long).or_else(|| self.best_of(Length::Short));
        best.expect("the first guess has run").candidate.clone()
    }

    /// Whether the last machines are at work, or else no feeding of any setting is likely to help.
    pub(super) fn has_enough(&self, length: Length) -> bool {
        let all_are_done = || (0..self.settings.len()).all(|setting| self.is_done(setting));
        self.best_of(length).is_some_and(|best| {
            best.outcome.is_enough() || (best.outcome.is_served && all_are_done())
        })
    }

    fn is_done(&self, setting: usize) -> bool {
        let mut own = self.tried.iter().filter(|tried| tried.candidate.setting == setting);
        self.is_climbed[setting] || own.any(|tried| tried.outcome.is_served)
    }

    /// The best short trial that has had no long one, and could still beat those that have.
    pub(super) fn best_unchecked(&self) -> Option<Candidate> {
        let best_long = self.best_of(Length::Long);
        let to_beat = best_long.map_or(f64::MIN, |best| {
            let short = self.outcome(&best.candidate, Length::Short).unwrap_or(&best.outcome);
            short.score.min(best.outcome.score)
        });
        let is_open = |tried: &Tried| {
            tried.length == Length::Short
                && tried.outcome.score > to_beat
                && self.outcome(&tried.candidate, Length::Long).is_none()
        };
        self.best_where(is_open).map(|index| self.tried[index].candidate.clone())
    }

    /// Whether the best short trial was far from its own long one, or hid a shortfall.
    pub(super) fn short_ones_mislead(&self) -> bool {
        const FAR: f64 = 0.06;
        let short = self.best_of(Length::Short);
        let long = short.and_then(|short| self.outcome(&short.candidate, Length::Long));
        short.zip(long).is_some_and(|(short, long)| {
            (short.outcome.working - long.working).abs() > FAR || self.has_enough(Length::Short)
        })
    }

    /// The best trial from which no climb has begun. Each setting has its turn before any has two.
    pub(super) fn take_start(&mut self, length: Length) -> Option<Candidate> {
        let is_start = |tried: &Tried| tried.length == length && tried.is_start;
        let is_first =
            |tried: &Tried| length == Length::Short && !self.is_done(tried.candidate.setting);
        let index = self
            .best_where(|it| is_start(it) && is_first(it))
            .or_else(|| self.best_where(is_start))?;
        self.tried[index].is_start = false;
        let start = self.tried[index].candidate.clone();
        self.is_climbed[start.setting] = true;
        Some(start)
    }
}

/// `None` if the feeding cannot be built, as when a driver's partner would be out of its range.
fn glimpse(
    schematic: &Schematic,
    plan: Plan,
    ticks: u64,
    budget: &mut Budget,
) -> Result<Option<(Rig, Glimpse)>, OverBudget> {
    match Rig::new(schematic, &Plan { ticks, ..plan }, budget) {
        Ok(rig) => rig.glimpse(budget).map(|glimpse| Some((rig, glimpse))),
        Err(AnalysisError::OverBudget(over)) => Err(over),
        Err(_) => Ok(None),
    }
}
