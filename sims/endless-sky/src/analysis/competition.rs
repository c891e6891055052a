//! The chance that a mission outlasts the others of its landing (spec 9.3).

use std::cmp::Reverse;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::odds::tidy;
use super::probe::Probe;
use crate::{Mission, Place, RuleError};

/// What other missions do to one that has passed its own tests.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Competition {
    /// The chance that it then stays on the list.
    pub chance_to_stay: f64,
    /// The missions that can push it off: those with `priority` and, if it is `minor`, others.
    pub rivals: Vec<String>,
}

/// The missions that could wait on one planet, each with its chance.
pub(super) struct Field(Vec<(Arc<Mission>, f64)>);

impl Probe {
    pub(super) fn field(&mut self) -> Result<Field, RuleError> {
        let (data, galaxy) = (Arc::clone(&self.game.data), Arc::clone(&self.game.galaxy));
        let planet = self.game.here(&galaxy)?;
        self.game.budget.spend(data.missions.len() as u64)?;
        let mut field = Vec::new();
        for mission in
            data.missions.iter().filter(|it| !matches!(it.place(), Place::Job | Place::InFlight))
        {
            // A mission waits, and so competes, even where its screen is missing.
            if self.game.check_source(mission, planet)?.is_none() {
                field.push((Arc::clone(mission), self.prospect_of_waiting(mission)?.chance));
            }
        }
        field.retain(|&(_, chance)| chance > 0.0);
        self.game.budget.spend((field.len() * field.len()) as u64)?;
        Ok(Field(field))
    }
}

impl Field {
    pub(super) fn against(&self, mission: &Mission) -> Option<Competition> {
        let rank = mission.rank;
        if mission.place() == Place::Job || rank.priority {
            return None;
        }
        let others = self.0.iter().filter(|(other, _)| other.name != mission.name);
        let (urgent, ordinary): (Vec<_>, Vec<_>) =
            others.partition(|(other, _)| other.rank.priority);
        let no_priority: f64 = urgent.iter().map(|(_, chance)| 1.0 - chance).product();
        let mut rivals = Vec::new();
        let mut stays = no_priority;
        if rank.non_blocking {
            stays = 1.0;
        } else {
            rivals.extend(urgent.iter().map(|(other, _)| other.name().to_owned()));
        }
        if rank.minor {
            let pressure: Vec<_> =
                ordinary.iter().map(|(other, chance)| (push(other, mission), *chance)).collect();
            stays -=
                no_priority * chance_of_at_least(&pressure, if rank.non_blocking { 2 } else { 1 });
            let pushing = ordinary.iter().filter(|(other, _)| push(other, mission) > 0);
            rivals.extend(pushing.map(|(other, _)| other.name().to_owned()));
        }
        rivals.sort();
        let chance_to_stay = if stays < 1e-12 { 0.0 } else { tidy(stays) };
        (chance_to_stay < 1.0).then_some(Competition { chance_to_stay, rivals })
    }
}

/// Each blocking mission has one more minor mission removed, and an earlier minor one goes first.
fn push(other: &Mission, minor: &Mission) -> isize {
    let order = |mission: &Mission| (Reverse(mission.rank.precedence), mission.name.clone());
    let goes_first = other.rank.minor && order(other) < order(minor);
    isize::from(!other.rank.non_blocking) - isize::from(goes_first)
}

/// The chance that independent steps of -1, 0 or 1, each with its chance, add up to `least`.
fn chance_of_at_least(steps: &[(isize, f64)], least: usize) -> f64 {
    // The sum is counted from its lowest value, so that a step down is a step up left out.
    let lowest = steps.iter().filter(|&&(step, _)| step < 0).count();
    let mut chances = vec![0.0; lowest + least];
    chances[0] = 1.0;
    for &(step, chance) in steps.iter().filter(|&&(step, _)| step != 0) {
        let up = if step > 0 { chance } else { 1.0 - chance };
        for sum in (0..chances.len()).rev() {
            let from_below = if sum == 0 { 0.0 } else { chances[sum - 1] * up };
            chances[sum] = chances[sum] * (1.0 - up) + from_below;
        }
    }
    1.0 - chances.iter().sum::<f64>()
}
