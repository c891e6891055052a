//! One city, turn by turn.

use std::collections::BTreeSet;

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::CITY;
use super::forecaster::Forecaster;
use super::happening::{Happening, HappeningKind};
use super::step::{Run, Step, size_in};
use crate::rules::error::check_range;
use crate::{Rng, RuleError, World};

/// How far a forecast looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Horizon {
    /// The most turns to play, up to 10,000.
    pub turns: u32,
    /// A size at which to stop early, whether the city grows or shrinks to it.
    pub until_size: Option<u8>,
}

impl Horizon {
    /// This many turns, unless the city is destroyed first.
    pub fn turns(turns: u32) -> Self {
        Self { turns, until_size: None }
    }

    /// Also stops at a size.
    #[must_use]
    pub fn until_size(self, size: u8) -> Self {
        Self { until_size: Some(size), ..self }
    }
}

/// What becomes of a city under one seed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Forecast {
    /// The turn after which the city has the size that the horizon names.
    pub reached: Option<u32>,
    /// Whether another seed could give another result. Only the plague is random.
    pub is_random: bool,
    /// The first time that each thing happens at each size, or to each unit.
    pub milestones: Vec<Happening>,
    /// The start as turn 0, and then the city after each turn.
    pub turns: Vec<TurnRow>,
}

/// A city after one turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TurnRow {
    /// The turn.
    pub turn: u32,
    /// The size, or 0 once the city is destroyed.
    pub size: u8,
    /// The stock.
    pub food: i32,
    /// The food at which it now grows.
    pub granary: i32,
    /// The surplus that the turn added.
    pub surplus: Option<i32>,
    /// The chance of plague that the turn rolled against, in thousandths, if illness is on.
    pub plague_chance: Option<i32>,
    /// What happened.
    pub happenings: Vec<Happening>,
}

impl Forecaster {
    /// Plays the city with the server's `gameseed` set to `seed` and no other draws in between.
    pub fn run(
        &self,
        horizon: Horizon,
        seed: u32,
        budget: &mut Budget,
    ) -> Result<Forecast, RuleError> {
        // Putting a turn into words costs far more than playing it.
        budget.spend(self.work(horizon)?.saturating_mul(20))?;
        let mut turns = vec![row(&self.start, 0)];
        let reached = self.play(&mut self.begin(seed), horizon, |world, step| {
            turns.push(TurnRow {
                surplus: Some(step.surplus),
                plague_chance: step.risk.map(|risk| risk.chance),
                happenings: self.explain(world, step)?,
                ..row(world, step.turn)
            });
            Ok(())
        })?;
        let mut seen = BTreeSet::new();
        let milestones = (turns.iter().flat_map(|row| &row.happenings))
            .filter(|it| it.kind == HappeningKind::UnitLost || seen.insert((it.size, &it.what)))
            .cloned()
            .collect();
        let is_random = turns.iter().any(|row| row.plague_chance > Some(0));
        Ok(Forecast { reached, is_random, milestones, turns })
    }

    /// The work of one run.
    pub(super) fn work(&self, horizon: Horizon) -> Result<u64, RuleError> {
        check_range("the number of turns", horizon.turns, 0..=10_000)?;
        let scheduled = self.schedule.values().map(Vec::len).sum::<usize>() as u64;
        // A city's surplus is counted in one turn of several.
        let turn = self.start.work_of(CITY)? + scheduled + self.recount_work() / 8;
        Ok(Rng::SEEDING_WORK + turn * (1 + u64::from(horizon.turns)))
    }

    /// Shows each turn to `observe`, and returns the one at which the horizon's size is reached.
    pub(super) fn play(
        &self,
        run: &mut Run,
        horizon: Horizon,
        mut observe: impl FnMut(&World, &Step) -> Result<(), RuleError>,
    ) -> Result<Option<u32>, RuleError> {
        let first_size = size_in(&run.world);
        for turn in 0..=horizon.turns {
            if turn > 0 {
                let step = self.step(run, turn)?;
                observe(&run.world, &step)?;
            }
            let size = size_in(&run.world);
            let passed = first_size.min(size)..=first_size.max(size);
            // A size of 0 that is not a destroyed city has wrapped from 255.
            let has_wrapped = size == 0 && run.world.city(CITY).is_ok();
            if !has_wrapped && horizon.until_size.is_some_and(|it| passed.contains(&it)) {
                return Ok(Some(turn));
            }
            if size == 0 {
                break;
            }
        }
        Ok(None)
    }
}

fn row(world: &World, turn: u32) -> TurnRow {
    let size = size_in(world);
    let food = world.city(CITY).map_or(0, |city| city.food);
    let granary = world.granary(size);
    TurnRow {
        turn,
        size,
        food,
        granary,
        surplus: None,
        plague_chance: None,
        happenings: Vec::new(),
    }
}
