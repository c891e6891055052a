//! One city, turn by turn.

use std::collections::BTreeSet;

use sametick_core::Budget;
use serde::Serialize;

use super::{CITY, Forecaster};
use crate::rules::error::check_range;
use crate::{EventKind, PlagueRisk, Rng, RuleError, Surplus, World};

/// How far a forecast looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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

/// Something that happens to the city, and the rule responsible.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Happening {
    /// The turn.
    pub turn: u32,
    /// What kind of thing it is.
    pub kind: HappeningKind,
    /// The size that it leaves.
    pub size: u8,
    /// It in a few words, such as `reaches size 5`.
    pub what: String,
    /// The rule responsible, with its numbers.
    pub rule: String,
}

/// The kinds of [`Happening`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HappeningKind {
    /// A building of the plan starts to count.
    Built,
    /// The city grows.
    Grew,
    /// It would grow, but is at its size cap.
    Capped,
    /// It has no surplus, so nothing changes.
    NoSurplus,
    /// The plague takes a citizen.
    Plague,
    /// It would grow, but the plague has just struck.
    BlockedByPlague,
    /// A supported unit starves.
    UnitLost,
    /// The stock runs out, but a unit that cannot be removed shields the city.
    UnitSpared,
    /// Famine takes a citizen.
    Famine,
    /// Famine takes the last citizen.
    Destroyed,
}

/// One turn as the rules played it.
pub(super) struct Step {
    pub(super) turn: u32,
    pub(super) risk: Option<PlagueRisk>,
    /// The size between the turn's halves, at which growth and famine were judged.
    pub(super) size_fed: u8,
    pub(super) surplus: i32,
    pub(super) events: Vec<EventKind>,
}

impl Step {
    /// What counts as a happening, each with its event and the size that it leaves.
    pub(super) fn happenings(
        &self,
    ) -> impl Iterator<Item = (HappeningKind, u8, Option<&EventKind>)> {
        let size = self.size_fed;
        let eventful = self.events.iter().filter_map(move |event| {
            let (kind, size) = match *event {
                EventKind::CityGrowth { size, .. } => (HappeningKind::Grew, size),
                EventKind::NeedsBuilding { .. } => (HappeningKind::Capped, size),
                EventKind::PlagueStruck { .. } => (HappeningKind::Plague, size),
                EventKind::GrowthBlockedByPlague => (HappeningKind::BlockedByPlague, size),
                EventKind::UnitLost { .. } => (HappeningKind::UnitLost, size),
                EventKind::UnitSpared { .. } => (HappeningKind::UnitSpared, size),
                EventKind::Famine { destroys: true, .. } => (HappeningKind::Destroyed, 0),
                EventKind::Famine { .. } => (HappeningKind::Famine, size - 1),
                _ => return None,
            };
            Some((kind, size, Some(event)))
        });
        let is_idle = self.surplus == 0 && eventful.clone().next().is_none();
        eventful.chain(is_idle.then_some((HappeningKind::NoSurplus, size, None)))
    }
}

pub(super) fn size_in(world: &World) -> u8 {
    world.city(CITY).map_or(0, |city| city.size)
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
        let reached = self.play(horizon, seed, |world, step| {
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
        let turn = self.start.work_of(CITY)? + scheduled;
        Ok(Rng::SEEDING_WORK + turn * (1 + u64::from(horizon.turns)))
    }

    /// Shows each turn to `observe`, and returns the one at which the horizon's size is reached.
    pub(super) fn play(
        &self,
        horizon: Horizon,
        seed: u32,
        mut observe: impl FnMut(&World, &Step) -> Result<(), RuleError>,
    ) -> Result<Option<u32>, RuleError> {
        let mut world = self.start.clone();
        *world.rng_mut() = Rng::new(seed);
        let first_size = size_in(&world);
        for turn in 0..=horizon.turns {
            if turn > 0 {
                let step = self.step(&mut world, turn)?;
                observe(&world, &step)?;
            }
            let size = size_in(&world);
            let passed = first_size.min(size)..=first_size.max(size);
            // A size of 0 that is not a destroyed city has wrapped from 255.
            let has_wrapped = size == 0 && world.city(CITY).is_ok();
            if !has_wrapped && horizon.until_size.is_some_and(|it| passed.contains(&it)) {
                return Ok(Some(turn));
            }
            if size == 0 {
                break;
            }
        }
        Ok(None)
    }

    fn step(&self, world: &mut World, turn: u32) -> Result<Step, RuleError> {
        world.set_turn(turn.cast_signed());
        if let Some(new) = self.schedule.get(&turn) {
            let old = world.buildings(CITY)?.clone();
            world.set_buildings(CITY, old.into_iter().chain(new.iter().copied()))?;
        }
        let start = world.start_turn(CITY)?;
        let city = world.city(CITY)?;
        let (size_fed, surplus) = (city.size, city.current_surplus());
        let events = start.events.into_iter().chain(world.feed(CITY)?);
        let events: Vec<EventKind> = events.map(|event| event.kind).collect();
        for event in events.iter().filter(|_| self.refund_upkeep) {
            if let EventKind::UnitLost { unit, .. } = *event {
                let upkeep = self.unit(unit)?.food;
                let amounts = match &mut world.city_mut(CITY)?.surplus {
                    Surplus::Flat(amount) => std::slice::from_mut(amount),
                    Surplus::BySize(amounts) => amounts,
                };
                amounts.iter_mut().for_each(|amount| *amount = amount.saturating_add(upkeep));
            }
        }
        Ok(Step { turn, risk: start.risk, size_fed, surplus, events })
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
