//! What a search says of itself.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::trials::{Candidate, Length, Trials};
use crate::OverBudget;
use crate::analysis::{Plan, Thing};

/// How the feeding was found.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Search {
    /// The trial runs that it took.
    pub trials: usize,
    /// False if it ran out of trials with the last machines still short.
    pub is_complete: bool,
    /// The output with and without boosts, if any machine takes one from outside.
    pub boosts: Option<Boosts>,
}

/// What the schematic delivers if its boosts are the other way: water for drills, or phase fabric
/// for projectors.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Boosts {
    /// The items and liquids.
    pub things: Vec<Thing>,
    /// Whether the reported run has them. It does where the layout has a way in for them.
    pub are_supplied: bool,
    /// The settled rates without them if it has them, and otherwise with them in every machine.
    pub otherwise: BTreeMap<Thing, f64>,
}

impl Search {
    pub(super) fn of(trials: &mut Trials<'_>, best: &Candidate) -> Result<Self, OverBudget> {
        Ok(Self {
            trials: trials.count(),
            is_complete: trials.share_left() > 0.0 || trials.has_enough(Length::Long),
            boosts: boosts(trials, best)?,
        })
    }
}

fn boosts(trials: &mut Trials<'_>, best: &Candidate) -> Result<Option<Boosts>, OverBudget> {
    let setting = &trials.settings()[best.setting];
    let openings = &setting.openings;
    let wanted = openings.needs.iter().filter(|need| need.is_boost).flat_map(|need| &need.things);
    let wanted: BTreeSet<Thing> = wanted.copied().collect();
    let mut bare = best.feeding.clone();
    bare.inlets.retain(|&index| !openings.only_boosts(&openings.inlets[index]));
    let supplied: BTreeSet<Thing> = best
        .feeding
        .inlets
        .difference(&bare.inlets)
        .map(|&index| openings.inlets[index].thing)
        .collect();

    let plan = setting.plan(&bare);
    if wanted.is_empty() || plan.boosted {
        return Ok(None);
    }
    let are_supplied = !supplied.is_empty();
    let glimpse = trials.glimpse(Plan { boosted: !are_supplied, ..plan })?;
    let things = if are_supplied { supplied } else { wanted }.into_iter().collect();
    let otherwise = glimpse.map(|glimpse| glimpse.delivered).filter(|it| !it.is_empty());
    Ok(otherwise.map(|otherwise| Boosts { things, are_supplied, otherwise }))
}
