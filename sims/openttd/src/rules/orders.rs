//! What a vehicle comes to a station to do (spec 7.1).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Packet, StationId, Tile};

/// An order's choice of what to unload.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unload {
    /// Deliver what the station accepts, and keep the rest.
    #[default]
    Accepted,
    /// Deliver what the station accepts, and transfer the rest.
    All,
    /// Transfer everything.
    Transfer,
    /// Keep everything.
    None,
}

/// What a stop does with a packet, in the order in which packets then lie in a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// It goes to the station's pile, and the vehicle is credited.
    Transfer,
    /// It is paid for.
    Deliver,
    /// It stays aboard.
    Keep,
}

impl Unload {
    /// What this order does with a packet at a station that accepts its cargo, or does not.
    #[inline]
    pub fn fate(self, packet: &Packet, station: StationId, is_accepted: bool) -> Fate {
        match self {
            Self::None => Fate::Keep,
            Self::Transfer => Fate::Transfer,
            _ if is_accepted && packet.first_station != Some(station) => Fate::Deliver,
            Self::All => Fate::Transfer,
            Self::Accepted => Fate::Keep,
        }
    }
}

/// An order's choice of what to load.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Load {
    /// Load what is there.
    #[default]
    Available,
    /// Wait until every part is full.
    Full,
    /// Wait until some cargo is full.
    FullAny,
    /// Load nothing.
    None,
}

impl Load {
    pub(super) fn is_full_load(self) -> bool {
        matches!(self, Self::Full | Self::FullAny)
    }
}

/// Where a vehicle stops, and with what orders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Arrival {
    /// The station.
    pub station: StationId,
    /// The tile of each part.
    pub tiles: Vec<Tile>,
    /// What it unloads.
    pub unload: Unload,
    /// What it loads.
    pub load: Load,
    /// How far a train sticks out of its platform, in sixteenths of a tile.
    pub overhang: u16,
}

impl Arrival {
    /// An arrival with no overhang.
    pub fn new(
        station: StationId,
        tiles: impl Into<Vec<Tile>>,
        unload: Unload,
        load: Load,
    ) -> Self {
        Self { station, tiles: tiles.into(), unload, load, overhang: 0 }
    }
}
