//! The ways in which a tribe's buildings can make a ware and everything that goes into it.

use std::collections::{BTreeMap, BTreeSet};

use sametick_core::Budget;

use crate::Action;
use crate::analysis::assumptions::{job_of, running_actions};
use crate::analysis::study::steady_state;
use crate::analysis::{AnalysisError, Assumptions, Needed, SiteReport};
use crate::files::Building;

/// A shipped tribe has about 50 wares.
const MOST_WARES: usize = 500;
const MOST_RECIPES: usize = 5000;

/// The wares and workers that a building's programs can make.
pub(super) fn products(building: &Building) -> BTreeSet<&str> {
    let names: Vec<&str> = building.kind.items().map(|(_, name)| name).collect();
    let mut products = BTreeSet::new();
    for action in running_actions(&building.kind) {
        if let Action::Produce(list) | Action::Recruit(list) = action {
            products.extend(list.iter().map(|(item, _)| names[item.index()]));
        } else if let Some(job) = job_of(action).and_then(|job| building.jobs.get(job)) {
            products.extend(job.wares.iter().map(String::as_str));
        }
    }
    products
}

pub(super) struct Cookbook {
    /// The wanted wares, then every ware that a recipe takes.
    pub(super) wares: Vec<String>,
    /// Each is one building, settled under one state of demand.
    pub(super) recipes: Vec<SiteReport>,
}

impl Cookbook {
    /// Each maker of a ware is measured with only that ware needed, and with everything needed.
    pub(super) fn for_wares(
        wares: Vec<String>,
        makers: &BTreeMap<&str, Vec<&Building>>,
        assumptions: &Assumptions,
        budget: &mut Budget,
    ) -> Result<Self, AnalysisError> {
        let mut book = Self { wares, recipes: Vec::new() };
        let mut assumptions = assumptions.clone();
        let mut next = 0;
        while let Some(ware) = book.wares.get(next).cloned() {
            next += 1;
            for &building in makers.get(&*ware).into_iter().flatten() {
                for needed in [Needed::Only(vec![ware.clone()]), Needed::All] {
                    assumptions.needed = needed;
                    let settled = steady_state(building, &assumptions, budget)
                        .map_err(AnalysisError::in_site(building))?;
                    let recipe = SiteReport::of(building, &assumptions, &settled);
                    if recipe.out_per_minute.contains_key(&ware) {
                        book.add(recipe)?;
                    }
                }
            }
        }
        Ok(book)
    }

    fn add(&mut self, recipe: SiteReport) -> Result<(), AnalysisError> {
        for input in recipe.in_per_minute.keys() {
            if !self.wares.contains(input) {
                self.wares.push(input.clone());
            }
        }
        if !self.recipes.contains(&recipe) {
            self.recipes.push(recipe);
        }
        if self.wares.len() > MOST_WARES || self.recipes.len() > MOST_RECIPES {
            return Err(AnalysisError::Impossible(format!(
                "the chain has more than {MOST_WARES} wares or {MOST_RECIPES} ways to make them"
            )));
        }
        Ok(())
    }
}
