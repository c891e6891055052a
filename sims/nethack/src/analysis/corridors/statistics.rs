//! One layout under many seeds.

use sametick_core::{Budget, Generator, seeds_from};
use schemars::JsonSchema;
use serde::Serialize;

use super::survey::Survey;
use crate::analysis::{AnalysisError, check_range};
use crate::{CorridorStage, Level, Rng};

/// The work of seeding, digging and surveying a level, beyond its draws.
const LEVEL_WORK: u64 = 3_000;

/// How many levels have a property.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Share {
    /// The levels that have it.
    pub levels: u64,
    /// The first seed whose level lacks it.
    pub first_exception: Option<u64>,
}

impl Share {
    fn add(&mut self, holds: bool, seed: u64) {
        self.levels += u64::from(holds);
        self.first_exception = self.first_exception.or((!holds).then_some(seed));
    }
}

/// How a count varies from level to level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The lowest count.
    pub least: u32,
    /// The highest count.
    pub most: u32,
    /// The first seed that gives the highest.
    pub most_at_seed: u64,
    /// The number of levels with a count of 0, 1, 2...
    pub levels_by_count: Vec<u64>,
}

impl Spread {
    fn add(&mut self, count: u32, seed: u64) {
        if count as usize >= self.levels_by_count.len() {
            self.levels_by_count.resize(count as usize + 1, 0);
            self.most = count;
            self.most_at_seed = seed;
        }
        self.levels_by_count[count as usize] += 1;
    }

    fn summarise(&mut self, seeds: u64) {
        let counts = || (0..).zip(&self.levels_by_count);
        let total: u64 = counts().map(|(count, levels)| u64::from(count) * levels).sum();
        self.least = counts().find(|(_, levels)| **levels > 0).map_or(0, |(count, _)| count);
        self.mean = total as f64 / seeds as f64;
    }
}

/// The [`Survey`]s of one layout under consecutive seeds.
///
/// ```
/// use sametick_nethack::Budget;
/// use sametick_nethack::Level;
/// use sametick_nethack::analysis::{LayoutStatistics, sample_rooms};
///
/// let level = Level::new(&sample_rooms(), 3)?;
/// let statistics = LayoutStatistics::new(&level, 1, 100, 0, &mut Budget::default())?;
/// assert_eq!(statistics.trapped_doors.most, 0); // traps start at difficulty 4
/// assert!(statistics.connected_without_searching.levels < statistics.connected.levels);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LayoutStatistics {
    /// The first seed.
    pub first_seed: u64,
    /// The number of seeds, and so of levels.
    pub seeds: u64,
    /// See [`Survey::connected`].
    pub connected: Share,
    /// See [`Survey::connected_without_searching`].
    pub connected_without_searching: Share,
    /// See [`Survey::corridor_squares`].
    pub corridor_squares: Spread,
    /// See [`Survey::dead_ends`].
    pub dead_ends: Spread,
    /// See [`Survey::secret_corridors`].
    pub secret_corridors: Spread,
    /// See [`Survey::doors`].
    pub doors: Spread,
    /// See [`Survey::secret_doors`].
    pub secret_doors: Spread,
    /// See [`Survey::locked_doors`].
    pub locked_doors: Spread,
    /// See [`Survey::trapped_doors`].
    pub trapped_doors: Spread,
    /// See [`Survey::boulders`].
    pub boulders: Spread,
    /// See [`Survey::mimics`].
    pub mimics: Spread,
}

impl LayoutStatistics {
    /// The most seeds.
    pub const MAX_SEEDS: u64 = 1_000_000_000;

    /// Digs `level` under `seeds` seeds: `first_seed`, and others [derived](seeds_from) from it.
    /// Each time, `skip` outputs of the generator are skipped first.
    pub fn new(
        level: &Level,
        first_seed: u64,
        seeds: u64,
        skip: u64,
        budget: &mut Budget,
    ) -> Result<Self, AnalysisError> {
        check_range("the number of seeds", seeds, Self::MAX_SEEDS)?;
        budget.spend(seeds.saturating_mul(skip.saturating_add(LEVEL_WORK)))?;
        let mut statistics = Self { first_seed, seeds, ..Self::default() };
        for seed in seeds_from(first_seed, seeds) {
            let mut stage = CorridorStage::new(Rng::new(seed));
            stage.rng_mut().skip(skip);
            stage.begin(level.clone());
            while stage.finish().is_some() {}
            budget.spend(stage.rng().ledger().count())?;
            let survey = Survey::of(stage.level());
            statistics.connected.add(survey.connected, seed);
            statistics.connected_without_searching.add(survey.connected_without_searching, seed);
            for (spread, count) in statistics.spreads(&survey) {
                spread.add(count, seed);
            }
        }
        for (spread, _) in statistics.spreads(&Survey::default()) {
            spread.summarise(seeds);
        }
        Ok(statistics)
    }

    /// Each spread, with the survey's count of the same thing.
    fn spreads(&mut self, survey: &Survey) -> [(&mut Spread, u32); 9] {
        [
            (&mut self.corridor_squares, survey.corridor_squares),
            (&mut self.dead_ends, survey.dead_ends),
            (&mut self.secret_corridors, survey.secret_corridors),
            (&mut self.doors, survey.doors),
            (&mut self.secret_doors, survey.secret_doors),
            (&mut self.locked_doors, survey.locked_doors),
            (&mut self.trapped_doors, survey.trapped_doors),
            (&mut self.boulders, survey.boulders),
            (&mut self.mimics, survey.mimics),
        ]
    }
}
