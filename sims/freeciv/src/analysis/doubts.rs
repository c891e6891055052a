//! Finding, all at once, what a forecast needs to be told.

use std::collections::{BTreeMap, BTreeSet};

use sametick_core::{Budget, seeds_from};

use super::step::Run;
use super::{CITY, Forecaster, Horizon};
use crate::rules::verdict::Doubt;
use crate::{AssumptionId, EffectType, RuleError, World};

/// Each total that is left open doubles the futures to look at.
const MOST_FUTURES: usize = 32;

/// What cannot be judged, and can change an answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubts {
    /// The keys of the conditions to assume, by the effect type that asks.
    pub conditions: BTreeMap<&'static str, BTreeSet<String>>,
    /// The totals to override, each with a multiplier that scales it.
    pub multipliers: BTreeMap<EffectType, String>,
}

impl Doubts {
    /// Whether nothing needs to be told.
    pub fn is_empty(&self) -> bool {
        self.conditions.is_empty() && self.multipliers.is_empty()
    }

    /// Adds another question's doubts.
    pub fn merge(&mut self, other: Self) {
        for (effect, keys) in other.conditions {
            self.conditions.entry(effect).or_default().extend(keys);
        }
        self.multipliers.extend(other.multipliers);
    }

    pub(super) fn add(&mut self, effect: &'static str, key: &str) {
        self.conditions.entry(effect).or_default().insert(key.to_owned());
    }
}

impl Forecaster {
    /// Everything that [`run`](Self::run) and [`spread`](Self::spread) would fail for, one at a
    /// time. Wherever a total is left open, both its highest and its lowest future are followed,
    /// so this includes what matters only after another answer.
    pub fn doubts(
        &self,
        horizon: Horizon,
        seed: u32,
        seeds: u32,
        budget: &mut Budget,
    ) -> Result<Doubts, RuleError> {
        self.explore(budget, |future, run, budget| {
            for game_seed in seeds_from(seed.into(), seeds.max(1).into()) {
                budget.spend(future.work(horizon)?)?;
                let mut is_random = false;
                *run = future.begin(game_seed as u32);
                future.play(run, horizon, |_, step| {
                    is_random |= step.risk.is_some_and(|risk| risk.chance > 0);
                    Ok(())
                })?;
                if !is_random {
                    break;
                }
            }
            Ok(())
        })
    }

    /// `attempt` leaves its run where it failed.
    pub(super) fn explore(
        &self,
        budget: &mut Budget,
        attempt: impl Fn(&Self, &mut Run, &mut Budget) -> Result<(), RuleError>,
    ) -> Result<Doubts, RuleError> {
        let mut doubts = Doubts::default();
        let mut waiting = vec![self.clone()];
        let mut futures = 1;
        while let Some(mut future) = waiting.pop() {
            let mut run = future.begin(0);
            match attempt(&future, &mut run, budget) {
                Ok(()) => continue,
                Err(RuleError::Unjudged { effect, .. }) => {
                    let raising = raising_answers(run.world, effect, budget)?;
                    let names = &self.start.ruleset().0.names.assumptions;
                    raising.keys().for_each(|key| doubts.add(effect.name(), names.spelling(key.0)));
                    if futures < MOST_FUTURES {
                        futures += 1;
                        let mut lowest = future.clone();
                        let lowering = raising.iter().map(|(&key, is_true)| (key, !is_true));
                        lowest.start.city_mut(CITY)?.assume.extend(lowering);
                        waiting.push(lowest);
                    }
                    future.start.city_mut(CITY)?.assume.extend(raising);
                }
                Err(RuleError::Multiplier { effect, multiplier }) => {
                    doubts.multipliers.insert(effect, multiplier);
                    future.start.city_mut(CITY)?.overrides.insert(effect, 0);
                }
                Err(RuleError::UnjudgedOutput { effect, key, applies_if }) => {
                    doubts.add(effect.name(), &key);
                    if let Some(origin) = &mut future.origin {
                        origin.realm.assume(&key, applies_if)?;
                        budget.spend(origin.realm.work_of_seats())?;
                    }
                }
                Err(other) => return Err(other),
            }
            waiting.push(future);
        }
        Ok(doubts)
    }
}

/// Each condition that leaves a total open, with the truth that raises the total.
fn raising_answers(
    mut world: World,
    kind: EffectType,
    budget: &mut Budget,
) -> Result<BTreeMap<AssumptionId, bool>, RuleError> {
    let ruleset = world.ruleset().clone();
    let mut answers = BTreeMap::new();
    for (position, effect) in ruleset.facts().effects_of(kind).iter().enumerate() {
        let value = world.judge(CITY)?.value(kind, position).unwrap_or(1);
        let mut tried = Vec::new();
        // Keeping the effect alive brings out its next condition.
        while value != 0
            && let Err(Doubt::Unassumed { key, yes_if }) =
                world.judge(CITY)?.applies(kind, position)
        {
            budget.spend(10 * effect.reqs.len() as u64)?;
            answers.entry(key).or_insert(yes_if == (value > 0));
            world.city_mut(CITY)?.assume.insert(key, yes_if);
            tried.push(key);
        }
        for key in tried {
            world.city_mut(CITY)?.assume.remove(&key);
        }
    }
    Ok(answers)
}
