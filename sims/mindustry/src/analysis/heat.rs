//! Heat in a measurement: supplying it, and accounting for it.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::thing::{makes, needs};
use super::warning::if_any;
use super::{AnalysisError, Crafter, Hindrance, Plan, Reason, Thing, Traffic, Warning};
use crate::{Block, Building, Direction, Kind, Meter, Tile, World};

/// How long start-up heat lasts, unless that is more than a quarter of the run.
const START_UP_SECONDS: f64 = 30.0;

/// The heat of a building that needs some, once settled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Heat {
    /// The mean that it gets. More than it wants is of no use.
    pub gets: f64,
    /// What it needs for full speed.
    pub wants: f64,
    /// The share of its time that the lack of heat costs it.
    pub cold: f64,
}

/// Heat that a building is given from outside the schematic.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OutsideHeat {
    /// The building's origin.
    pub at: Tile,
    /// The building.
    pub block: Block,
    /// How much.
    pub heat: f32,
    /// Given; an open end, for a conductor that nothing faces; or a guess.
    pub reason: Reason,
    /// The tick after which it ends, if it only starts a crafter that feeds its own heaters.
    pub until_tick: Option<u64>,
}

/// Heat that passes between two neighbours, once settled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct HeatFlow {
    /// The origin of the heater, conductor or reactor.
    pub from: Tile,
    /// The origin of the building that it faces.
    pub to: Tile,
    /// The mean heat.
    pub heat: f64,
}

impl Heat {
    /// Whether more heat would help a building that works for this share of the time: it does all
    /// that its present heat allows.
    pub(super) fn is_the_limit(self, working: f64) -> bool {
        self.cold >= (1.0 - working) / 2.0 && working >= 0.95 * (1.0 - self.cold)
    }

    /// The account of a building whose meter read `then` this many ticks ago.
    pub(super) fn of(end: &Building<'_>, then: &Meter, ticks: f64) -> Option<Self> {
        let (now, wants) = (end.meter(), f64::from(end.stats().heat_need));
        (wants > 0.0).then(|| Self {
            gets: (now.heat - then.heat) / ticks,
            wants,
            cold: (now.lacking_heat - then.lacking_heat) / ticks,
        })
    }
}

/// The neighbours that read a building's heat, each with the share of it that they read.
fn readers<'a>(world: &'a World, giver: Building<'a>) -> impl Iterator<Item = (Building<'a>, f32)> {
    let (stats, footprint) = (giver.stats(), giver.footprint());
    let is_faced =
        move |side: &Direction| stats.shows_heat() && stats.faces(side.minus(giver.rot()));
    let tiles = Direction::ALL.into_iter().filter(is_faced).flat_map(move |it| footprint.side(it));
    let mut edges = BTreeMap::<Tile, i32>::new();
    for reader in tiles.filter_map(|tile| world.building(tile)) {
        *edges.entry(reader.at()).or_default() += 1;
    }
    edges.into_iter().filter_map(move |(at, edges)| {
        let reader = world.building(at).filter(|reader| reader.stats().gathers_heat())?;
        Some((reader, stats.heat_across(1.0, edges)))
    })
}

/// The buildings that need heat and get some of this one's, each with its share. Of two ways to a
/// conductor, the shorter counts.
fn users_after<'a>(world: &'a World, start: Building<'a>) -> Vec<(Building<'a>, f32)> {
    let (mut reached, mut seen) = (vec![(start, 1.0)], BTreeSet::from([start.at()]));
    let mut done = 0;
    while let Some(&(giver, share)) = reached.get(done) {
        done += 1;
        let new = readers(world, giver).filter(|(reader, _)| seen.insert(reader.at()));
        reached.extend(new.map(|(reader, part)| (reader, share * part)));
    }
    reached.retain(|(building, _)| building.stats().heat_need > 0.0);
    reached.shrink_to_fit();
    reached
}

/// The least heat that brings every user after these buildings to its need, shared evenly among
/// those of them that lead to it.
fn enough(world: &World, entrances: &[Building<'_>]) -> Vec<f32> {
    /// After a dozen routers, no heat that a player can bring is enough.
    const MOST: f32 = 100_000.0;
    let users: Vec<_> = entrances.iter().map(|&start| users_after(world, start)).collect();
    let mut ways_in = BTreeMap::<Tile, f32>::new();
    users.iter().flatten().for_each(|(user, _)| *ways_in.entry(user.at()).or_default() += 1.0);
    let wanted = |&(user, share): &(Building<'_>, f32)| {
        // Rounding on the way must not leave it just short.
        let exact = user.stats().heat_need / ways_in[&user.at()] / share;
        if share == 1.0 { exact.ceil() } else { exact.floor() + 1.0 }
    };
    users.iter().map(|users| users.iter().map(wanted).fold(0.0, f32::max).min(MOST)).collect()
}

/// The crafters that make what one of their own heaters needs, so that neither can start alone.
fn feeding_their_heaters(world: &World) -> Vec<Building<'_>> {
    let made_by = |crafter: &Building<'_>| makes(crafter.stats(), crafter.config(), world.table());
    let hot_crafters = world.buildings().filter(|it| it.kind() == Kind::HeatCrafter);
    let made: BTreeSet<Thing> = hot_crafters.flat_map(|crafter| made_by(&crafter)).collect();
    let mut found = BTreeMap::new();
    for heater in world.buildings().filter(|it| it.stats().shows_heat()) {
        let wanted = needs(heater.stats(), heater.config()).find(|need| made.contains(need));
        if let Some(wanted) = wanted {
            let users = users_after(world, heater).into_iter().map(|(user, _)| user);
            let feeders = users.filter(|user| made_by(user).contains(&wanted));
            found.extend(feeders.map(|user| (user.at(), user)));
        }
    }
    found.into_values().collect()
}

