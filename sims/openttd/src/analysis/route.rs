//! A feeder chain as a player describes it.

use std::collections::{BTreeMap, BTreeSet};

use super::error::MOST_LEGS;
use super::{AnalysisError, Game};
use crate::{Cargo, Money, RuleError, Speed, Ticks, Tile, Travel, Units, VehicleKind};

/// A station, and the tile of it where a vehicle stops.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The station's name. Places with the same name share a pile.
    pub station: String,
    /// The tile.
    pub tile: Tile,
}

impl Place {
    /// A tile of the named station.
    pub fn new(station: impl Into<String>, tile: Tile) -> Self {
        Self { station: station.into(), tile }
    }
}

/// How long a [`Leg`] takes, where whole days will not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Timing {
    /// So long.
    Ticks(Ticks),
    /// The least time between its two tiles at this speed.
    Speed(Speed),
}

/// One vehicle, which takes everything that waits at one station to another, in as many trips as
/// that needs. It transfers there if a later leg starts there, and otherwise delivers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// What the ledger calls the vehicle.
    pub name: String,
    /// How it travels.
    pub kind: VehicleKind,
    /// Where it loads.
    pub from: Place,
    /// Where it unloads.
    pub to: Place,
    /// The days from leaving `from` to reaching `to`. Loading and unloading come on top.
    pub days: u32,
    /// What replaces `days`.
    pub timing: Option<Timing>,
    /// The fresh units that appear at `from` before this leg: at most 65535.
    pub load: Units,
    /// Its parts. They all count as standing on the same tile.
    pub wagons: u16,
    /// The units in each part, or `None` for just enough to take everything in one trip.
    pub capacity: Option<u16>,
    /// The units that a part moves in a round, or `None` for that of the default vehicles.
    pub load_amount: Option<u16>,
    /// How far a train sticks out of both platforms, in sixteenths of a tile.
    pub overhang: u16,
    /// Whether everything that it delivers is subsidised.
    pub subsidised: bool,
    /// The time from one loading to the next, or `None` for both ways and both stops.
    pub round_trip: Option<Ticks>,
    /// What the vehicle costs to run for a year.
    pub running_cost: Money,
}

impl Leg {
    pub(crate) const MOST_DAYS: u32 = 100_000;
    pub(crate) const MOST_WAGONS: u16 = 255;

    /// A vehicle of one part that takes on what earlier legs have left.
    pub fn new(
        name: impl Into<String>,
        kind: VehicleKind,
        from: Place,
        to: Place,
        days: u32,
    ) -> Self {
        Self {
            name: name.into(),
            kind,
            from,
            to,
            days,
            timing: None,
            load: Units(0),
            wagons: 1,
            capacity: None,
            load_amount: None,
            overhang: 0,
            subsidised: false,
            round_trip: None,
            running_cost: Money::ZERO,
        }
    }

    /// The ticks from leaving to arriving.
    fn ticks(&self, travel: Travel) -> Result<u32, RuleError> {
        let from = self.from.tile;
        let to = self.to.tile;
        let dx = from.0.abs_diff(to.0).into();
        let dy = from.1.abs_diff(to.1).into();
        let (ticks, least_round_trip) = match self.timing {
            None => (Ticks::from_days(self.days), Ticks::from_days(self.days)),
            Some(Timing::Ticks(ticks)) => (ticks, ticks),
            Some(Timing::Speed(speed)) => {
                let least = travel.pace(self.kind, speed)?.least_time(dx, dy);
                (least, least + least)
            }
        };
        if ticks > Ticks::from_days(Self::MOST_DAYS) {
            return Err(RuleError::Impossible("it takes more than 100,000 days"));
        }
        if self.round_trip.is_some_and(|given| given < least_round_trip.max(Ticks(1))) {
            return Err(RuleError::Impossible("its `round_trip` is shorter than its travel"));
        }
        Ok(ticks.0 as u32)
    }

    fn check(&self) -> Result<(), RuleError> {
        let most = u16::MAX.into();
        RuleError::unless_within("`days`", self.days, 0, Self::MOST_DAYS.into())?;
        RuleError::unless_within("`load`", self.load.0, 0, most)?;
        RuleError::unless_within("`wagons`", self.wagons, 1, Self::MOST_WAGONS.into())?;
        RuleError::unless_within("`capacity`", self.capacity.unwrap_or(1), 1, most)?;
        RuleError::unless_within("`load_amount`", self.load_amount.unwrap_or(1), 1, most)?;
        if self.from.station == self.to.station {
            return Err(RuleError::Impossible("it starts and ends at the same station"));
        }
        if self.overhang > 0 && self.kind != VehicleKind::Train {
            return Err(RuleError::Impossible("only a train can have an `overhang`"));
        }
        Ok(())
    }
}

