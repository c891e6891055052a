//! A connected schematic, and one measured run of it.

use std::collections::BTreeMap;

use super::activity::{Span, Watch};
use super::capacity::Capacities;
use super::connect::{Connections, connect};
use super::flows::{Tally, share_of, voided};
use super::power::{self, PowerWatch};
use super::processors::{self, controllers};
use super::programmed::with_trials;
use super::run::Event;
use super::thing::makes;
use super::warning::{by_key, if_any};
use super::{
    AnalysisError, Crafter, Explosion, Flow, FlowKind, LeftOut, OutsideHeat, Phase, Plan, Powering,
    Thing, Throughput, Traffic, Warning, heat, left_out, units,
};
use crate::blocks::Trait;
use crate::files::Schematic;
use crate::{
    Block, Budget, Item, Kind, OverBudget, Placement, Power, Rules, Settings, Tile, World,
};

/// The world is this many tiles wider and higher than the schematic.
const MARGINS: i32 = 7;
/// The number of counts in a run's history. Quarters of the run must be among them.
const SAMPLES: u64 = 60;
/// How long thorium waits for a reactor's coolant (power spec section 10).
const THORIUM_DELAY_SECONDS: f64 = 20.0;
/// A game client's frame time never exceeds 6 (spec section 9).
const SLOWEST_CLIENT_FPS: f64 = 10.0;

/// A schematic in a world, with its open ends connected, before the first tick.
///
/// The world is built as the recordings of players' schematics have it: 7 tiles wider and higher
/// than the schematic, with seed 1 and an outside supply of power. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Rig {
    name: String,
    pub(super) world: World,
    plan: Plan,
    pub(super) ticks: u64,
    pub(super) fps: f64,
    pub(super) connections: Connections,
    /// The consumers that have the plan's outside supply.
    pub(super) supplied: Vec<Tile>,
    /// What happens after which tick, in order.
    pub(super) events: Vec<(u64, Event)>,
    left_out: Vec<LeftOut>,
    pub(super) outside_heat: Vec<OutsideHeat>,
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
        if schematic.rules() != Rules::V7 {
            settings.logic = plan.processors.then_some(plan.logic_seed);
            settings.power = Power::Networks;
        }
        let mut world = World::new(settings).expect("the size and frame rate are within limits");
        let schematic = &schematic.clone().read_with(world.table());
        let (buildings, power_voids) = paste(&mut world, schematic, budget)?;
        budget.clone().spend(world.work_of(plan.ticks))?;

        let left_out = left_out::list(schematic, &world, Self::CORNER);
        let outside_heat = heat::choose(&world, plan)?;
        heat::supply(&mut world, &outside_heat)?;
        let mut connections = connect(&mut world, &buildings, &left_out, plan, budget)?;
        connections.warnings.extend(if_any(power_voids.into_iter(), Warning::PowerVoids));
        let thorium = Thing::Item(Item::THORIUM);
        let has_reactor = buildings.iter().any(|it| it.block == Block::THORIUM_REACTOR);
        let delay = (plan.thorium_delay)
            .or(has_reactor.then(|| (THORIUM_DELAY_SECONDS * plan.fps).round() as u64))
            .filter(|&ticks| ticks > 0 && connections.brings(thorium));
        connections.build(&mut world, delay.map(|_| thorium));

        let mut supplied = power::supply(&mut world, plan)?;
        // A catcher stands for another part of the base, which has its own power.
        for catcher in &connections.catchers {
            supplied.retain(|&at| at != catcher.at);
            world.supply(catcher.at, power::AMPLE_SUPPLY).expect("a driver is wired");
        }
        // A schematic that needs no networks gives the same totals as it does with given power.
        let needs_networks = buildings.iter().any(|it| Rules::V8.table().get(it.block).is_none());
        if !needs_networks && plan.power == Powering::Outside {
            power::fill_batteries(&mut world);
        }
        let withdrawal =
            (plan.power == Powering::Own).then_some((plan.ticks / 2, Event::Withdrawal));
        let mut events: Vec<_> =
            delay.map(|tick| (tick, Event::Thorium)).into_iter().chain(withdrawal).collect();
        events.extend(outside_heat.iter().find_map(|it| Some((it.until_tick?, Event::StartedUp))));
        events.sort_unstable();

        Ok(Self {
            name: schematic.name().to_owned(),
            world,
            plan: plan.clone(),
            ticks: plan.ticks,
            fps: plan.fps,
            connections,
            supplied,
            events,
            left_out,
            outside_heat,
        })
    }

    /// The world before its first tick. A [`Run`](super::Run) also does to it what comes later.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// A plan that gives all that the rule chose, and leaves it nothing to add. It makes the same
    /// rig, and can be altered to try another feeding.
    pub fn as_plan(&self) -> Plan {
        let Connections { added, stocks, catchers, grounds, .. } = &self.connections;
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
        match whole.explosion {
            Some(explosion) if explosion.tick < self.ticks => {
                let until = self.measure_for(explosion.tick, budget)?;
                Ok(Throughput { explosion: Some(explosion), ..until })
            }
            _ => Ok(whole),
        }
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
                run.advance(tick - run.tick(), budget)?;
                tally.take(run.world(), tick);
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
        let has_networks = world.power() == Power::Networks;
        Ok(Throughput {
            name: self.name.clone(),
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
            warnings.extend(watch.storage_warnings(&building, is_product));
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

/// Builds a schematic that was read with the world's table. Returns its buildings in file order, and
/// the tiles of its power voids, which are taken out.
fn paste(
    world: &mut World,
    schematic: &Schematic,
    budget: &mut Budget,
) -> Result<(Vec<Placement>, Vec<Tile>), AnalysisError> {
    world.paste_with(schematic, Rig::CORNER, |world, building, outcome| {
        outcome.map_err(|cause| AnalysisError::Building(building.block, building.at, cause))?;
        budget.spend(world.collect_edit_work()).map_err(AnalysisError::from)
    })?;
    let (mut buildings, mut power_voids) = (Vec::new(), Vec::new());
    for mut building in schematic.buildings().iter().copied() {
        building.at = Rig::CORNER.offset(building.at.x, building.at.y);
        if building.block == Block::POWER_VOID {
            world.remove(building.at).expect("it was just built");
            budget.spend(world.collect_edit_work())?;
            power_voids.push(building.at);
        } else {
            buildings.push(building);
        }
    }
    Ok((buildings, power_voids))
}
