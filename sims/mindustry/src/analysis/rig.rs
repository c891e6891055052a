//! A connected schematic, and one measured run of it.

use super::activity::{Span, Watch};
use super::capacity::Capacities;
use super::connect::{Connections, connect};
use super::flows::{Tally, share_of};
use super::processors::{self, controllers};
use super::programmed::with_trials;
use super::thing::makes;
use super::warning::by_key;
use super::{AnalysisError, Flow, FlowKind, LeftOut, Plan, Thing, Throughput, Warning};
use crate::files::Schematic;
use crate::{Budget, Kind, OverBudget, Rules, Settings, Tile, World};

/// The world is this many tiles wider and higher than the schematic.
const MARGINS: i32 = 7;
/// The number of counts in a run's history. Quarters of the run must be among them.
const SAMPLES: u64 = 60;
/// A game client's frame time never exceeds 6 (spec section 9).
const SLOWEST_CLIENT_FPS: f64 = 10.0;

/// A schematic in a world, with its open ends connected, before the first tick.
///
/// The world is built as the recordings of players' schematics have it: 7 tiles wider and higher
/// than the schematic, with seed 1 and full power. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Rig {
    name: String,
    world: World,
    pub(super) ticks: u64,
    pub(super) fps: f64,
    connections: Connections,
    left_out: Vec<LeftOut>,
}

impl Rig {
    /// Where the schematic's own tile (0, 0) lies in the world.
    pub const CORNER: Tile = Tile::new(3, 3);

    /// Builds and connects the schematic, under the rules by which it was read.
    pub fn new(
        schematic: &Schematic,
        plan: &Plan,
        budget: &mut Budget,
    ) -> Result<Self, AnalysisError> {
        with_trials(plan, budget, |plan, budget| Self::connected(schematic, plan, budget))
    }

    fn connected(
        schematic: &Schematic,
        plan: &Plan,
        budget: &mut Budget,
    ) -> Result<Self, AnalysisError> {
        plan.check()?;
        let [width, height] = [schematic.width(), schematic.height()].map(i32::from);
        let mut settings = Settings::new(schematic.rules(), width + MARGINS, height + MARGINS);
        settings.delta = (60.0 / plan.fps) as f32;
        settings.engine = plan.engine;
        settings.logic =
            (plan.processors && schematic.rules() != Rules::V7).then_some(plan.logic_seed);
        let mut world = World::new(settings).expect("the size and frame rate are within limits");

        let in_world = |tile: Tile| tile.offset(Self::CORNER.x, Self::CORNER.y);
        let schematic = &schematic.clone().read_with(world.table());
        let mut buildings = schematic.buildings().to_vec();
        for (building, (_, long)) in buildings.iter_mut().zip(schematic.steps()) {
            building.at = in_world(building.at);
            (world.place_long(*building, long))
                .map_err(|cause| AnalysisError::Building(building.block, building.at, cause))?;
            budget.spend(world.collect_edit_work())?;
        }
        budget.clone().spend(world.work_of(plan.ticks))?;
        let connections = connect(&mut world, &buildings, plan, budget)?;
        let left_out = (schematic.left_out())
            .map(|(block, at)| LeftOut { at: in_world(at), block: shortened(block) })
            .collect();
        let name = schematic.name().to_owned();
        Ok(Self { name, world, ticks: plan.ticks, fps: plan.fps, connections, left_out })
    }

