//! The range of results over neighbour orders, in which the game does not repeat itself (spec
//! section 3).

use std::collections::BTreeMap;
use std::ops::Range;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use schemars::JsonSchema;
use serde::Serialize;

use super::report::amount_list;
use super::{Flow, FlowKind, Rig, Thing};
use crate::{Budget, OverBudget, Tile, World};

/// Copying, shuffling and counting a building cost about as much as this many of its ticks.
const SET_UP_TICKS: u64 = 200;

/// The lowest and highest figures of some runs that differ in their neighbour orders alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Spread {
    /// The number of runs.
    pub count: u64,
    /// In how many of them a reactor exploded. Their figures end there.
    pub explosions: u64,
    /// Inputs first.
    pub flows: Vec<FlowRange>,
}

/// The range of one [`Flow`]. Each pair is the lowest and the highest.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FlowRange {
    /// The item or liquid.
    #[serde(rename = "name")]
    pub thing: Thing,
    /// Where it is counted.
    pub kind: FlowKind,
    /// The amount in a whole run.
    #[serde(serialize_with = "amount_list")]
    pub total: [f64; 2],
    /// The rate once settled.
    pub settled_per_second: [f64; 2],
}

impl Spread {
    /// The spread of both sets of runs. Merging in any order gives the same result.
    #[must_use]
    pub fn merge(self, other: Self) -> Self {
        if self.count == 0 || other.count == 0 {
            return if self.count == 0 { other } else { self };
        }
        // A flow that one side lacks was 0 there.
        let mut sides = BTreeMap::<_, [[[f64; 2]; 2]; 2]>::new();
        for (side, spread) in [&self, &other].into_iter().enumerate() {
            for FlowRange { thing, kind, total, settled_per_second } in &spread.flows {
                let key = (*kind == FlowKind::Delivered, *kind, *thing);
                sides.entry(key).or_default()[side] = [*total, *settled_per_second];
            }
        }
        let flows = sides.into_iter().map(|((_, kind, thing), [ours, theirs])| {
            let [total, settled_per_second] = [0, 1].map(|figure| {
                let (ours, theirs) = (ours[figure], theirs[figure]);
                [ours[0].min(theirs[0]), ours[1].max(theirs[1])]
            });
            FlowRange { thing, kind, total, settled_per_second }
        });
        Self {
            count: self.count.saturating_add(other.count),
            explosions: self.explosions + other.explosions,
            flows: flows.collect(),
        }
    }

    fn of_one(flows: Vec<Flow>, exploded: bool) -> Self {
        let range = |Flow { thing, kind, total, settled_per_second: rate, .. }| FlowRange {
            thing,
            kind,
            total: [total; 2],
            settled_per_second: [rate; 2],
        };
        Self {
            count: 1,
            explosions: exploded.into(),
            flows: flows.into_iter().map(range).collect(),
        }
    }
}

impl Rig {
    /// The least work that [`spread`](Self::spread) takes for this many orders.
    pub fn work_of_orders(&self, count: u64) -> u64 {
        self.world().work_of(self.ticks.saturating_add(SET_UP_TICKS)).saturating_mul(count)
    }

    /// Runs the orders with these numbers. Order 0 is the one that [`measure`](Self::measure)
    /// runs; each other one shuffles every building's neighbours, by its number and `seed`.
    ///
    /// To use several threads, give each a part of the numbers and [merge](Spread::merge).
    pub fn spread(
        &self,
        orders: Range<u64>,
        seed: u64,
        budget: &mut Budget,
    ) -> Result<Spread, OverBudget> {
        budget.clone().spend(self.work_of_orders(orders.end.saturating_sub(orders.start)))?;
        let stream = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        let mut spread = Spread::default();
        for order in orders {
            budget.spend(self.world().work_of(SET_UP_TICKS))?;
            let (mut run, mut tally) = (self.start(), self.tally());
            if order > 0 {
                shuffle(run.world_mut(), Xoshiro256PlusPlus::seed_from_u64(stream ^ order));
            }
            for tick in [self.ticks / 2, self.ticks] {
                run.advance(tick - run.tick(), budget)?;
                tally.take(&run);
            }
            let exploded = run.world().exploded().is_some();
            spread = spread.merge(Spread::of_one(tally.flows(self.fps), exploded));
        }
        Ok(spread)
    }
}

fn shuffle(world: &mut World, mut rng: Xoshiro256PlusPlus) {
    let lists: Vec<(Tile, Vec<Tile>)> =
        world.buildings().map(|it| (it.at(), it.neighbours().collect())).collect();
    for (at, mut neighbours) in lists {
        neighbours.sort_by_cached_key(|_| rng.next_u64());
        world.set_neighbours(at, &neighbours).expect("a shuffle is a permutation");
    }
}
