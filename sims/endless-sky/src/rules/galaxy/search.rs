//! Distances (spec 6).

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;

use sametick_core::{Budget, OverBudget};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Galaxy, Passage, System, SystemId};
use crate::name::Name;

const LINK_FUEL: u64 = 100;
const JUMP_FUEL: u64 = 200;
const JUMP_RANGE: f64 = 100.0;
const NO_ROUTE: i32 = -1;
/// Kept searches are dropped when they hold this many distances in all.
const MOST_KEPT: usize = 4_000_000;

/// Which wormholes a route may use.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Wormholes {
    /// None.
    #[default]
    None,
    /// Those without a `requires: ` attribute.
    Unrestricted,
    /// All.
    All,
}

/// The settings of a search. By default it follows hyperspace links only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Travel {
    /// The wormholes that it may use.
    pub wormholes: Wormholes,
    /// Whether it may jump to any system in range.
    pub jump_drive: bool,
}

/// The result of one search.
#[derive(Debug)]
pub(crate) struct Distances(Vec<i32>);

impl Distances {
    /// The jumps, or -1 if there is no route.
    pub(crate) fn to(&self, system: &System) -> i32 {
        self.0.get(system.id.0).copied().unwrap_or(NO_ROUTE)
    }

    pub(crate) fn listed(&self, galaxy: &Galaxy) -> Vec<(Name, i32)> {
        let reached = galaxy.systems.iter().filter(|system| self.to(system) != NO_ROUTE);
        let mut listed: Vec<_> =
            reached.map(|system| (system.name.clone(), self.to(system))).collect();
        listed.sort();
        listed
    }

    pub(crate) fn from_listed(galaxy: &Galaxy, listed: &[(Name, i32)]) -> Self {
        let mut jumps = vec![NO_ROUTE; galaxy.systems.len()];
        for (name, distance) in listed {
            if let Some(system) = galaxy.any_system(name) {
                jumps[system.id.0] = *distance;
            }
        }
        Self(jumps)
    }
}

/// Fresh searches of the present map, kept only to save work: they change no result.
#[derive(Debug, Default)]
pub(crate) struct Searches(BTreeMap<(SystemId, Travel, i32), Arc<Distances>>);

/// A copy starts empty, so that copying a game stays cheap.
impl Clone for Searches {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Searches {
    /// A negative limit is none.
    pub(crate) fn fresh(
        &mut self,
        galaxy: &Galaxy,
        centre: &Name,
        travel: Travel,
        limit: i32,
        budget: &mut Budget,
    ) -> Result<Arc<Distances>, OverBudget> {
        budget.spend(5)?;
        let Some(centre) = galaxy.any_system(centre) else {
            return Ok(Arc::new(Distances(Vec::new())));
        };
        let key = (centre.id, travel, limit);
        if let Some(kept) = self.0.get(&key) {
            return Ok(Arc::clone(kept));
        }
        if self.0.len() * galaxy.systems.len() > MOST_KEPT {
            self.0.clear();
        }
        let distances = Arc::new(galaxy.search(centre.id, travel, limit, budget)?);
        self.0.insert(key, Arc::clone(&distances));
        Ok(distances)
    }
}

impl Galaxy {
    /// QUIRK: it finds the route with the least fuel, not the one with the fewest jumps (6).
    fn search(
        &self,
        centre: SystemId,
        travel: Travel,
        limit: i32,
        budget: &mut Budget,
    ) -> Result<Distances, OverBudget> {
        const UNLABELLED: (u64, i32) = (u64::MAX, NO_ROUTE);
        budget.spend(self.systems.len() as u64 / 4)?;
        let mut labels = vec![UNLABELLED; self.systems.len()];
        labels[centre.0] = (0, 0);
        let mut queue = BinaryHeap::new();
        if limit != 0 {
            queue.push(Reverse((0, 0, centre)));
        }
        let mut steps = Vec::new();
        // An entry that a better label has overtaken is still followed: it may have jumps to spare.
        while let Some(Reverse((fuel, jumps, from))) = queue.pop() {
            let looked_at = self.steps(&self.systems[from.0], travel, &mut steps);
            budget.spend(5 + looked_at as u64)?;
            for (target, cost) in steps.drain(..) {
                let label = (fuel + cost, jumps + 1);
                if label < labels[target.0] {
                    labels[target.0] = label;
                    if limit < 0 || label.1 < limit {
                        queue.push(Reverse((label.0, label.1, target)));
                    }
                }
            }
        }
        Ok(Distances(labels.into_iter().map(|(_, jumps)| jumps).collect()))
    }

    /// Lists the steps out of a system with their fuel, and says how many things it looked at.
    fn steps(&self, from: &System, travel: Travel, steps: &mut Vec<(SystemId, u64)>) -> usize {
        let mut looked_at = from.links.len();
        if travel.wormholes != Wormholes::None {
            looked_at += from.objects.len();
            for planet in self.visible(from) {
                let exits = match &planet.passage {
                    _ if planet.restricted && travel.wormholes != Wormholes::All => None,
                    Some(Passage::Named(wormhole)) => self.wormholes.get(wormhole),
                    Some(Passage::Surveyed(exits)) => Some(exits),
                    None => None,
                };
                steps.extend(exits.and_then(|exits| exits.get(&from.name)).map(|&exit| (exit, 0)));
            }
        }
        steps.extend(from.links.iter().map(|&link| (link, LINK_FUEL)));
        if travel.jump_drive && from.is_open() {
            let range = if from.jump_range > 0.0 { from.jump_range } else { JUMP_RANGE };
            let [x, y] = from.position();
            let east_of = |id: &SystemId| self.systems[id.0].position()[0] - x;
            let first = self.eastwards.partition_point(|id| east_of(id) < -range);
            // A jump to the system itself or along a link never gives a better label.
            for id in self.eastwards[first..].iter().take_while(|id| east_of(id) <= range) {
                let (dx, dy) = (east_of(id), self.systems[id.0].position()[1] - y);
                if (dx * dx + dy * dy).sqrt() <= range {
                    steps.push((*id, JUMP_FUEL));
                }
                looked_at += 1;
            }
        }
        looked_at
    }
}
