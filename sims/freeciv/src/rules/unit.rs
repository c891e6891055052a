//! The units that a city supports (spec sections 5.7 and 5.8).

use serde::{Deserialize, Serialize};

use crate::{CityId, PlayerId, UnitId, UnitTypeId};

/// A supported unit, with what the rest of the game knows of its situation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unit {
    /// Its id.
    pub id: UnitId,
    /// Its kind.
    pub kind: UnitTypeId,
    /// The food upkeep that is actually paid for it.
    pub food: i32,
    /// The action that it would carry out instead of starving.
    pub forced: Option<ForcedAction>,
    /// The units that it carries.
    pub cargo: Vec<Passenger>,
    /// The free places on other carriers on its tile.
    pub berths: u32,
    /// Whether its owner has a city that cargo could flee to.
    pub refuge: bool,
}

impl Unit {
    /// A unit with no cargo and no forced action.
    pub fn new(id: UnitId, kind: UnitTypeId, food: i32) -> Self {
        Self { id, kind, food, forced: None, cargo: Vec::new(), berths: 0, refuge: false }
    }
}

/// What a starving unit is made to do. Each uses it up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ForcedAction {
    /// `Join City`.
    JoinCity {
        /// The city that it joins.
        city: CityId,
        /// The citizens that it adds.
        count: u8,
        /// Their nationality.
        nationality: PlayerId,
    },
    /// `Disband Unit Recover`.
    Disband,
    /// Any other action, such as `Help Wonder`.
    Other,
}

/// A unit aboard a carrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Passenger {
    /// Its id.
    pub id: UnitId,
    /// Its kind.
    pub kind: UnitTypeId,
    /// Whether it may leave the carrier.
    pub can_unload: bool,
    /// Whether it can exist on the tile unaided.
    pub can_stay: bool,
    /// Whether it may board the other carriers on the tile.
    pub fits: bool,
}

impl Passenger {
    /// A passenger at sea: it can unload and fits other carriers, but cannot stay.
    pub fn new(id: UnitId, kind: UnitTypeId) -> Self {
        Self { id, kind, can_unload: true, can_stay: false, fits: true }
    }
}
