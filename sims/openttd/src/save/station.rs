//! A saved game's stations (saves 4.3).

use schemars::JsonSchema;
use serde::Serialize;

use super::SavedPacket;
use crate::{Owner, StationId, Tile};

/// A station of a [`Save`](super::Save).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SavedStation {
    /// Its id.
    pub id: StationId,
    /// Its owner.
    pub owner: Owner,
    /// Its name.
    pub name: Option<String>,
    /// The tile of its sign.
    pub sign: Tile,
    /// Where each kind of vehicle is taken to stop.
    pub stops: Stops,
    /// The slots of the cargoes that it accepts.
    pub accepts: Vec<u8>,
    /// The slots that are paid for even if no industry takes them.
    pub always_accepts: Vec<u8>,
    /// Its piles, without the empty ones.
    pub waiting: Vec<Waiting>,
}

/// One tile for each kind of stop that a station has. This is a convention: the middle of its
/// platforms, airport or docks, and its first road stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stops {
    /// For trains.
    pub train: Option<Tile>,
    /// For buses.
    pub bus: Option<Tile>,
    /// For trucks.
    pub truck: Option<Tile>,
    /// For ships.
    pub ship: Option<Tile>,
    /// For aircraft.
    pub aircraft: Option<Tile>,
}

/// One cargo's pile at a station.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Waiting {
    /// The cargo's slot.
    pub cargo: u8,
    /// Its packets, front first.
    pub packets: Vec<SavedPacket>,
}
