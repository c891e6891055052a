//! One city over many seeds.

use std::collections::{BTreeMap, BTreeSet};

use sametick_core::{Budget, seeds_from};
use schemars::JsonSchema;
use serde::Serialize;

use super::step::size_in;
use super::{Forecaster, HappeningKind, Horizon};
use crate::RuleError;
use crate::rules::error::check_range;

/// The distribution of a forecast over seeds.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Spread {
    /// The number of runs.
    pub seeds: u32,
    /// When the city has the size that the horizon names, if it names one.
    pub reached: Option<Timing>,
    /// When it first reaches each larger size, and when each other kind of thing first happens.
    pub milestones: Vec<Milestone>,
    /// The runs that end at each size. A destroyed city has size 0.
    pub final_sizes: BTreeMap<u8, u32>,
    /// The mean number of plagues in a run.
    pub mean_plagues: f64,
    /// The mean size after each turn, from turn 0. A run that has ended keeps its last size.
    pub mean_sizes: Vec<f64>,
}

/// The first time that something happens.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Milestone {
    /// What kind of thing it is.
    pub kind: HappeningKind,
    /// The size that is reached, for [`Grew`](HappeningKind::Grew).
    pub size: Option<u8>,
    /// It in a few words.
    pub what: String,
    /// When it happens.
    #[serde(flatten)]
    pub timing: Timing,
}

/// The turn at which something happens. A quantile is over all runs, and is `None` if too few of
/// them get that far within the horizon.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Timing {
    /// The runs in which it happens at all.
    pub runs: u32,
    /// The first turn of any run.
    pub earliest: Option<u32>,
    /// The turn by which it has happened in half of the runs.
    pub median: Option<u32>,
    /// The turn by which it has happened in nine runs of ten.
    pub p90: Option<u32>,
    /// The turn by which it has happened in every run.
    pub latest: Option<u32>,
    /// The runs in which it happens in each turn.
    pub by_turn: BTreeMap<u32, u32>,
}

impl Timing {
    fn of(by_turn: BTreeMap<u32, u32>, seeds: u32) -> Self {
        let quantile = |percent: u64| {
            let mut runs = 0;
            by_turn.iter().find_map(|(&turn, &more)| {
                runs += u64::from(more);
                (runs * 100 >= u64::from(seeds) * percent).then_some(turn)
            })
        };
        let [earliest, median, p90, latest] = [0, 50, 90, 100].map(quantile);
        Self { runs: by_turn.values().sum(), earliest, median, p90, latest, by_turn }
    }
}

impl Forecaster {
    /// Plays the city under `seeds` game seeds: `seed`, and others [derived](seeds_from) from it.
    pub fn spread(
        &self,
        horizon: Horizon,
        seed: u32,
        seeds: u32,
        budget: &mut Budget,
    ) -> Result<Spread, RuleError> {
        check_range("the number of seeds", seeds, 1..=i32::MAX)?;
        budget.spend(self.work(horizon)?.saturating_mul(4 * u64::from(seeds)))?;
        let first_size = size_in(&self.start);
        let mut firsts = BTreeMap::<_, BTreeMap<u32, u32>>::new();
        let mut reached = BTreeMap::new();
        let mut final_sizes = BTreeMap::new();
        // The sum over all runs of each turn's change in size.
        let mut changes = vec![0i64];
        let mut plagues = 0u64;
        for game_seed in seeds_from(seed.into(), seeds.into()) {
            let mut seen = BTreeSet::new();
            let mut last_size = first_size;
            let at = self.play(&mut self.begin(game_seed as u32), horizon, |world, step| {
                for (kind, size, _) in step.happenings() {
                    plagues += u64::from(kind == HappeningKind::Plague);
                    let size = (kind == HappeningKind::Grew).then_some(size);
                    if size.is_none_or(|size| size > first_size) && seen.insert((kind, size)) {
                        *firsts.entry((kind, size)).or_default().entry(step.turn).or_default() += 1;
                    }
                }
                let turn = step.turn as usize;
                let size = size_in(world);
                changes.resize(changes.len().max(turn + 1), 0);
                changes[turn] += i64::from(size) - i64::from(last_size);
                last_size = size;
                Ok(())
            })?;
            if let Some(turn) = at {
                *reached.entry(turn).or_default() += 1;
            }
            *final_sizes.entry(last_size).or_default() += 1;
        }
        let mean_sizes = changes.iter().scan(0, |sum, change| {
            *sum += change;
            Some(f64::from(first_size) + *sum as f64 / f64::from(seeds))
        });
        let milestones = firsts.into_iter().map(|((kind, size), by_turn)| Milestone {
            kind,
            size,
            what: first_time(kind, size),
            timing: Timing::of(by_turn, seeds),
        });
        Ok(Spread {
            seeds,
            reached: horizon.until_size.map(|_| Timing::of(reached, seeds)),
            milestones: milestones.collect(),
            final_sizes,
            mean_plagues: plagues as f64 / f64::from(seeds),
            mean_sizes: mean_sizes.collect(),
        })
    }
}

/// Runs meet these at different sizes, so only growth names one.
fn first_time(kind: HappeningKind, size: Option<u8>) -> String {
    match kind {
        HappeningKind::Capped => "stalls at its cap".to_owned(),
        HappeningKind::NoSurplus => "stalls without a surplus".to_owned(),
        HappeningKind::Plague => "is struck by plague".to_owned(),
        HappeningKind::Famine => "starves".to_owned(),
        _ => kind.words(size.unwrap_or_default()),
    }
}
