//! The power that a schematic makes and uses, and whether it can live on its own.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;

use super::{AnalysisError, Plan, Powering};
use crate::{Building, Energy, Kind, Power, Tile, World};

/// Each consumer's outside supply, per tick (power spec section 10).
pub(super) const AMPLE_SUPPLY: f32 = 1000.0;

/// What generators made and consumers asked for. Power sources and outside supplies do not count.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PowerBalance {
    /// How long there was an outside supply.
    pub supply: Powering,
    /// The power made, once settled.
    pub made_per_second: f64,
    /// The power used, once settled. In a shortage it is what was asked for.
    pub used_per_second: f64,
    /// The difference, which is what authors quote for a plant.
    pub net_per_second: f64,
    /// The energy made in the whole run.
    pub made: f64,
    /// The energy used in the whole run.
    pub used: f64,
    /// How it did in the last quarter of the run, if that was without the outside supply.
    pub own: Option<OwnPower>,
}

/// How a schematic does on its own power.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OwnPower {
    /// Whether it keeps itself going.
    pub outcome: PowerOutcome,
    /// The share of their needs that the networks with a generator met, from 0 to 1.
    pub satisfaction: f64,
    /// If its batteries are running down: the seconds for which they would last after the run.
    pub battery_seconds: Option<f64>,
    /// The consumers on no network that has a generator.
    pub unconnected: Vec<Tile>,
}

/// Whether the networks with a generator keep themselves going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PowerOutcome {
    /// They make all that they need.
    KeepsGoing,
    /// They need more than they make, and batteries still cover that.
    OnBatteries,
    /// They run, with less than they need.
    Short,
    /// They have come to a stop, or never started.
    Stopped,
    /// There is no generator.
    NoGenerator,
}

/// Gives the outside supplies, and returns the consumers whose supply is the plan's to withdraw.
pub(super) fn supply(world: &mut World, plan: &Plan) -> Result<Vec<Tile>, AnalysisError> {
    if world.power() != Power::Networks {
        let asks = plan.power != Powering::Outside || !plan.supplies.is_empty();
        return if asks { Err(AnalysisError::NeedsV8("a power network")) } else { Ok(Vec::new()) };
    }
    let mut given = BTreeSet::new();
    for &(tile, per_second) in &plan.supplies {
        world
            .supply(tile, (per_second / 60.0) as f32)
            .map_err(|cause| AnalysisError::Supply(tile, cause))?;
        if !given.insert(world.building(tile).map(|building| building.at())) {
            return Err(AnalysisError::GivenTwice(tile));
        }
    }
    let consumers =
        world.buildings().filter(|it| it.power().is_some() && plan.power != Powering::Cold);
    let consumers: Vec<Tile> =
        consumers.map(|it| it.at()).filter(|&at| !given.contains(&Some(at))).collect();
    for &consumer in &consumers {
        world.supply(consumer, AMPLE_SUPPLY).expect("a consumer is wired");
    }
    Ok(consumers)
}

/// Fills the batteries. While empty ones charge, they keep a machine that has just got its inputs
/// from working for one tick.
pub(super) fn fill_batteries(world: &mut World) {
    let batteries =
        world.buildings().filter(|it| matches!(it.kind(), Kind::Battery | Kind::BeamNode));
    for battery in batteries.map(|it| it.at()).collect::<Vec<_>>() {
        world.set_charge(battery, 1.0).expect("it is a battery");
    }
}

/// The networks, watched from half time on.
pub(super) struct PowerWatch {
    at_half: Energy,
    looks: Vec<Look>,
}

/// The sums over the networks that have a generator, at one moment.
#[derive(Clone, Copy, Default)]
struct Look {
    made: f64,
    needed: f64,
    met: f64,
    stored: f64,
}

