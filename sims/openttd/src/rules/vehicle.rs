//! Vehicles and their bills (spec 6.1).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Arrival, Climate, Money, Owner, Part, PartSpec, RuleError, StationId, VehicleId};

/// Several times the longest train.
const MOST_UNITS: i64 = 1024;

/// How a vehicle travels, which sets the pace of its loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum VehicleKind {
    /// A train.
    Train,
    /// A bus, truck or tram.
    Road,
    /// A ship.
    Ship,
    /// An aeroplane or helicopter.
    Aircraft,
}

impl VehicleKind {
    /// The ticks between rounds of gradual loading.
    pub(super) fn round_ticks(self) -> u32 {
        match self {
            Self::Train => 40,
            Self::Road | Self::Aircraft => 20,
            Self::Ship => 10,
        }
    }
}

/// A whole consist.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct VehicleSpec {
    /// Its id.
    pub id: VehicleId,
    /// How it travels.
    pub kind: VehicleKind,
    /// Its owner.
    #[serde(default)]
    pub owner: Owner,
    /// Its engines and wagons, whether or not they carry cargo: at most 1024.
    pub units: u16,
    /// The units that carry cargo, in order.
    pub parts: Vec<PartSpec>,
}

impl VehicleSpec {
    /// A vehicle of company 0 that is these parts and, if it is a train, one engine.
    pub fn new(id: VehicleId, kind: VehicleKind, parts: impl Into<Vec<PartSpec>>) -> Self {
        let parts = parts.into();
        let units = parts.len() + usize::from(kind == VehicleKind::Train);
        Self { id, kind, owner: Owner(0), units: units.try_into().unwrap_or(u16::MAX), parts }
    }
}

/// The sums of one stop, which reach the books only when they are settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Bill {
    /// What the deliveries pay the company.
    pub income: Money,
    /// That income, less the credit that earlier legs got for the same cargo.
    pub delivery: Money,
    /// The credit for transfers.
    pub transfer: Money,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stop {
    pub(super) arrival: Arrival,
    pub(super) wait: u16,
    pub(super) bill: Option<Bill>,
    pub(super) is_done: bool,
}

/// A vehicle of a [`Network`](crate::Network), with its cargo and its profit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vehicle {
    pub(super) id: VehicleId,
    pub(super) kind: VehicleKind,
    pub(super) owner: Owner,
    pub(super) units: u16,
    pub(super) parts: Vec<Part>,
    pub(super) is_paused: bool,
    pub(super) profit: Money,
    pub(super) stop: Option<Stop>,
}

impl Vehicle {
    pub(super) fn new(VehicleSpec { id, kind, owner, units, parts }: VehicleSpec) -> Self {
        let parts = parts.into_iter().map(Part::new).collect();
        Self { id, kind, owner, units, parts, is_paused: false, profit: Money::ZERO, stop: None }
    }

    /// Its id.
    pub fn id(&self) -> VehicleId {
        self.id
    }

    /// Its owner.
    pub fn owner(&self) -> Owner {
        self.owner
    }

    /// Its parts, in order.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The total of its settled bills.
    pub fn profit(&self) -> Money {
        self.profit
    }

    /// Where it is, or `None` while it travels.
    pub fn station(&self) -> Option<StationId> {
        self.stop.as_ref().map(|stop| stop.arrival.station)
    }

    /// The ticks until its next round, while it is at a station.
    pub fn wait(&self) -> Option<u16> {
        self.stop.as_ref().map(|stop| stop.wait)
    }

    /// Its open bill.
    pub fn bill(&self) -> Option<Bill> {
        self.stop.as_ref()?.bill
    }

    /// The ticks until it next has a round or departs, while it is at a station.
    pub(crate) fn ticks_until_active(&self) -> Option<u32> {
        let stop = self.stop.as_ref()?;
        Some(if stop.is_done { 1 } else { u32::from(stop.wait.wrapping_sub(1)) + 1 })
    }

    pub(super) fn check(&self, climate: Climate) -> Result<(), RuleError> {
        RuleError::unless_within("the number of `parts`", self.parts.len(), 1, MOST_UNITS)?;
        let least = self.parts.len() as i64;
        RuleError::unless_within(
            "`units`, which counts the parts,",
            self.units,
            least,
            MOST_UNITS,
        )?;
        self.parts.iter().try_for_each(|Part { spec, .. }| {
            climate.labelled(spec.cargo)?;
            RuleError::unless_within("`load_amount`", spec.load_amount, 1, u16::MAX.into())
        })
    }

    pub(super) fn check_arrival(&self, arrival: &Arrival) -> Result<(), RuleError> {
        if arrival.overhang > 0 && self.kind != VehicleKind::Train {
            return Err(RuleError::Impossible("only a train can have an `overhang`"));
        }
        RuleError::unless_length("`tiles`, one per part", arrival.tiles.len(), self.parts.len())
    }
}
