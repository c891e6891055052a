//! A game that has started, and how it differs from one without add-ons.

use std::collections::{BTreeMap, BTreeSet};

use super::world::World;
use crate::files::units::Units;
use crate::files::{Catalog, Changes, Learning, Members, SiteEntry, TribeChange};

/// Past `SiteType`'s own limits, which then refuse the site.
const LONGEST_CAREER: usize = 40;
const MOST_SLOTS: usize = 256;

pub(in crate::files::lua) struct Game {
    pub(super) units: Units,
    pub(in crate::files::lua) catalog: Catalog,
    /// The sites that come from the path that was named.
    pub(in crate::files::lua) own: BTreeSet<String>,
}

fn differing<T: Clone + PartialEq>(
    now: &BTreeMap<String, T>,
    before: &BTreeMap<String, T>,
) -> BTreeMap<String, T> {
    let changed = now.iter().filter(|&(name, entry)| before.get(name) != Some(entry));
    changed.map(|(name, entry)| (name.clone(), entry.clone())).collect()
}

impl Game {
    pub(in crate::files::lua) fn changes(&self) -> Changes {
        let shipped = Units::shipped();
        let sites = differing(&self.units.sites, &shipped.sites).into_iter();
        let (training_sites, sites) = sites.partition(|(_, site)| site.capacity.is_some());
        let mut changes = Changes {
            sites,
            training_sites,
            buildings: differing(&self.units.buildings, &shipped.buildings),
            workers: differing(&self.units.workers, &shipped.workers),
            wares: differing(&self.units.wares, &shipped.wares),
            tribes: BTreeMap::new(),
        };
        for (tribe, now) in &self.units.tribes {
            let before = shipped.tribes.get(tribe).cloned().unwrap_or_default();
            let gains = Members {
                wares: &now.wares - &before.wares,
                workers: &now.workers - &before.workers,
                buildings: &now.buildings - &before.buildings,
            };
            if gains != Members::default() {
                changes.tribes.insert(tribe.clone(), TribeChange { gains });
            }
        }
        changes
    }

    /// The sites that are new, or differ in their figures, their field work or their cost.
    pub(super) fn changed_sites(&self) -> BTreeSet<String> {
        let shipped = Catalog::shipped();
        let now = &self.catalog;
        let is_changed = |name: &&String| {
            now.buildings.get(*name) != shipped.buildings.get(*name)
                || now.schools.get(*name) != shipped.schools.get(*name)
                || now.unusable.contains_key(*name)
        };
        self.units.sites.keys().filter(is_changed).cloned().collect()
    }
}

impl World {
    /// The units, with all that one takes from another filled in.
    pub(super) fn finished_units(&mut self) -> Units {
        let mut units = std::mem::take(&mut self.units);
        for (name, worker) in &mut units.workers {
            if worker.learning.becomes.is_none() && worker.learning.experience.take().is_some() {
                let text =
                    format!("`{name}` has `experience` but no `becomes`, so he does not learn");
                self.warnings.add("workers", text);
            }
        }
        for site in units.sites.values_mut() {
            site.worker_types.clear();
            for position in site.positions.iter().take(MOST_SLOTS) {
                let learning = |name: &String| units.workers.get(name).map(|it| &it.learning);
                let career =
                    std::iter::successors(Some(position), |it| learning(it)?.becomes.as_ref());
                let stage = |name: &String| {
                    (name.clone(), learning(name).cloned().unwrap_or_else(Learning::default))
                };
                site.worker_types.extend(career.take(LONGEST_CAREER).map(stage));
            }
            site.hulls = self.hulls_of(site);
        }
        for (tribe, specials) in &self.specials {
            let soldier = self.soldiers.get(&specials["soldier"]);
            units.soldiers.extend(soldier.map(|soldier| (tribe.clone(), soldier.clone())));
        }
        units
    }

    /// The order of a hull's wares is that in which the game happened to load them.
    fn hulls_of(&mut self, site: &SiteEntry) -> BTreeMap<String, Vec<String>> {
        let words = site.programs.values().flatten().filter_map(|it| it.strip_prefix("construct="));
        let names = words.flat_map(str::split_ascii_whitespace).map(|it| it.trim_end_matches(':'));
        let mut hulls = BTreeMap::new();
        for hull in names.filter(|word| !word.contains(':')).take(MOST_SLOTS) {
            let shipped = || Units::shipped().sites.values().find_map(|yard| yard.hulls.get(hull));
            let wares = self.hulls.get(hull).or_else(shipped).cloned().unwrap_or_else(|| {
                let text = format!("the hull `{hull}` is taken to need all of its yard's wares");
                self.warnings.add("hulls", text);
                let wares = site.inputs.iter().filter(|queue| !queue.worker).take(MOST_SLOTS);
                wares.map(|queue| queue.name.clone()).collect()
            });
            hulls.insert(hull.to_owned(), wares);
        }
        hulls
    }
}
