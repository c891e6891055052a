//! What the rest of a base does while the factory runs: it empties stores, brings boosts, and has
//! only so much to give.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::connect::Connections;
use super::thing::boosts;
use super::{AnalysisError, Limited, Plan, Reason, Thing};
use crate::{Block, Budget, Config, Item, Kind, OverBudget, Tile, World};

/// A container holds what the fastest belt brings in seven seconds.
const SECONDS_BETWEEN_DRAINS: f64 = 4.0;
/// A drill's tank lasts longer, even under a dome.
const SECONDS_BETWEEN_BOOSTS: f64 = 0.5;
/// A source that was held up may catch up on this many seconds.
const MOST_CREDIT_SECONDS: f64 = 1.0;

/// Storage from which an item is taken away, as if it were the core.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Drain {
    /// The building's origin.
    pub at: Tile,
    /// The building.
    pub block: Block,
    /// What is taken from it.
    pub item: Item,
    /// How much has arrived.
    pub total: u64,
    /// Why it is there.
    pub reason: Reason,
}

/// A source that is set to nothing whenever it is ahead of its rate.
#[derive(Clone, Debug)]
struct Ration {
    at: Tile,
    thing: Thing,
    per_second: f64,
    /// What it may have given so far.
    allowed: f64,
    is_open: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Steward {
    /// Each with what has been taken from it.
    drains: Vec<Drain>,
    rations: Vec<Ration>,
    boosted: Vec<(Tile, Thing)>,
    fps: f64,
}

impl Steward {
    pub(super) fn new(
        world: &World,
        connections: &Connections,
        plan: &Plan,
    ) -> Result<Self, AnalysisError> {
        let mut drains = Vec::<Drain>::new();
        for &(tile, item) in &plan.drains {
            let storage =
                world.building(tile).filter(|it| it.kind() == Kind::Storage && !it.shares_cores());
            let storage = storage.ok_or(AnalysisError::NoStorage(tile))?;
            let (at, block) = (storage.at(), storage.block());
            let is_stocked = connections.stocks.iter().any(|it| (it.at, it.item) == (at, item));
            if is_stocked || drains.iter().any(|it| (it.at, it.item) == (at, item)) {
                return Err(AnalysisError::GivenTwice(tile));
            }
            drains.push(Drain { at, block, item, total: 0, reason: plan.reason_at(at) });
        }
        let boosted = if plan.boosted { boosted(world).collect() } else { Vec::new() };
        Ok(Self { drains, rations: rations(world, connections, plan)?, boosted, fps: plan.fps })
    }

    pub(super) fn drains(&self, world: &World) -> impl Iterator<Item = Drain> {
        self.drains
            .iter()
            .map(|drain| Drain { total: drain.total + drain.held(world) as u64, ..*drain })
    }

    pub(super) fn is_drained(&self, origin: Tile) -> bool {
        self.drains.iter().any(|drain| drain.at == origin)
    }

    pub(super) fn limit_at(&self, source: Tile) -> Option<f64> {
        self.rations.iter().find(|ration| ration.at == source).map(|ration| ration.per_second)
    }

