//! Every site of a catalog, and what differs between two such tables.

use std::collections::{BTreeMap, BTreeSet};

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::study::with_yield;
use super::{AnalysisError, Assumptions, SiteReport};
use crate::files::Catalog;

/// Measures every building, in the order of their names. A name in the assumptions applies
/// wherever it means something; [`Assumptions::check`] finds one that means nothing anywhere.
pub fn table(
    catalog: &Catalog,
    assumptions: &Assumptions,
    budget: &mut Budget,
) -> Result<Vec<SiteReport>, AnalysisError> {
    catalog.buildings().map(|building| with_yield(building, assumptions, budget)).collect()
}

/// One figure of one site that differs.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Change {
    /// The site.
    pub site: String,
    /// The figure's path in a [`SiteReport`], such as `cycle_ms` or `out_per_minute.coal`.
    pub figure: String,
    /// Its value in the first table, if it has one there.
    pub before: Option<f64>,
    /// Its value in the second.
    pub after: Option<f64>,
}

/// What differs between two tables.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Comparison {
    /// The figures that differ, by site.
    pub changes: Vec<Change>,
    /// The sites of both tables with some figure that differs.
    pub changed: Vec<String>,
    /// The sites that only the second table has.
    pub added: Vec<String>,
    /// The sites that only the first table has.
    pub removed: Vec<String>,
    /// The number of sites whose figures are the same.
    pub unchanged: usize,
}

/// The figures that matter for balance, each under its rank in a listing and its name.
fn figures(report: &SiteReport) -> BTreeMap<(usize, String), f64> {
    let life = report.mine.as_ref();
    let numbers = [
        ("cycle_ms", report.cycle_ms),
        ("written_ms", report.written_ms),
        ("productivity", Some(report.productivity.into())),
        ("mine.exhausted_after_ms", life.and_then(|life| life.exhausted_after_ms)),
    ];
    let maps = [
        ("in_per_minute", Some(&report.in_per_minute)),
        ("out_per_minute", Some(&report.out_per_minute)),
        ("mine.produced", life.map(|life| &life.produced)),
    ];
    let mut figures = BTreeMap::new();
    for (rank, (name, value)) in numbers.into_iter().enumerate() {
        figures.extend(value.map(|value| ((rank, name.to_owned()), value as f64)));
    }
    for (rank, (name, amounts)) in (numbers.len()..).zip(maps) {
        for (item, &amount) in amounts.into_iter().flatten() {
            figures.insert((rank, format!("{name}.{item}")), amount);
        }
    }
    figures
}

/// What an edit did to the balance. An added site's figures are listed with no `before`.
pub fn compare(before: &[SiteReport], after: &[SiteReport]) -> Comparison {
    let mut earlier: BTreeMap<&str, _> = before.iter().map(|site| (&*site.name, site)).collect();
    let mut comparison = Comparison::default();
    for site in after {
        let known = earlier.remove(&*site.name).map(figures);
        let is_new = known.is_none();
        let old = known.unwrap_or_default();
        let new = figures(site);
        let changes_before = comparison.changes.len();
        for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            let before = old.get(key).copied();
            let after = new.get(key).copied();
            // Equal rates can differ in their last bits when their periods differ.
            if !before.zip(after).is_some_and(|(a, b)| (a - b).abs() <= a * 1e-12) {
                let site = site.name.clone();
                let figure = key.1.clone();
                comparison.changes.push(Change { site, figure, before, after });
            }
        }
        if is_new {
            comparison.added.push(site.name.clone());
        } else if comparison.changes.len() > changes_before {
            comparison.changed.push(site.name.clone());
        } else {
            comparison.unchanged += 1;
        }
    }
    comparison.removed = earlier.into_keys().map(str::to_owned).collect();
    comparison
}
