//! Counting what enters and leaves a factory.

use std::collections::BTreeMap;

use super::rock::mined;
use super::thing::{input_items, makes, stands_on_vents};
use super::{Flow, FlowKind, Run, Thing, Warning};
use crate::{Building, Item, Kind, Tile, World};

/// What a void or launch pad has counted.
pub(super) fn voided<'a>(void: &Building<'a>) -> impl Iterator<Item = (Thing, f64)> + use<'a> {
    let items = void.delivered_items().map(|(item, total)| (item.into(), total as f64));
    items.chain(void.delivered_liquids().map(|(liquid, total)| (liquid.into(), total)))
}

/// The running total of each flow, taken at chosen ticks.
pub(super) struct Tally {
    /// Each with its things in equal shares: a bore has one for each lane.
    inlets: Vec<(Tile, FlowKind, Vec<Thing>)>,
    voids: Vec<Tile>,
    core_gains: BTreeMap<Item, u64>,
    /// The most that moves at once: a stack, a bolt, a launch or what a unit is made of.
    batch: f64,
    pub ticks: Vec<u64>,
    totals: BTreeMap<(FlowKind, Thing), Vec<f64>>,
}

impl Tally {
    /// Starts at tick 0. The `products` have a flow even if none arrives.
    pub(super) fn new(world: &World, products: impl Iterator<Item = Thing>) -> Self {
        let inlet = |building: Building<'_>| {
            let kind = match building.kind() {
                Kind::ItemSource | Kind::LiquidSource => FlowKind::Supplied,
                Kind::Drill | Kind::Pump | Kind::Extractor => FlowKind::Extracted,
                Kind::BeamDrill | Kind::BurstDrill | Kind::Crusher => FlowKind::Extracted,
                _ if stands_on_vents(building.stats()) => FlowKind::Extracted,
                _ => return None,
            };
            let made = makes(building.stats(), building.config(), world.table());
            Some((building.at(), kind, [made, mined(world, &building)].concat()))
        };
        let batch = |building: Building<'_>| match building.kind() {
            Kind::MassDriver | Kind::LaunchPad => building.stats().item_capacity,
            _ => input_items(building.stats(), building.config())
                .iter()
                .map(|it| it.1)
                .max()
                .unwrap_or(0),
        };
        Self {
            inlets: world.buildings().filter_map(inlet).collect(),
            voids: world.deliverers().map(|void| void.at()).collect(),
            core_gains: BTreeMap::new(),
            batch: world.buildings().map(batch).fold(10, i32::max).into(),
            ticks: vec![0],
            totals: products.map(|thing| ((FlowKind::Delivered, thing), vec![0.0])).collect(),
        }
    }

    /// Also counts a source that is placed later.
    pub(super) fn expect_source(&mut self, at: Tile, thing: Thing) {
        self.inlets.push((at, FlowKind::Supplied, vec![thing]));
    }

    pub(super) fn last_tick(&self) -> u64 {
        self.ticks[self.ticks.len() - 1]
    }

    pub(super) fn take(&mut self, run: &Run) {
        let (world, now) = (run.world(), self.ticks.len());
        self.ticks.push(run.tick());
        self.totals.values_mut().for_each(|totals| totals.push(0.0));
        let mut count = |kind, thing, amount| {
            self.totals.entry((kind, thing)).or_insert_with(|| vec![0.0; now + 1])[now] += amount;
        };
        for &(at, kind, ref things) in &self.inlets {
            let meter = world.building(at).map(|inlet| inlet.meter()).unwrap_or_default();
            let handed_on = meter.items_out as f64 + meter.liquid_out;
            let total = if kind == FlowKind::Supplied { handed_on } else { meter.made };
            for same in things.chunk_by(|a, b| a == b) {
                count(kind, same[0], total * (same.len() as f64 / things.len() as f64));
            }
        }
        for void in self.voids.iter().filter_map(|&at| world.building(at)) {
            voided(&void).for_each(|(thing, total)| count(FlowKind::Delivered, thing, total));
        }
        for drain in run.drains().filter(|drain| drain.total > 0) {
            count(FlowKind::Delivered, drain.item.into(), drain.total as f64);
        }
        world
            .restocked()
            .for_each(|(item, total)| count(FlowKind::Stocked, item.into(), total as f64));
        for (item, total) in self.in_cores(world) {
            self.totals
                .entry((FlowKind::Delivered, item.into()))
                .or_insert_with(|| vec![0.0; now + 1])[now] += total as f64;
        }
    }

    /// The most that the cores have gained of each item so far. What is only passed through them
    /// is no output.
    fn in_cores(&mut self, world: &World) -> BTreeMap<Item, u64> {
        /// Less than this is on its way to an unloader.
        const IN_TRANSIT: u64 = 10;
        if let Some(cores) = world.cores() {
            for (item, received) in cores.received() {
                let (withdrawn, most) =
                    (cores.withdrawn(item), self.core_gains.get(&item).copied());
                let gain = received.saturating_sub(withdrawn);
                if withdrawn == 0 || gain > IN_TRANSIT {
                    self.core_gains.insert(item, gain.max(most.unwrap_or(0)));
                }
            }
        }
        self.core_gains.clone()
    }

    /// The index of the last count that was taken within this many quarters of the run.
    fn after_quarters(&self, quarters: u64) -> usize {
        let tick = share_of(self.last_tick(), quarters, 4);
        self.ticks.partition_point(|&taken| taken <= tick) - 1
    }

    fn seconds(&self, from: usize, to: usize, fps: f64) -> f64 {
        (self.ticks[to] - self.ticks[from]) as f64 / fps
    }

    /// Inputs first. A count must have been taken at half time.
    pub(super) fn flows(&self, fps: f64) -> Vec<Flow> {
        let (half, end) = (self.after_quarters(2), self.after_quarters(4));
        let flow = |(&(kind, thing), history): (&(FlowKind, Thing), &Vec<f64>)| Flow {
            thing,
            kind,
            total: history[end],
            per_second: history[end] / self.seconds(0, end, fps),
            settled_per_second: (history[end] - history[half]) / self.seconds(half, end, fps),
            history: history.clone(),
        };
        let mut flows: Vec<Flow> = self.totals.iter().map(flow).collect();
        flows.sort_by_key(|flow| flow.kind == FlowKind::Delivered);
        flows
    }

    /// Why the flow's settled rate is not one that lasts. Separators pick their results by
    /// chance, so those may stray further.
    pub(super) fn doubt(&self, flow: &Flow, is_by_chance: bool, fps: f64) -> Option<Warning> {
        const TOLERANCE: f64 = 0.05;

        let [half, later, end] = [2, 3, 4].map(|quarters| self.after_quarters(quarters));
        if flow.kind == FlowKind::Delivered && flow.total > 0.0 && flow.settled_per_second == 0.0 {
            let last = flow.history.partition_point(|&total| total < flow.total);
            return Some(Warning::Stopped(flow.thing, self.seconds(0, last, fps).ceil()));
        }
        let spans = [(half, later), (later, end)];
        let [third, fourth] = spans.map(|(from, to)| flow.history[to] - flow.history[from]);
        let chance = if is_by_chance { 3.0 * (third + fourth).sqrt() } else { 0.0 };
        let allowed = (TOLERANCE * third.max(fourth)).max(self.batch).max(chance);
        let rates =
            [third / self.seconds(half, later, fps), fourth / self.seconds(later, end, fps)];
        ((third - fourth).abs() > allowed)
            .then_some(Warning::Unsettled(flow.kind, flow.thing, rates))
    }
}

/// `parts` out of `whole` of a number of ticks, rounded down.
pub(super) fn share_of(ticks: u64, parts: u64, whole: u64) -> u64 {
    (u128::from(ticks) * u128::from(parts) / u128::from(whole)) as u64
}
