//! A connected schematic, and one measured run of it.

use std::collections::BTreeMap;

use super::activity::{Span, Watch};
use super::capacity::Capacities;
use super::connect::Connections;
use super::flows::{Tally, share_of, voided};
use super::power::PowerWatch;
use super::processors::{self, controllers};
use super::programmed::with_trials;
use super::run::Event;
use super::steward::Steward;
use super::thing::makes;
use super::warning::{by_key, if_any};
use super::{
    AnalysisError, Bill, Crafter, Drain, Explosion, Fitted, Flow, FlowKind, LeftOut, OutsideHeat,
    Phase, Plan, Powering, Reason, Search, Thing, Throughput, Traffic, Verdict, Warning, heat,
    units,
};
use crate::blocks::Trait;
use crate::files::Schematic;
use crate::{Block, Budget, Item, Kind, OverBudget, Power, Tile, World};

/// The number of counts in a run's history. Quarters of the run must be among them.
const SAMPLES: u64 = 60;
/// A game client's frame time never exceeds 6 (spec section 9).
const SLOWEST_CLIENT_FPS: f64 = 10.0;

/// A schematic in a world, with its open ends connected, before the first tick.
///
/// The world is built as the recordings of players' schematics have it: 7 tiles wider and higher
/// than the schematic, with seed 1 and an outside supply of power. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Rig {
    pub(super) name: String,
    pub(super) bill: Bill,
    pub(super) world: World,
    pub(super) plan: Plan,
    pub(super) ticks: u64,
    pub(super) fps: f64,
    pub(super) connections: Connections,
    /// The consumers that have the plan's outside supply.
    pub(super) supplied: Vec<Tile>,
    /// What happens after which tick, in order.
    pub(super) events: Vec<(u64, Event)>,
    pub(super) steward: Steward,
    pub(super) left_out: Vec<LeftOut>,
    pub(super) outside_heat: Vec<OutsideHeat>,
    pub(super) search: Option<Search>,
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

    /// The world before its first tick. A [`Run`](super::Run) also does to it what comes later.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The plan that it was built by, with what trials have added to that.
    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    /// A plan that gives all that the rule chose, and leaves it nothing to add. It makes the same
    /// rig, and can be altered to try another feeding.
    pub fn as_plan(&self) -> Plan {
        let Connections { added, stocks, catchers, grounds, walls, .. } = &self.connections;
        let guessed_walls =
            walls.iter().filter(|it| it.reason == Reason::Guess).map(|it| (it.at, it.rock, None));
        let is_added = |at: Tile| added.iter().any(|it| it.at == at);
        let own_sources = self.plan.sources.iter().copied().filter(|source| !is_added(source.0));
        let sources = added.iter().filter_map(|it| Some((it.at, it.supplies?)));
        let voids = added.iter().filter(|it| it.supplies.is_none()).map(|void| {
            (
                void.at,
                Some(if void.block == Block::ITEM_VOID { Phase::Item } else { Phase::Liquid }),
            )
        });
        let heat =
            |ends| self.outside_heat.iter().filter(move |it| it.until_tick.is_some() == ends);
        Plan {
            sources: own_sources.chain(sources).collect(),
            stocks: stocks.iter().map(|it| (it.at, it.item, Some(it.amount))).collect(),
            outlets: voids.chain(catchers.iter().map(|it| (it.from, None))).collect(),
            grounds: grounds.iter().map(|it| (it.at, it.ground, Some(it.tiles))).collect(),
            walls: self.plan.walls.iter().copied().chain(guessed_walls).collect(),
            heat: heat(false).map(|it| (it.at, Some(it.heat))).collect(),
            start_up_heat: heat(true).map(|it| it.at).collect(),
            heats_all: false,
            only_given: true,
            trial_ticks: 0,
            ..self.plan.clone()
        }
    }

    fn tick_of(&self, event: Event) -> Option<u64> {
        self.events.iter().find(|it| it.1 == event).map(|it| it.0)
    }

    pub(super) fn tally(&self) -> Tally {
        let mut tally = Tally::new(&self.world, self.connections.products.keys().copied());
        for added in self.connections.added.iter().filter(|it| self.world.building(it.at).is_none())
        {
            tally.expect_source(added.at, Item::THORIUM.into());
        }
        tally
    }

    /// Runs a copy of the world, with neighbours in the order of the recordings. If a reactor
    /// explodes, the figures are those of a run that ends there.
    pub fn measure(&self, budget: &mut Budget) -> Result<Throughput, OverBudget> {
        let whole = self.measure_for(self.ticks, budget)?;
        let run = match whole.explosion {
            Some(explosion) if explosion.tick < self.ticks => {
                let until = self.measure_for(explosion.tick, budget)?;
                Throughput { explosion: Some(explosion), ..until }
            }
            _ => whole,
        };
        Ok(Throughput { verdict: Verdict::of(self, &run), ..run })
    }

    fn measure_for(&self, ticks: u64, budget: &mut Budget) -> Result<Throughput, OverBudget> {
        // The run is paid for in parts, and must not be refused only after most of them.
        budget.clone().spend(self.world.work_of(ticks))?;
        let (mut run, mut tally, half) = (self.start(), self.tally(), ticks / 2);
        let (mut watches, mut units_at_half) = (BTreeMap::<Tile, Watch>::new(), BTreeMap::new());
        let mut networks = PowerWatch::start(run.world());
        let is_on_its_own = self.plan.power == Powering::Cold
            || self.tick_of(Event::Withdrawal).is_some_and(|tick| tick <= half);
        for tick in (0..=SAMPLES).map(|sample| share_of(ticks, sample, SAMPLES)) {
            if tick > run.tick() {
                let ahead = ticks - run.tick();
                run.world_mut().expect_ticks(ahead);
                run.advance(tick - run.tick(), budget)?;
                tally.take(&run);
            }
            let world = run.world();
            if tick == half {
                watches = world.buildings().map(|it| (it.at(), Watch::start(&it))).collect();
                units_at_half = world.units().collect();
                networks = PowerWatch::start(world);
            } else if tick > half {
                world.buildings().for_each(|it| watches.entry(it.at()).or_default().look(&it));
                if is_on_its_own {
                    networks.look(world);
                }
            }
        }

        let (world, flows) = (run.world(), tally.flows(self.fps));
        let (seconds, settled_ticks) = (ticks as f64 / self.fps, (ticks - half) as f64);
        let span = Span { ticks: settled_ticks, seconds: settled_ticks / self.fps };
        let explosion = Explosion::of(world, self.fps, &self.connections.warnings);
        let units = units::flows(world, &units_at_half, seconds, span.seconds);
        let mut warnings = self.left_out_warnings();
        warnings.extend(self.connections.warnings.iter().cloned());
        if explosion.is_none() {
            warnings.extend(self.idle_sources(world));
            warnings.extend(self.flow_warnings(&tally, &flows, seconds));
            warnings.extend(units::warnings(world, &units, span.seconds));
        }
        warnings.extend(processors::warnings(world, !is_on_its_own));
        let (buildings, crafters) = self.activity(world, &watches, span, &mut warnings, budget)?;
        warnings.extend(heat::warnings(world, &self.outside_heat, &crafters));

        let (products, inputs): (Vec<Flow>, _) =
            flows.into_iter().partition(|flow| flow.kind == FlowKind::Delivered);
        let mut delivered = BTreeMap::new();
        for (thing, total) in world.deliverers().flat_map(|it| voided(&it)) {
            *delivered.entry(thing).or_default() += total;
        }
        let is_notable = |drain: &Drain| drain.total > 0 || drain.reason == Reason::Given;
        let drains: Vec<Drain> = run.drains().filter(is_notable).collect();
        for drain in drains.iter().filter(|drain| drain.total > 0) {
            *delivered.entry(drain.item.into()).or_default() += drain.total as f64;
        }
        let fitted = self.plan.fittings().iter().map(|it| Fitted { at: it.at, block: it.block });
        let has_networks = world.power() == Power::Networks;
        Ok(Throughput {
            name: self.name.clone(),
            verdict: Verdict::default(),
            bill: self.bill.clone(),
            search: self.search.clone(),
            rules: world.rules(),
            ticks,
            fps: self.fps,
            seconds,
            settled_after_tick: half,
            explosion,
            delivered,
            core_received: world.cores().into_iter().flat_map(|cores| cores.received()).collect(),
            inputs,
            products,
            units,
            power: has_networks.then(|| networks.balance(world, span.seconds, self.plan.power)),
            crafters,
            processors: controllers(world),
            added: self.connections.added.clone(),
            stocks: self.connections.stocks.clone(),
            drains,
            fitted: fitted.collect(),
            catchers: self.connections.catchers.clone(),
            thorium_after_tick: self.tick_of(Event::Thorium),
            grounds: self.connections.grounds.clone(),
            walls: self.connections.walls.clone(),
            outside_heat: self.outside_heat.clone(),
            heat_flows: heat::flows(world, &buildings),
            left_out: self.left_out.clone(),
            buildings,
            history_ticks: tally.ticks,
            warnings,
        })
    }

    /// What passed through each building, and how those that work spent their time.
    fn activity(
        &self,
        end: &World,
        watches: &BTreeMap<Tile, Watch>,
        span: Span,
        warnings: &mut Vec<Warning>,
        budget: &mut Budget,
    ) -> Result<(Vec<Traffic>, Vec<Crafter>), OverBudget> {
        let mut capacities = Capacities::new(end.rules(), self.fps);
        let (mut buildings, mut crafters, mut hazards) = (Vec::new(), Vec::new(), Vec::new());
        for (watch, building) in watches.values().zip(end.buildings()) {
            let capacity = capacities.of(&building, watch.boost(), budget)?;
            let mut traffic = watch.traffic(&building, span, capacity);
            if traffic.holds.is_empty() && traffic.per_second > 0.0 {
                let reaching = self.connections.reaching.get(&traffic.at);
                traffic.holds = reaching.cloned().unwrap_or_default();
            }
            buildings.push(traffic);
            crafters.extend(watch.crafter(&building, span, end.table()));
            hazards.extend(watch.hazard(&building).map(|item| (item, building.at())));
            let is_product = |thing| self.connections.products.contains_key(&thing);
            if !self.steward.is_drained(building.at()) {
                warnings.extend(watch.storage_warnings(&building, is_product));
            }
        }
        warnings.extend(by_key(hazards.into_iter(), Warning::Hazard));
        Ok((buildings, crafters))
    }

    fn made_by(&self, kind: Kind) -> Vec<Thing> {
        let makers = self.world.buildings().filter(|building| building.kind() == kind);
        makers.flat_map(|maker| makes(maker.stats(), maker.config(), self.world.table())).collect()
    }

    pub(crate) fn left_out_warnings(&self) -> Vec<Warning> {
        let left_out = self.left_out.iter().map(|building| (building.block.clone(), building.at));
        by_key(left_out, Warning::LeftOut)
    }

    fn idle_sources(&self, end: &World) -> Option<Warning> {
        let is_idle = |at: &Tile| {
            let meter = end.building(*at).map(|source| source.meter());
            meter.is_some_and(|it| it.items_out == 0 && it.liquid_out == 0.0)
        };
        let given = self.plan.sources.iter().map(|source| source.0);
        if_any(
            given.filter(|&at| self.plan.reason_at(at) == Reason::Given).filter(is_idle),
            Warning::IdleSources,
        )
    }

    fn flow_warnings(&self, tally: &Tally, flows: &[Flow], seconds: f64) -> Vec<Warning> {
        let mut warnings = Vec::new();
        let separated = self.made_by(Kind::Separator);
        let crafters = [Kind::Crafter, Kind::Separator, Kind::Heater, Kind::HeatCrafter];
        let mut crafted = crafters.map(|kind| self.made_by(kind)).concat();
        crafted.extend(self.connections.products.keys());
        let delivered = || flows.iter().filter(|flow| flow.kind == FlowKind::Delivered);
        let is_plant = self
            .world
            .buildings()
            .any(|it| it.output().is_some() || it.kind().has(Trait::HoldsUnit));
        if crafted.is_empty() && !is_plant && delivered().next().is_none() {
            warnings.push(Warning::NoCrafter);
        }
        for &Flow { thing, total, .. } in delivered() {
            if total == 0.0 && self.connections.products.get(&thing) == Some(&true) {
                warnings.push(Warning::NeverDelivered(thing));
            } else if !crafted.is_empty() && !crafted.contains(&thing) {
                warnings.push(Warning::PassesThrough(thing));
            }
        }
        if seconds < 60.0 {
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