    /// The world, to clone and run in ways of your own.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub(super) fn tally(&self) -> Tally {
        Tally::new(&self.world, self.connections.products.keys().copied())
    }

    /// Runs a copy of the world, with neighbours in the order of the recordings.
    pub fn measure(&self, budget: &mut Budget) -> Result<Throughput, OverBudget> {
        // The run is paid for in parts, and must not be refused only after most of them.
        budget.clone().spend(self.world.work_of(self.ticks))?;
        let (mut world, mut tally, mut watches) = (self.world.clone(), self.tally(), Vec::new());
        let half = self.ticks / 2;
        for tick in (0..=SAMPLES).map(|sample| share_of(self.ticks, sample, SAMPLES)) {
            if tick > tally.last_tick() {
                world.advance_within(tick - tally.last_tick(), budget)?;
                tally.take(&world, tick);
            }
            if tick == half {
                watches = world.buildings().map(|building| Watch::start(&building)).collect();
            } else if tick > half {
                watches.iter_mut().zip(world.buildings()).for_each(|(watch, it)| watch.look(&it));
            }
        }

        let flows = tally.flows(self.fps);
        let mut warnings = self.warnings(&tally, &flows);
        warnings.extend(processors::warnings(&world, true));
        let ticks = (self.ticks - half) as f64;
        let span = Span { ticks, seconds: ticks / self.fps };
        let mut capacities = Capacities::new(world.rules(), self.fps);
        let (mut buildings, mut crafters) = (Vec::new(), Vec::new());
        for (watch, building) in watches.iter().zip(world.buildings()) {
            let capacity = capacities.of(&building, watch.boost(), budget)?;
            let mut traffic = watch.traffic(&building, span, capacity);
            if traffic.holds.is_empty() && traffic.per_second > 0.0 {
                let reaching = self.connections.reaching.get(&traffic.at);
                traffic.holds = reaching.cloned().unwrap_or_default();
            }
            buildings.push(traffic);
            crafters.extend(watch.crafter(&building, span, world.table()));
            let is_product = |thing| self.connections.products.contains_key(&thing);
            warnings.extend(watch.storage_warnings(&building, is_product));
        }

        let (products, inputs): (Vec<Flow>, _) =
            flows.into_iter().partition(|flow| flow.kind == FlowKind::Delivered);
        let arrived = products.iter().filter(|flow| flow.total > 0.0);
        Ok(Throughput {
            name: self.name.clone(),
            rules: world.rules(),
            ticks: self.ticks,
            fps: self.fps,
            seconds: self.seconds(),
            settled_after_tick: half,
            delivered: arrived.map(|flow| (flow.thing, flow.total)).collect(),
            inputs,
            products,
            crafters,
            processors: controllers(&world),
            added: self.connections.added.clone(),
            grounds: self.connections.grounds.clone(),
            left_out: self.left_out.clone(),
            buildings,
            history_ticks: tally.ticks,
            warnings,
        })
    }

    fn seconds(&self) -> f64 {
        self.ticks as f64 / self.fps
    }

    fn made_by(&self, kind: Kind) -> Vec<Thing> {
        let makers = self.world.buildings().filter(|building| building.kind() == kind);
        makers.flat_map(|maker| makes(maker.stats(), maker.config(), self.world.table())).collect()
    }

    pub(crate) fn left_out_warnings(&self) -> Vec<Warning> {
        let left_out = self.left_out.iter().map(|building| (building.block.clone(), building.at));
        by_key(left_out, Warning::LeftOut)
    }

    fn warnings(&self, tally: &Tally, flows: &[Flow]) -> Vec<Warning> {
        let mut warnings = self.left_out_warnings();
        warnings.extend(self.connections.warnings.iter().cloned());

        let separated = self.made_by(Kind::Separator);
        let crafted = [self.made_by(Kind::Crafter), separated.clone()].concat();
        let delivered = || flows.iter().filter(|flow| flow.kind == FlowKind::Delivered);
        if crafted.is_empty() && delivered().next().is_none() {
            warnings.push(Warning::NoCrafter);
        }
        for &Flow { thing, total, .. } in delivered() {
            if total == 0.0 && self.connections.products.get(&thing) == Some(&true) {
                warnings.push(Warning::NeverDelivered(thing));
            } else if !crafted.is_empty() && !crafted.contains(&thing) {
                warnings.push(Warning::PassesThrough(thing));
            }
        }
        if self.seconds() < 60.0 {
            warnings.push(Warning::ShortRun);
        } else {
            let doubt = |flow: &Flow| tally.doubt(flow, separated.contains(&flow.thing), self.fps);
            warnings.extend(flows.iter().filter_map(doubt));
        }
        if self.fps < SLOWEST_CLIENT_FPS {
            warnings.push(Warning::SlowFrames);
        }
        warnings
    }
}

/// A block's name is repeated for each of its buildings, and a file may make it 64 KiB long.
fn shortened(name: &str) -> String {
    const LONGEST: usize = 100;
    let kept = &name[..name.floor_char_boundary(LONGEST)];
    if kept.len() < name.len() { format!("{kept}...") } else { name.to_owned() }
}