    /// Runs the world from one tick to a later one.
    pub(super) fn advance(
        &mut self,
        world: &mut World,
        mut tick: u64,
        end: u64,
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        let every = |seconds: f64, duties: usize| match duties {
            0 => u64::MAX,
            _ => ((seconds * self.fps) as u64).max(1),
        };
        let draining = every(SECONDS_BETWEEN_DRAINS, self.drains.len());
        let boosting = every(SECONDS_BETWEEN_BOOSTS, self.boosted.len());
        let rationing = every(0.0, self.rations.len());
        while tick < end {
            if tick.is_multiple_of(draining) {
                self.drains.iter_mut().for_each(|drain| drain.empty(world));
            }
            if tick.is_multiple_of(boosting) {
                self.boosted.iter().for_each(|&(at, thing)| fill(world, at, thing));
            }
            self.rations.iter_mut().for_each(|ration| ration.open_or_close(world, self.fps));
            let waits = [draining, boosting, rationing].map(|period| period - tick % period);
            let step = waits.into_iter().fold(end - tick, u64::min);
            world.advance_within(step, budget)?;
            tick += step;
        }
        Ok(())
    }
}

/// Each machine that takes a boost, with that boost.
fn boosted(world: &World) -> impl Iterator<Item = (Tile, Thing)> {
    world.buildings().flat_map(|it| boosts(it.stats()).map(move |thing| (it.at(), thing)))
}

/// Such as `water for the drills`, if any machine takes a boost.
pub(super) fn boosts_in_words(world: &World) -> Option<String> {
    let words = |(at, thing): (Tile, Thing)| {
        let is_projector = world.building(at).is_some_and(|it| it.kind() == Kind::Overdrive);
        format!("{thing} for the {}", if is_projector { "projectors" } else { "drills" })
    };
    let all: BTreeSet<String> = boosted(world).map(words).collect();
    (!all.is_empty()).then(|| all.into_iter().collect::<Vec<_>>().join(" and "))
}

fn fill(world: &mut World, at: Tile, thing: Thing) {
    match thing {
        Thing::Item(item) => world.fill_with_item(at, item),
        Thing::Liquid(liquid) => world.fill_with_liquid(at, liquid),
    }
}

fn rations(
    world: &World,
    connections: &Connections,
    plan: &Plan,
) -> Result<Vec<Ration>, AnalysisError> {
    let own = world.buildings().filter_map(|it| match (it.kind(), it.config()) {
        (Kind::ItemSource, Config::Item(item)) => Some((it.at(), item.into())),
        (Kind::LiquidSource, Config::Liquid(liquid)) => Some((it.at(), liquid.into())),
        _ => None,
    });
    // One that waits for a reactor's coolant is not in the world yet.
    let added = connections.added.iter().filter_map(|it| Some((it.at, it.supplies?)));
    let sources: BTreeSet<(Tile, Thing)> = own.chain(added).collect();

    let mut rations = Vec::<Ration>::new();
    for &(limited, per_second) in &plan.limits {
        if !(0.0..=1e6).contains(&per_second) {
            return Err(AnalysisError::Rate(per_second));
        }
        let is_meant = |&&(at, thing): &&(Tile, Thing)| {
            limited == Limited::At(at) || limited == Limited::All(thing)
        };
        if !sources.iter().any(|source| is_meant(&source)) {
            return Err(AnalysisError::NoSource(limited));
        }
        for &(at, thing) in sources.iter().filter(is_meant) {
            rations.retain(|earlier| earlier.at != at);
            rations.push(Ration { at, thing, per_second, allowed: 0.0, is_open: true });
        }
    }
    Ok(rations)
}

impl Drain {
    fn held(&self, world: &World) -> i32 {
        let stacks = world.building(self.at).into_iter().flat_map(|storage| storage.items());
        stacks.filter(|stack| stack.0 == self.item).map(|stack| stack.1).sum()
    }

    fn empty(&mut self, world: &mut World) {
        let held = self.held(world);
        if held > 0 {
            self.total += world.take(self.at, self.item, held).expect("it is storage") as u64;
        }
    }
}

impl Ration {
    fn open_or_close(&mut self, world: &mut World, fps: f64) {
        let Some(meter) = world.building(self.at).map(|source| source.meter()) else { return };
        let given = meter.items_out as f64 + meter.liquid_out;
        let most_credit = (self.per_second * MOST_CREDIT_SECONDS).max(1.0);
        self.allowed = (self.allowed + self.per_second / fps).min(given + most_credit);
        let is_due = given < self.allowed;
        if is_due != self.is_open {
            self.is_open = is_due;
            let config = if is_due { self.thing.config() } else { Config::None };
            world.configure(self.at, config).expect("the source is of the thing's phase");
        }
    }
}
