//! How well a feeding did in a trial.

use std::collections::{BTreeMap, BTreeSet};

use super::feeding::Feeding;
use crate::analysis::chain::last_machines;
use crate::analysis::connect::{Need, Openings, Product};
use crate::analysis::glimpse::Glimpse;
use crate::analysis::nominal::made_per_second;
use crate::analysis::{Crafter, Thing};
use crate::{Block, Kind, Tile, World};

/// Last machines that work this much of the time leave nothing to search for.
const ENOUGH: f64 = 0.985;
/// A machine lacks an input for so long whenever it has just used it.
const SLIGHT: f64 = 0.03;
/// Machines that work less may be locked up by an input, while they lack none from outside.
const STALLED: f64 = 0.05;

#[derive(Clone, Debug)]
pub(super) struct Outcome {
    /// About 1 for last machines at their nominal rate, less the cost of the openings.
    pub score: f64,
    /// The share of time in which the last machines worked.
    pub working: f64,
    /// For each of the needs, the share of time in which it was lacking.
    pub lack: Vec<f64>,
    /// For each of the products, the share of time in which it was not taken away.
    pub blocked: Vec<f64>,
    /// Whether something that is meant for use inside went to an outlet.
    pub spills: bool,
    /// Whether every product that has a way out left by it.
    pub delivers: bool,
    /// Whether all that comes from outside arrives, and all that goes there leaves.
    pub is_served: bool,
}

impl Outcome {
    pub(super) fn of(
        glimpse: &Glimpse,
        world: &World,
        openings: &Openings,
        feeding: &Feeding,
    ) -> Self {
        let crafters: BTreeMap<Tile, &Crafter> =
            glimpse.crafters.iter().map(|it| (it.at, it)).collect();
        let last = last_machines(world);
        let of_last = || glimpse.crafters.iter().filter(|crafter| last.contains(&crafter.at));
        let working = mean_by_block(of_last().map(|it| (it.block, it.working))).unwrap_or(1.0);
        let pace = mean_by_block(of_last().map(|it| (it.block, pace(it, world)))).unwrap_or(1.0);
        let others = glimpse.crafters.iter().filter(|crafter| !last.contains(&crafter.at));
        let others = mean_by_block(
            others.map(|it| (it.block, 1.0 - it.starved.values().copied().fold(0.0, f64::max))),
        );

        let can_leave = |index: &usize| openings.exits.iter().any(|it| it.products.contains(index));
        let products =
            (0..openings.products.len()).filter(can_leave).map(|it| &openings.products[it]);
        let wanted: BTreeSet<Thing> =
            products.filter(|it| it.wants_exit).map(|it| it.thing).collect();
        let missing = wanted.iter().filter(|thing| !glimpse.delivered.contains_key(thing)).count();
        let spills =
            feeding.inlets(openings).any(|inlet| glimpse.delivered.contains_key(&inlet.thing));
        let steals = feeding.exits(openings).any(|exit| exit.steals);

        let mut score = pace * (1.0 - 0.3 * missing as f64 / wanted.len().max(1) as f64);
        score += 0.03 * others.unwrap_or(0.0) - feeding.cost(openings);
        score -= if spills { 0.012 } else { 0.0 } + if glimpse.exploded { 1.0 } else { 0.0 };
        let is_served = |index: usize| feeding.inlets(openings).any(|it| it.needs.contains(&index));
        // Of two feedings that make as much, the more complete shows the design's own limit.
        let needed = || (0..openings.needs.len()).filter(|&index| !openings.needs[index].is_boost);
        let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
        let stalled = of_last().filter(|crafter| crafter.working < STALLED).count();
        score -=
            0.05 * share(needed().filter(|&index| !is_served(index)).count(), needed().count());
        let is_shut_in = |&index: &usize| {
            openings.products[index].wants_exit
                && !feeding.exits(openings).any(|it| it.products.contains(&index))
        };
        let products = openings.products.len();
        score -= 0.02 * share((0..products).filter(is_shut_in).count(), products);
        score -= 0.05 * share(stalled, last.len());
        let lack = |(index, need): (usize, &Need)| match crafters.get(&need.at) {
            _ if need.is_boost => {
                if is_served(index) {
                    0.0
                } else {
                    0.3
                }
            }
            _ if glimpse.exploded => 0.5,
            Some(crafter) => lack_of(crafter, need),
            None => {
                if is_served(index) {
                    0.0
                } else {
                    1.0
                }
            }
        };
        let blocked = |product: &Product| {
            let is_missing = product.wants_exit && !glimpse.delivered.contains_key(&product.thing);
            let blocked = crafters.get(&product.maker).map_or(0.0, |crafter| crafter.blocked);
            blocked.max(if is_missing { 0.3 } else { 0.0 })
        };
        let lack: Vec<f64> = openings.needs.iter().enumerate().map(lack).collect();
        let blocked: Vec<f64> = openings.products.iter().map(blocked).collect();
        let lacks =
            lack.iter().zip(&openings.needs).any(|(&it, need)| it > SLIGHT && !need.is_boost);
        let backs_up =
            blocked.iter().zip(&openings.products).any(|(&it, of)| it > SLIGHT && of.wants_exit);
        Self {
            score,
            working: if glimpse.exploded { 0.0 } else { working },
            lack,
            blocked,
            spills: spills || steals,
            delivers: missing == 0,
            is_served: !lacks && !backs_up && !steals && stalled == 0,
        }
    }

    /// The outcome of a feeding that cannot be built.
    pub(super) fn failed(openings: &Openings) -> Self {
        Self {
            score: f64::NEG_INFINITY,
            working: 0.0,
            lack: vec![0.0; openings.needs.len()],
            blocked: vec![0.0; openings.products.len()],
            spills: false,
            delivers: false,
            is_served: false,
        }
    }

    pub(super) fn is_enough(&self) -> bool {
        self.working >= ENOUGH && self.delivers
    }
}

fn lack_of(crafter: &Crafter, need: &Need) -> f64 {
    need.things.iter().filter_map(|thing| crafter.starved.get(thing)).copied().fold(0.0, f64::max)
}

/// Its output as a share of what it makes without boosts.
fn pace(crafter: &Crafter, world: &World) -> f64 {
    let drill =
        world.building(crafter.at).filter(|it| matches!(it.kind(), Kind::Drill | Kind::BurstDrill));
    let nominal = drill.and_then(|drill| {
        let ore = crate::analysis::chain::made_by(world, &drill).pop()?;
        made_per_second(&drill, ore, world.table())
    });
    nominal.map_or(crafter.working * crafter.boost, |nominal| crafter.made_per_second / nominal)
}

/// One press beside twenty smelters is a product of its own, so each block counts by the root of
/// its number.
fn mean_by_block(values: impl Iterator<Item = (Block, f64)>) -> Option<f64> {
    let mut sums = BTreeMap::<Block, (f64, f64)>::new();
    for (block, value) in values {
        let (sum, count) = sums.entry(block).or_default();
        *sum += value;
        *count += 1.0;
    }
    let weights: f64 = sums.values().map(|(_, count)| count.sqrt()).sum();
    (weights > 0.0)
        .then(|| sums.values().map(|(sum, count)| sum / count.sqrt()).sum::<f64>() / weights)
}
