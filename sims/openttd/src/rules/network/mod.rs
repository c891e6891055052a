//! Stations, vehicles, industries and subsidies, tick by tick (spec 7 and 8).

pub(crate) mod books;
mod commands;
mod delivery;
mod round;
mod stop;
mod tick;
mod validate;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::pool::Pool;
use crate::{
    Cargo, Climate, Industry, IndustryId, Inflation, Label, Money, Owner, Rng, RuleError, Settings,
    Station, StationId, StationSpec, Subsidy, SubsidyId, Vehicle, VehicleId, VehicleSpec,
};

/// Everything that a [`Network`] starts from. Ids need not be consecutive or in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NetworkSpec {
    /// The climate, which decides the cargoes.
    pub climate: Climate,
    /// The settings.
    pub settings: Settings,
    /// The price indices.
    pub inflation: Inflation,
    /// The stations.
    pub stations: Vec<StationSpec>,
    /// The industries that accept cargo.
    pub industries: Vec<Industry>,
    /// The vehicles, all empty and travelling.
    pub vehicles: Vec<VehicleSpec>,
}

/// Something that happened to a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A bill with any sum other than 0 was settled.
    Settle {
        /// The tick counter.
        tick: u64,
        /// Whose bill it was.
        vehicle: VehicleId,
        /// What its owner really got.
        cash: Money,
        /// What was really added to its profit.
        profit: Money,
    },
    /// A vehicle left of its own accord.
    Depart {
        /// The tick counter.
        tick: u64,
        /// The vehicle.
        vehicle: VehicleId,
    },
}

/// Cargo from the moment it appears at a station until it is paid for.
///
/// Production and movement are the caller's: a journey is [`produce`](Self::produce),
/// [`arrive`](Self::arrive), [`advance`](Self::advance) for long enough to load and travel, then
/// `arrive` and `advance` again. The [crate's front page](crate) has one. Only `advance` can
/// change anything and then fail.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "validate::Unchecked")]
pub struct Network {
    /// In order of id.
    stations: Vec<Station>,
    /// In order of id.
    vehicles: Vec<Vehicle>,
    world: World,
}

/// What a vehicle at a station acts on, apart from itself and the station.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct World {
    rng: Rng,
    tick: u64,
    climate: Climate,
    settings: Settings,
    inflation: Inflation,
    industries: BTreeMap<IndustryId, Industry>,
    subsidies: BTreeMap<SubsidyId, Subsidy>,
    money: BTreeMap<Owner, Money>,
    tally: books::Tally,
    pool: Pool,
    /// The industries that were offered cargo at the current station, in order of first offer.
    #[serde(skip)]
    offered: Vec<IndustryId>,
    /// The events of the current call.
    #[serde(skip)]
    events: Vec<Event>,
}

impl World {
    fn cargo(&self, label: Label) -> &'static Cargo {
        self.climate.labelled(label).expect("every part's cargo was checked against the climate")
    }
}

impl Network {
    /// A network with no cargo, no subsidies and no money.
    pub fn new(spec: NetworkSpec, rng: Rng) -> Result<Self, RuleError> {
        let NetworkSpec { climate, settings, inflation, stations, industries, vehicles } = spec;
        let mut stations: Vec<_> = stations.into_iter().map(Station::new).collect();
        let mut vehicles: Vec<_> = vehicles.into_iter().map(Vehicle::new).collect();
        settings.check()?;
        validate::entries(climate, &stations, industries.iter(), &vehicles)?;
        stations.sort_by_key(|station| station.spec.id);
        vehicles.sort_by_key(|vehicle| vehicle.id);
        let world = World {
            rng,
            tick: 0,
            climate,
            settings,
            inflation,
            industries: industries.into_iter().map(|industry| (industry.id, industry)).collect(),
            subsidies: BTreeMap::new(),
            money: vehicles.iter().map(|vehicle| (vehicle.owner, Money::ZERO)).collect(),
            tally: books::Tally::default(),
            pool: Pool::default(),
            offered: Vec::new(),
            events: Vec::new(),
        };
        Ok(Self { stations, vehicles, world })
    }

    /// The ticks that have run.
    pub fn tick(&self) -> u64 {
        self.world.tick
    }

    /// The current settings.
    pub fn settings(&self) -> Settings {
        self.world.settings
    }

    /// The current price indices.
    pub fn inflation(&self) -> Inflation {
        self.world.inflation
    }

    /// The generator.
    pub fn rng(&self) -> &Rng {
        &self.world.rng
    }

    /// The generator, for the draws that the rest of the game makes.
    pub fn rng_mut(&mut self) -> &mut Rng {
        &mut self.world.rng
    }

    /// The stations, in order of id.
    pub fn stations(&self) -> &[Station] {
        &self.stations
    }

    /// The station with this id.
    pub fn station(&self, id: StationId) -> Result<&Station, RuleError> {
        Ok(&self.stations[station_index(&self.stations, id)?])
    }

    /// The vehicles, in order of id.
    pub fn vehicles(&self) -> &[Vehicle] {
        &self.vehicles
    }

    /// The vehicle with this id.
    pub fn vehicle(&self, id: VehicleId) -> Result<&Vehicle, RuleError> {
        Ok(&self.vehicles[self.vehicle_index(id)?])
    }

    /// The industries, in order of id.
    pub fn industries(&self) -> impl ExactSizeIterator<Item = &Industry> {
        self.world.industries.values()
    }

    /// The subsidies, in order of id.
    pub fn subsidies(&self) -> impl ExactSizeIterator<Item = (SubsidyId, &Subsidy)> {
        self.world.subsidies.iter().map(|(&id, subsidy)| (id, subsidy))
    }

    /// The cargo income that has been settled for this owner.
    pub fn money(&self, owner: Owner) -> Money {
        self.world.money.get(&owner).copied().unwrap_or_default()
    }

    /// The number of packets in all piles and parts.
    pub fn packet_count(&self) -> usize {
        self.world.pool.existing
    }

    fn vehicle_index(&self, id: VehicleId) -> Result<usize, RuleError> {
        let found = self.vehicles.binary_search_by_key(&id, |vehicle| vehicle.id);
        found.map_err(|_| RuleError::unknown("vehicle", id.0))
    }
}

fn station_index(stations: &[Station], id: StationId) -> Result<usize, RuleError> {
    let found = stations.binary_search_by_key(&id, |station| station.spec.id);
    found.map_err(|_| RuleError::unknown("station", id.0))
}
