//! Trying single changes to a saved city, and keeping those that help.

use std::cmp::Reverse;

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::changes::{Change, Changes};
use super::report::TileReport;
use super::{Happening, HappeningKind, Plan};
use crate::rules::names::few_of;
use crate::{RuleError, SavedGame};

/// More of one kind would bury the other kinds.
const MOST_OF_A_KIND: usize = 3;

/// One change that helps a city, with its figures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Advice {
    /// What kind of change it is.
    pub kind: AdviceKind,
    /// It in a few words. Alternatives with the same figures are joined by ` or `.
    pub what: String,
    /// What it adds to the surplus.
    pub gain: i32,
    /// The surplus with it.
    pub surplus: i32,
    /// The next two things that then happen to the city.
    pub outlook: Vec<Happening>,
    /// What else it changes.
    pub side_effect: Option<String>,
    /// Its requirements that do not hold or cannot be judged; null if the rules do not list them.
    pub needs: Option<Vec<String>>,
}

/// The kinds of [`Advice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AdviceKind {
    /// Ending disorder.
    Calm,
    /// Moving a worker, or putting a specialist to work.
    Worker,
    /// Giving a unit another home.
    Unit,
    /// Irrigating or cleaning a tile.
    Land,
    /// A building.
    Building,
    /// Another government.
    Government,
}

/// How a city fares under a plan.
#[derive(PartialEq)]
struct Prospect {
    surplus: i32,
    outlook: Vec<Happening>,
}

impl Prospect {
    /// Greater is better: growth sooner, a stall, or a loss later.
    fn merit(&self) -> Vec<(u8, i64)> {
        let merit = |happening: &Happening| match happening.kind {
            HappeningKind::Grew => (2, -i64::from(happening.turn)),
            kind if kind.is_loss() => (0, happening.turn.into()),
            _ => (1, 0),
        };
        self.outlook.iter().map(merit).collect()
    }
}

impl SavedGame {
    /// A city's outlook under its own plan, and what would better it.
    pub(super) fn advise(
        &self,
        plan: Plan,
        tiles: &[TileReport],
        budget: &mut Budget,
    ) -> Result<(Vec<Happening>, Vec<Advice>), RuleError> {
        let Some(origin) = plan.origin.as_deref() else { return Ok(Default::default()) };
        let work = self.work_of(origin.town.id)?;
        let now = self.prospect(plan.clone(), budget)?;
        let mut helpful = Vec::new();
        let mut try_change = |change: Change, plan: Plan, budget: &mut Budget| {
            budget.spend(work)?;
            match self.prospect(plan, budget) {
                Ok(then) if (then.merit(), then.surplus) > (now.merit(), now.surplus) => {
                    helpful.push((change, then));
                }
                // What cannot be judged is no advice.
                Ok(_) | Err(RuleError::UnjudgedOutput { .. }) => {}
                Err(other) => return Err(other),
            }
            Ok(())
        };
        Changes { game: self, plan: &plan, origin, tiles, budget, offer: &mut try_change }.all()?;
        helpful.sort_by_cached_key(|(change, then)| {
            (change.kind, change.is_blocked, Reverse((then.merit(), then.surplus)))
        });
        let advice = merged(helpful, now.surplus);
        Ok((now.outlook, advice))
    }

    fn prospect(&self, plan: Plan, budget: &mut Budget) -> Result<Prospect, RuleError> {
        let forecaster = self.without_plague(plan)?;
        let surplus = forecaster.step(&mut forecaster.begin(0), 1).map(|step| step.surplus);
        // An outlook goes as far as it can be judged.
        let mut outlook = Vec::new();
        for wanted in 1..=2 {
            match forecaster.next_happenings(&mut forecaster.begin(0), wanted, budget) {
                Ok(happenings) => outlook = happenings,
                Err(RuleError::Unjudged { .. } | RuleError::UnjudgedOutput { .. }) => break,
                Err(other) => return Err(other),
            }
        }
        Ok(Prospect { surplus: surplus?, outlook })
    }
}

/// Joins the changes that come to the same, and keeps the best of each kind.
fn merged(helpful: Vec<(Change, Prospect)>, surplus_now: i32) -> Vec<Advice> {
    let mut groups: Vec<(Change, Prospect, Vec<String>)> = Vec::new();
    for (change, then) in helpful {
        let is_alike = |(first, prospect, _): &&mut (Change, Prospect, _)| {
            first.verb == change.verb
                && first.side_effect == change.side_effect
                && first.needs == change.needs
                && prospect.surplus == then.surplus
                && prospect.merit() == then.merit()
        };
        if let Some((.., objects)) = groups.iter_mut().find(is_alike) {
            objects.push(change.object);
        } else if groups.iter().filter(|it| it.0.kind == change.kind).count() < MOST_OF_A_KIND {
            let objects = vec![change.object.clone()];
            groups.push((change, then, objects));
        }
    }
    let advice = |(change, then, objects): (Change, Prospect, Vec<String>)| Advice {
        kind: change.kind,
        what: format!("{} {}", change.verb, few_of(&objects, " or ")),
        gain: then.surplus.wrapping_sub(surplus_now),
        surplus: then.surplus,
        outlook: then.outlook,
        side_effect: change.side_effect,
        needs: change.needs,
    };
    groups.into_iter().map(advice).collect()
}
