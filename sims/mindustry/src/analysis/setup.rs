//! Building a schematic in a world, and connecting it.

use super::connect::{Openings, connect, openings};
use super::run::Event;
use super::steward::Steward;
use super::warning::if_any;
use super::{
    AnalysisError, Bill, LeftOut, Plan, Powering, Rig, Thing, Warning, heat, left_out, power,
};
use crate::files::Schematic;
use crate::{Block, Budget, Item, Placement, Power, Rules, Settings, Tile, World};

/// The world is this many tiles wider and higher than the schematic.
const MARGINS: i32 = 7;
/// How long thorium waits for a reactor's coolant (power spec section 10).
const THORIUM_DELAY_SECONDS: f64 = 20.0;

/// A schematic in a world, with nothing connected.
struct Bare {
    world: World,
    /// In file order.
    buildings: Vec<Placement>,
    left_out: Vec<LeftOut>,
    power_voids: Vec<Tile>,
    bill: Bill,
}

impl Bare {
    fn new(schematic: &Schematic, plan: &Plan, budget: &mut Budget) -> Result<Self, AnalysisError> {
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
        let (mut buildings, power_voids) = paste(&mut world, schematic, budget)?;
        for &fitting in plan.fittings() {
            world
                .place(fitting)
                .map_err(|cause| AnalysisError::Building(fitting.block, fitting.at, cause))?;
            buildings.push(fitting);
        }
        budget.clone().spend(world.work_of(plan.ticks))?;

        let left_out = left_out::list(schematic, &world, Rig::CORNER);
        Ok(Self { world, buildings, left_out, power_voids, bill: Bill::of(schematic) })
    }
}

impl Rig {
    /// Where the plan still lets things in and out.
    pub(super) fn openings(
        schematic: &Schematic,
        plan: &Plan,
        budget: &mut Budget,
    ) -> Result<Openings, AnalysisError> {
        let Bare { mut world, buildings, left_out, .. } = Bare::new(schematic, plan, budget)?;
        openings(&mut world, &buildings, &left_out, plan, budget)
    }

    pub(super) fn connected(
        schematic: &Schematic,
        plan: &Plan,
        budget: &mut Budget,
    ) -> Result<Self, AnalysisError> {
        let Bare { mut world, buildings, left_out, power_voids, bill } =
            Bare::new(schematic, plan, budget)?;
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
            bill,
            steward: Steward::new(&world, &connections, plan)?,
            search: None,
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
