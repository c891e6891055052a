//! The sites and wares that a goal allows.

use std::collections::{BTreeMap, BTreeSet};

use super::Goal;
use super::recipes::products;
use crate::analysis::{AnalysisError, known};
use crate::files::{Building, Catalog};

/// A goal's names, resolved.
pub(in crate::analysis) struct Choices<'a> {
    pub(in crate::analysis) banned: BTreeSet<&'a str>,
    pub(super) chosen: BTreeMap<&'a str, &'a str>,
    pub(super) all_makers: BTreeMap<&'a str, Vec<&'a Building>>,
    /// Those that the goal allows.
    pub(super) makers: BTreeMap<&'a str, Vec<&'a Building>>,
}

impl<'a> Choices<'a> {
    pub(in crate::analysis) fn new(
        catalog: &'a Catalog,
        goal: &Goal,
    ) -> Result<Self, AnalysisError> {
        let mut all_makers: BTreeMap<&str, Vec<&Building>> = BTreeMap::new();
        let mut names = BTreeSet::new();
        let schools = catalog.schools().map(|school| school.kind.site());
        for kind in catalog.buildings().map(|building| &building.kind).chain(schools) {
            names.insert(kind.name());
            names.extend(kind.inputs().map(|(_, input)| input.name.as_str()));
        }
        for building in catalog.buildings() {
            for ware in products(building) {
                all_makers.entry(ware).or_default().push(building);
            }
        }
        let product = |name| known("product", name, all_makers.keys().copied());
        let banned: BTreeSet<&str> = (goal.without.iter())
            .map(|name| known("site or input", name, names.iter().copied()))
            .collect::<Result<_, _>>()?;
        let mut chosen = BTreeMap::new();
        for (ware, site) in &goal.makers {
            let ware = product(ware)?;
            chosen.insert(ware, known("maker", site, all_makers[ware].iter().map(|b| b.name()))?);
        }
        let mut makers = all_makers.clone();
        for (ware, sites) in &mut makers {
            let is_chosen = |site| chosen.get(ware).is_none_or(|&only| only == site);
            sites.retain(|site| !banned.contains(site.name()) && is_chosen(site.name()));
        }
        Ok(Self { banned, chosen, all_makers, makers })
    }
}