/// The origins of the members of the networks into which power can come, and their sums.
fn fed_networks(world: &World) -> (BTreeSet<Tile>, Look) {
    let diodes = world.buildings().filter(|it| it.kind() == Kind::Diode);
    let ahead = diodes.filter_map(|diode| world.building(diode.at().step(diode.rot())));
    let past_diodes: BTreeSet<Tile> = ahead.map(|it| it.at()).collect();
    let feeds = |it: Building<'_>| {
        it.stats().power_production.is_some()
            || it.supply().is_some_and(|supply| supply > 0.0)
            || past_diodes.contains(&it.at())
    };
    let (mut members, mut look) = (BTreeSet::new(), Look::default());
    for network in world.networks() {
        if network.members.iter().filter_map(|&at| world.building(at)).any(feeds) {
            let readings = network.readings;
            // A diode between two networks without batteries makes the reading no number.
            let own = network.members.iter().filter_map(|&at| world.building(at));
            let made: f64 =
                own.map(|it| power_made(&it) + 60.0 * f64::from(it.supply().unwrap_or(0.0))).sum();
            let (needed, stored) =
                (f64::from(readings.needed_per_second), f64::from(readings.stored));
            look.made += made;
            look.needed += needed;
            look.met += needed.min(made + 60.0 * stored);
            look.stored += stored;
            members.extend(network.members);
        }
    }
    (members, look)
}

/// The power that a building makes in a second, as it stands.
pub(super) fn power_made(building: &Building<'_>) -> f64 {
    let full = building.stats().power_production.filter(|_| building.is_enabled()).unwrap_or(0.0);
    60.0 * f64::from(full * building.output().unwrap_or(1.0) * building.scale())
}

impl PowerWatch {
    pub(super) fn start(world: &World) -> Self {
        Self { at_half: world.energy(), looks: Vec::new() }
    }

    /// To be called at even intervals, while there is no outside supply.
    pub(super) fn look(&mut self, world: &World) {
        self.looks.push(fed_networks(world).1);
    }

    /// `seconds` have passed since the start.
    pub(super) fn balance(&self, end: &World, seconds: f64, supply: Powering) -> PowerBalance {
        let energy = end.energy();
        let made_per_second = (energy.made - self.at_half.made) / seconds;
        let used_per_second = (energy.wanted - self.at_half.wanted) / seconds;
        PowerBalance {
            supply,
            made_per_second,
            used_per_second,
            net_per_second: made_per_second - used_per_second,
            made: energy.made,
            used: energy.wanted,
            own: self.own_power(end, seconds),
        }
    }

    fn own_power(&self, end: &World, seconds: f64) -> Option<OwnPower> {
        /// Batteries that lose less than this share of what is needed only even out.
        const LEAST_DRAIN: f64 = 0.005;

        let late = &self.looks[self.looks.len() / 2..];
        let (first, last) = (late.first()?, late.last()?);
        let mean = |of: fn(&Look) -> f64| late.iter().map(of).sum::<f64>() / late.len() as f64;
        let (made, needed) = (mean(|it| it.made), mean(|it| it.needed));
        let satisfaction = if needed > 0.0 { mean(|it| it.met) / needed } else { 1.0 };
        let late_seconds = seconds * (late.len() - 1).max(1) as f64 / self.looks.len() as f64;
        let drain = (first.stored - last.stored) / late_seconds;
        let is_draining = drain > LEAST_DRAIN * needed
            && first.stored < self.looks[0].stored
            && last.stored > 0.0;

        let fed = fed_networks(end).0;
        let outcome = if fed.is_empty() {
            PowerOutcome::NoGenerator
        } else if made <= 0.01 * needed && !is_draining {
            PowerOutcome::Stopped
        } else if satisfaction < 0.98 {
            PowerOutcome::Short
        } else if is_draining {
            PowerOutcome::OnBatteries
        } else {
            PowerOutcome::KeepsGoing
        };
        let consumers = end.buildings().filter(|it| it.power().is_some()).map(|it| it.at());
        Some(OwnPower {
            outcome,
            satisfaction,
            battery_seconds: is_draining.then(|| last.stored / drain),
            unconnected: consumers.filter(|at| !fed.contains(at)).collect(),
        })
    }
}
