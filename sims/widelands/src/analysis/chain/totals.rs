//! What a chain's buildings add up to, and what they need that it does not count.

use std::collections::{BTreeMap, BTreeSet};

use super::{Chain, Stage, TRACE, Upkeep};
use crate::analysis::assumptions::{job_of, running_actions};
use crate::analysis::{Amounts, AnalysisError, SiteReport, add_scaled};
use crate::files::{Building, Catalog, FieldJob};

/// Above this, a count is no longer exact to one building.
const MOST_BUILDINGS: f64 = 1e15;
/// What runs out unless some site renews it. Rocks run out whatever is built.
const RENEWABLE: [&str; 3] = ["tree", "game", "fish"];

impl Chain {
    pub(super) fn employ(&mut self, recipe: &SiteReport, count: f64) {
        let known = self.buildings.iter().position(|stage| stage.site == recipe.name);
        let at = known.unwrap_or_else(|| {
            self.buildings.push(Stage { site: recipe.name.clone(), ..Stage::default() });
            self.buildings.len() - 1
        });
        let stage = &mut self.buildings[at];
        stage.count += count;
        stage.needs_field_time |= recipe.needs_field_time;
        add_scaled(&mut stage.in_per_minute, &recipe.in_per_minute, count);
        add_scaled(&mut stage.out_per_minute, &recipe.out_per_minute, count);
    }

    /// Rounds the counts up, and adds what it costs to build that many.
    pub(super) fn price(&mut self, catalog: &Catalog) -> Result<(), AnalysisError> {
        for (steps, stage) in self.buildings.iter_mut().enumerate() {
            if stage.count > MOST_BUILDINGS || stage.count.is_nan() {
                return Err(AnalysisError::Impossible(format!(
                    "the chain needs more than 10^15 of `{}`: the amounts multiply from each of \
                     the {steps} sites after it to the next",
                    stage.site
                )));
            }
            stage.build = (stage.count * (1.0 - TRACE)).ceil() as u64;
            let each = (catalog.find(&stage.site).map(|building| &building.cost))
                .or_else(|_| catalog.find_school(&stage.site).map(|school| &school.cost))?;
            stage.cost = each.as_ref().map(|each| {
                each.iter()
                    .map(|(ware, &n)| (ware.clone(), n as f64 * stage.build as f64))
                    .collect()
            });
            add_scaled(&mut self.build_cost, stage.cost.as_ref().unwrap_or(&Amounts::new()), 1.0);
        }
        Ok(())
    }

    pub(super) fn sum_up(&mut self, all_makers: &BTreeMap<&str, Vec<&Building>>, scale: f64) {
        add_scaled(&mut self.surplus, &self.goals, -1.0);
        let mut wanted: BTreeSet<&String> = self.goals.keys().collect();
        for stage in &self.buildings {
            add_scaled(&mut self.surplus, &stage.out_per_minute, 1.0);
            add_scaled(&mut self.surplus, &stage.in_per_minute, -1.0);
            wanted.extend(stage.in_per_minute.keys());
        }
        self.surplus.retain(|_, left| *left > scale * TRACE * 1000.0);
        for ware in wanted {
            let making = self.buildings.iter().filter(|s| s.out_per_minute.contains_key(ware));
            let used: BTreeSet<&str> = making.map(|stage| &*stage.site).collect();
            let sites = all_makers.get(&**ware).into_iter().flatten().map(|site| site.name());
            let others: Vec<_> = sites.filter(|s| !used.contains(s)).map(str::to_owned).collect();
            if !others.is_empty() {
                self.other_makers.insert(ware.clone(), others);
            }
        }
    }
}

fn jobs(building: &Building) -> impl Iterator<Item = &FieldJob> {
    running_actions(&building.kind).filter_map(job_of).filter_map(|job| building.jobs.get(job))
}

/// What the recipes use up on the map and do not put back themselves.
pub(super) fn upkeep<'a>(
    recipes: impl Iterator<Item = &'a SiteReport>,
    catalog: &Catalog,
) -> Vec<Upkeep> {
    let mut renewers: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for building in catalog.buildings() {
        for crop in jobs(building).flat_map(|job| &job.renews) {
            renewers.entry(crop).or_default().insert(building.name());
        }
    }
    let mut all = Vec::new();
    for recipe in recipes {
        let Ok(building) = catalog.find(&recipe.name) else { continue };
        let trips = recipe.field_work.iter().filter_map(|trip| building.jobs.get(&trip.job));
        for crop in trips.flat_map(|job| &job.uses) {
            let sites = renewers.get(crop.as_str()).cloned().unwrap_or_default();
            if sites.contains(building.name()) || sites.is_empty() && !RENEWABLE.contains(&&**crop)
            {
                continue;
            }
            let renewed_by = sites.into_iter().map(str::to_owned).collect();
            let upkeep = Upkeep { site: recipe.name.clone(), uses: crop.clone(), renewed_by };
            if !all.contains(&upkeep) {
                all.push(upkeep);
            }
        }
    }
    all
}

/// The wares that are among their own ingredients, at any depth.
pub(super) fn loops<'a>(recipes: impl Iterator<Item = &'a SiteReport>) -> Vec<String> {
    let mut ingredients: BTreeMap<&String, BTreeSet<&String>> = BTreeMap::new();
    for recipe in recipes {
        for ware in recipe.out_per_minute.keys() {
            ingredients.entry(ware).or_default().extend(recipe.in_per_minute.keys());
        }
    }
    let is_in_loop = |start: &&String| {
        let mut seen = BTreeSet::new();
        let mut open = vec![*start];
        while let Some(ware) = open.pop() {
            let below = ingredients.get(ware).into_iter().flatten().copied();
            open.extend(below.filter(|&ingredient| seen.insert(ingredient)));
        }
        seen.contains(start)
    };
    ingredients.keys().copied().filter(is_in_loop).cloned().collect()
}