/// The building that heat given at a tile is for: the one there, or the only one beside it.
fn receiver(world: &World, tile: Tile) -> Result<Building<'_>, AnalysisError> {
    let gathers = |building: &Building<'_>| building.stats().gathers_heat();
    if let Some(building) = world.building(tile) {
        return Some(building).filter(gathers).ok_or(AnalysisError::NoHeatUser(tile));
    }
    let beside = Direction::ALL.into_iter().filter_map(|side| world.building(tile.step(side)));
    match beside.filter(gathers).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        _ => Err(AnalysisError::NoHeatUser(tile)),
    }
}

/// The heat that the plan gives, and then that for the open ends if it asks for those.
pub(super) fn choose(world: &World, plan: &Plan) -> Result<Vec<OutsideHeat>, AnalysisError> {
    let supply = |building: Building<'_>, heat, reason| OutsideHeat {
        at: building.at(),
        block: building.block(),
        heat,
        reason,
        until_tick: None,
    };
    let start_up = |building: Building<'_>, reason| OutsideHeat {
        until_tick: Some((plan.ticks / 4).min((START_UP_SECONDS * plan.fps) as u64)),
        ..supply(building, enough(world, &[building])[0], reason)
    };
    let (mut supplies, mut served) = (Vec::new(), BTreeSet::new());
    for &(tile, heat) in &plan.heat {
        let building = receiver(world, tile)?;
        if !served.insert(building.at()) {
            return Err(AnalysisError::GivenTwice(tile));
        }
        let heat = heat.unwrap_or_else(|| enough(world, &[building])[0]);
        supplies.push(supply(building, heat, Reason::Given));
    }
    for &tile in &plan.start_up_heat {
        let building = receiver(world, tile)?;
        if !served.insert(building.at()) {
            return Err(AnalysisError::GivenTwice(tile));
        }
        supplies.push(start_up(building, Reason::Given));
    }
    if plan.heats_all {
        let users = world.buildings().filter(|it| it.stats().heat_need > 0.0);
        let users = users.filter(|user| !served.contains(&user.at()));
        supplies.extend(users.map(|user| supply(user, user.stats().heat_need, Reason::Given)));
    } else if plan.heats_open_ends && !plan.only_given {
        let stuck = feeding_their_heaters(world).into_iter().filter(|it| served.insert(it.at()));
        supplies.extend(stuck.map(|crafter| start_up(crafter, Reason::Guess)));
        let faced = world.buildings().flat_map(|giver| readers(world, giver));
        served.extend(faced.map(|(reader, _)| reader.at()));
        let is_open = |it: &Building<'_>| it.stats().gathers_heat() && !served.contains(&it.at());
        let open: Vec<_> = world.buildings().filter(is_open).collect();
        for (&building, heat) in open.iter().zip(enough(world, &open)) {
            let is_conductor = building.stats().heat_need == 0.0;
            let reason = if is_conductor { Reason::OpenEnd } else { Reason::Guess };
            supplies.extend((heat > 0.0).then(|| supply(building, heat, reason)));
        }
    }
    Ok(supplies)
}

pub(super) fn supply(world: &mut World, supplies: &[OutsideHeat]) -> Result<(), AnalysisError> {
    supplies.iter().try_for_each(|&OutsideHeat { at, block, heat, .. }| {
        world.supply_heat(at, heat).map_err(|cause| AnalysisError::Heat(block, at, cause))
    })
}

/// Takes the start-up heat away.
pub(super) fn end_start_up(world: &mut World, supplies: &[OutsideHeat]) {
    for supply in supplies.iter().filter(|supply| supply.until_tick.is_some()) {
        world.supply_heat(supply.at, 0.0).expect("it had a supply");
    }
}

/// What each building reads from each neighbour. `buildings` are sorted by origin.
pub(super) fn flows(world: &World, buildings: &[Traffic]) -> Vec<HeatFlow> {
    let mean = |at: Tile| {
        let index = buildings.binary_search_by_key(&at, |building| building.at).ok();
        index.and_then(|index| buildings[index].heat).unwrap_or_default()
    };
    let mut flows = Vec::new();
    for giver in world.buildings().filter(|building| building.stats().shows_heat()) {
        for (reader, share) in readers(world, giver) {
            // A conductor refuses heat that has been through it.
            let heat = (mean(giver.at()) * f64::from(share)).min(mean(reader.at()));
            flows.push(HeatFlow { from: giver.at(), to: reader.at(), heat });
        }
    }
    flows
}

/// The heat that was guessed or is not established, and the buildings that get none at all.
pub(super) fn warnings(
    world: &World,
    supplies: &[OutsideHeat],
    crafters: &[Crafter],
) -> Vec<Warning> {
    let reactors = world.buildings().filter(|building| world.may_heat_with_thorium(building));
    let guessed =
        supplies.iter().filter(|it| it.reason == Reason::Guess && it.until_tick.is_none());
    let unheated = crafters.iter().filter(|crafter| {
        crafter.hindrance == Some(Hindrance::Cold) && crafter.heat.is_some_and(|it| it.gets == 0.0)
    });
    let warnings = [
        if_any(reactors.map(|reactor| reactor.at()), Warning::ThoriumHeat),
        if_any(guessed.map(|supply| supply.at), Warning::GuessedHeat),
        if_any(unheated.map(|crafter| crafter.at), Warning::NoHeat),
    ];
    warnings.into_iter().flatten().collect()
}
