//! A saved game's vehicles and their orders (saves 4.4 and 4.5).

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::SavedPacket;
use crate::{Bill, Money, Owner, Sections, StationId, Tile, Unload, VehicleId, VehicleKind};

/// A vehicle of a [`Save`](super::Save).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SavedVehicle {
    /// Its id, which the game does not show.
    pub id: VehicleId,
    /// How it travels.
    pub kind: VehicleKind,
    /// Its owner.
    pub owner: Owner,
    /// The number that players see. It is unique for an owner and a kind.
    pub number: u16,
    /// Its name.
    pub name: Option<String>,
    /// Where it is. An aircraft in flight is at `[0, 0]`.
    pub tile: Option<Tile>,
    /// Its engines and wagons, whether or not they carry cargo.
    pub units: u32,
    /// Whether its player has stopped it.
    pub stopped: bool,
    /// Whether it has crashed.
    pub crashed: bool,
    /// Its profit this year, after running costs.
    pub profit_this_year: Money,
    /// The same for last year.
    pub profit_last_year: Money,
    /// The station at which it is loading or unloading.
    pub station: Option<StationId>,
    /// The station or waypoint that it last visited.
    pub last_station: Option<StationId>,
    /// Its open bill, which is not yet in anybody's money or profit.
    pub bill: Option<Bill>,
    /// Its orders, which other vehicles may share.
    pub orders: Arc<[Order]>,
    /// Its place in them, from 0.
    pub order_index: usize,
    /// Its units that can carry cargo.
    pub parts: Vec<SavedPart>,
    /// Whether it is a road vehicle whose first unit is fitted for passengers.
    #[serde(skip)]
    pub is_bus: bool,
}

/// A unit of a [`SavedVehicle`] that can carry cargo.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SavedPart {
    /// The unit's id.
    pub id: VehicleId,
    /// Its cargo's slot.
    pub cargo: u8,
    /// The units of cargo that it can hold.
    pub capacity: u16,
    /// The ticks until its cargo next ages.
    pub age_counter: u16,
    /// How its cargo divides.
    #[serde(flatten)]
    pub sections: Sections,
    /// Its packets, front first.
    pub packets: Vec<SavedPacket>,
}

/// An order, as the three numbers that the game stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Order {
    /// Its low four bits say what sort of order it is.
    #[serde(rename = "type")]
    pub kind: u8,
    /// What to load and unload, or where to jump to.
    pub flags: u16,
    /// Where to go, or the condition of a jump.
    pub dest: u16,
}

impl Order {
    const GO_TO_STATION: u8 = 1;
    const CONDITIONAL: u8 = 7;
    const IMPLICIT: u8 = 8;
    const VIA: u8 = 0x80;
    const ALWAYS: u16 = 5;

    /// The station at which it makes a vehicle stop, and what is unloaded there.
    pub fn stop(self) -> Option<(StationId, Unload)> {
        let unload = match (self.kind & 0xF, self.flags % 8) {
            (Self::IMPLICIT, _) => Unload::Accepted,
            (Self::GO_TO_STATION, _) if self.kind & Self::VIA != 0 => return None,
            (Self::GO_TO_STATION, 0) => Unload::Accepted,
            (Self::GO_TO_STATION, 1) => Unload::All,
            (Self::GO_TO_STATION, 2 | 3) => Unload::Transfer,
            (Self::GO_TO_STATION, _) => Unload::None,
            _ => return None,
        };
        Some((StationId(self.dest), unload))
    }

    /// The place in the list to which it jumps, if it always does.
    pub fn certain_jump(self) -> Option<usize> {
        let is_certain = self.kind & 0xF == Self::CONDITIONAL && self.dest / 2048 == Self::ALWAYS;
        is_certain.then_some(self.flags.into())
    }
}
