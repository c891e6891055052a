//! The next things that happen to a saved city (saves spec sections 7.6 and 8.2).

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::doubts::Doubts;
use super::step::Run;
use super::{CITY, Forecaster, Happening, HappeningKind, Plan};
use crate::{CityId, EffectType, Rng, RuleError, SavedGame};

/// No game lasts as long.
const MOST_TURNS: u32 = 10_000;
/// The work of putting a happening into words, in turns.
const WORDING_TURNS: u64 = 20;

/// A city's size and stock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Prediction {
    /// The size, or 0 if the city is destroyed.
    pub size: u8,
    /// The stock.
    pub stock: i32,
}

impl SavedGame {
    /// The game's own forecast for a city with this surplus: the turns until its box is full, 0 if
    /// it is full and the city cannot grow, minus the turn in which it starves, or `None` for
    /// never. It takes no notice of rapture, nor of a size cap until the last turn.
    pub fn turns_to_grow(&self, id: CityId, surplus: i32) -> Result<Option<i32>, RuleError> {
        let stock = self.city(id)?.stock;
        let granary = self.granary(self.realm.town(id)?.size);
        if stock.wrapping_add(surplus) >= granary {
            let forecaster = self.without_plague(self.plan(id, true)?)?;
            return Ok(Some(forecaster.start.judge(CITY)?.blocking_cap()?.is_none().into()));
        }
        Ok(match surplus {
            1.. => Some(granary.wrapping_sub(stock).wrapping_add(surplus - 1) / surplus),
            ..0 => Some(stock.wrapping_div(surplus).wrapping_sub(1)),
            0 => None,
        })
    }

    /// What [`report`](Self::report) would fail for, one at a time, for these cities. Each comes
    /// with whether it is in disorder.
    pub fn doubts(
        &self,
        cities: impl IntoIterator<Item = (CityId, bool)>,
        budget: &mut Budget,
    ) -> Result<Doubts, RuleError> {
        let mut doubts = Doubts::default();
        let mut game = self.clone();
        for (id, disorder) in cities {
            let plan = loop {
                budget.spend(game.work_of(id)?)?;
                // A report also counts the city in the other mood.
                match game.survey(id)?.count(!disorder).and_then(|_| game.plan(id, disorder)) {
                    Err(RuleError::UnjudgedOutput { effect, key, applies_if }) => {
                        doubts.add(effect.name(), &key);
                        game.realm.assume(&key, applies_if)?;
                        budget.spend(game.realm.work_of_seats())?;
                    }
                    plan => break plan?,
                }
            };
            doubts.merge(game.without_plague(plan)?.explore(budget, |future, run, budget| {
                future.next_happenings(run, 1, budget).map(drop)
            })?);
        }
        Ok(doubts)
    }

    /// The roll for plague cannot be foreseen, so an outlook leaves it out.
    pub(super) fn without_plague(&self, mut plan: Plan) -> Result<Forecaster, RuleError> {
        plan.overrides.insert(EffectType::HealthPct, 100);
        Forecaster::new(self.realm.rules().ruleset(), &plan)
    }

    /// An upper bound on the work of making a plan of a city and setting it up.
    pub(super) fn work_of(&self, id: CityId) -> Result<u64, RuleError> {
        let ruleset = self.realm.rules().ruleset();
        let counting = self.realm.work_of(self.realm.town(id)?, &self.city(id)?.tiles);
        let listing = ruleset.facts().buildings.len() + ruleset.0.names.assumed.len();
        Ok(4 * Rng::SEEDING_WORK + 4 * counting + ruleset.0.work + 20 * listing as u64)
    }
}

impl Forecaster {
    pub(super) fn next_turn(&self) -> Result<Prediction, RuleError> {
        let mut run = self.begin(0);
        self.step(&mut run, 1)?;
        let city = run.world.city(CITY);
        Ok(city.map_or(Prediction { size: 0, stock: 0 }, |it| Prediction {
            size: it.size,
            stock: it.food,
        }))
    }

    /// The first `wanted` happenings of a new run, or fewer if the city comes to rest.
    pub(super) fn next_happenings(
        &self,
        run: &mut Run,
        wanted: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Happening>, RuleError> {
        let turn_work = self.start.work_of(CITY)?;
        budget.spend(turn_work.saturating_mul(WORDING_TURNS) + self.recount_work())?;
        let mut happenings = Vec::new();
        // One idle turn proves nothing: a celebration that begins in it may bring a surplus.
        let mut idle = None;
        for turn in 1..=MOST_TURNS {
            let step = self.step(run, turn)?;
            budget.spend(if step.events.is_empty() {
                5
            } else {
                turn_work + self.recount_work()
            })?;
            let happening = self.explain(&run.world, &step)?.pop();
            let kind = happening.as_ref().map(|it| it.kind);
            if kind == Some(HappeningKind::NoSurplus) && idle.is_none() {
                idle = happening;
                continue;
            }
            let was_idle = idle.take().filter(|_| kind == Some(HappeningKind::NoSurplus));
            happenings.extend(was_idle.or(happening));
            let is_gone = run.world.city(CITY).map_or(true, |city| city.size == 0);
            if happenings.len() >= wanted || is_gone || kind.is_some_and(HappeningKind::is_stall) {
                break;
            }
        }
        Ok(happenings)
    }
}