/// One cargo's way over one or more legs, which run one after another.
///
/// ```
/// use sametick_openttd::analysis::{Game, Leg, Place, Route};
/// use sametick_openttd::{Budget, Climate, Money, Tile, Units, VehicleKind::Road};
/// let at = |station: &str, x, y| Place::new(station, Tile(x, y));
/// let mut first = Leg::new("truck 1", Road, at("mine", 20, 20), at("hub", 32, 20), 6);
/// first.load = Units(20);
/// let second = Leg::new("truck 2", Road, at("hub", 32, 23), at("plant", 42, 23), 6);
///
/// let route = Route::new(Game::default(), Climate::Temperate.cargo("coal")?, vec![first, second])?;
/// let ledger = route.ledger(&mut Budget::default())?;
/// assert_eq!((ledger.legs[0].credit, ledger.legs[1].profit), (Money(129), Money(187)));
/// assert_eq!(ledger.company, Money(316));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(super) game: Game,
    pub(super) cargo: &'static Cargo,
    pub(super) legs: Vec<Planned>,
}

/// A leg, with what follows from its place in the route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Planned {
    pub(super) leg: Leg,
    pub(super) units: Units,
    pub(super) delivers: bool,
    pub(super) ticks: u32,
}

/// What waits at a station between legs.
#[derive(Default)]
struct Waiting<'a> {
    units: u32,
    first_stations: BTreeSet<&'a str>,
}

impl Route {
    /// Checks that every leg has something to carry, and that all of it can be delivered.
    pub fn new(game: Game, cargo: &'static Cargo, legs: Vec<Leg>) -> Result<Self, AnalysisError> {
        if !(1..=MOST_LEGS).contains(&legs.len()) {
            return Err(AnalysisError::LegCount(legs.len()));
        }
        game.settings.check()?;
        let cargo = game.climate.labelled(cargo.label).map_err(RuleError::from)?;
        let mut waiting = BTreeMap::new();
        let planned = legs.iter().enumerate().map(|(index, leg)| {
            let delivers =
                legs[index + 1..].iter().all(|later| later.from.station != leg.to.station);
            let at_fault = |cause| AnalysisError::Leg { index, cause };
            let units = carry(leg, delivers, &mut waiting).map_err(at_fault)?;
            let ticks = leg.ticks(game.travel).map_err(at_fault)?;
            Ok(Planned { leg: leg.clone(), units, delivers, ticks })
        });
        Ok(Self { game, cargo, legs: planned.collect::<Result<_, AnalysisError>>()? })
    }

    /// The settings that it runs under.
    pub fn game(&self) -> Game {
        self.game
    }

    /// Its legs, in order.
    pub fn legs(&self) -> impl ExactSizeIterator<Item = &Leg> {
        self.legs.iter().map(|planned| &planned.leg)
    }

    /// What it carries.
    pub fn cargo(&self) -> &'static Cargo {
        self.cargo
    }
}

fn carry<'a>(
    leg: &'a Leg,
    delivers: bool,
    waiting: &mut BTreeMap<&'a str, Waiting<'a>>,
) -> Result<Units, RuleError> {
    leg.check()?;
    let mut carried = waiting.remove(leg.from.station.as_str()).unwrap_or_default();
    if leg.load.0 > 0 {
        carried.units += leg.load.0;
        carried.first_stations.insert(&leg.from.station);
    }
    let units = Units(carried.units);
    if units.0 == 0 {
        return Err(RuleError::Impossible(
            "nothing waits where it starts; give it a `load`, or put it after a leg that ends there",
        ));
    }
    if delivers && carried.first_stations.contains(leg.to.station.as_str()) {
        return Err(RuleError::Impossible(
            "it brings cargo back to the station where it appeared, which never accepts it",
        ));
    }
    if !delivers {
        if leg.subsidised {
            return Err(RuleError::Impossible(
                "it transfers, and only a delivery can be `subsidised`",
            ));
        }
        let there = waiting.entry(&leg.to.station).or_default();
        there.units += units.0;
        there.first_stations.append(&mut carried.first_stations);
    }
    Ok(units)
}
