//! What happens to cities, and why (spec section 6).

use schemars::JsonSchema;
use serde::Serialize;

use crate::{CityId, PlagueRisk, UnitId};

/// What a turn, or half of one, did to a city.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// What happened, in order. Nothing is allocated while it is empty.
    pub events: Vec<Event>,
    /// The chance that the plague was rolled against, if illness is on.
    pub risk: Option<PlagueRisk>,
}

/// The events of something other than a roll for plague.
impl From<Vec<Event>> for Turn {
    fn from(events: Vec<Event>) -> Self {
        Self { events, risk: None }
    }
}

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The city being processed, or the one that a unit joined.
    pub city: CityId,
    /// What happened.
    pub kind: EventKind,
}

impl EventKind {
    pub(crate) fn at(self, city: CityId) -> Event {
        Event { city, kind: self }
    }
}

/// The original's notices and signals, with the numbers that caused them. Where a total depends on
/// a condition that nobody has assumed, and that cannot change the outcome, it is the least that
/// it can be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// The city began to celebrate.
    CelebrationBegan,
    /// The city stopped celebrating.
    CelebrationEnded,
    /// The plague struck.
    #[non_exhaustive]
    PlagueStruck {
        /// The draw that was below the [chance](Turn::risk), or `None` for a spy's work.
        roll: Option<u32>,
    },
    /// The city would have grown, but the plague struck in this turn.
    GrowthBlockedByPlague,
    /// The city would have grown, but is at its size cap.
    #[non_exhaustive]
    NeedsBuilding {
        /// Its size.
        size: u8,
        /// Its `Size_Adj` total.
        cap: i32,
        /// Whether the building under construction promises to lift the cap.
        in_progress: bool,
        /// The most food that it may keep, after `aqueductloss`.
        food_cap: i32,
    },
    /// The city gained one citizen.
    #[non_exhaustive]
    CityGrowth {
        /// Its new size.
        size: u8,
        /// Whether it was in rapture, and so keeps its food.
        in_rapture: bool,
        /// The growth saving at the old size, in percent.
        saving: i32,
        /// The most food that it may keep.
        food_cap: i32,
    },
    /// The owner is told that the city grew.
    #[non_exhaustive]
    Grew {
        /// Its size.
        size: u8,
    },
    /// The stock fell below 0, and no supported unit eats.
    #[non_exhaustive]
    Famine {
        /// Whether this is the last citizen.
        destroys: bool,
        /// The shrink saving at the old size, in percent.
        saving: i32,
    },
    /// The stock fell below 0, and the first unit that eats could not be removed. The original is
    /// silent about this.
    #[non_exhaustive]
    UnitSpared {
        /// The unit.
        unit: UnitId,
        /// Whether it has a `food_protected` flag. If not, `food_wipe` is off.
        protected: bool,
    },
    /// The owner is told that a unit starved.
    UnitStarved,
    /// A unit is gone.
    #[non_exhaustive]
    UnitLost {
        /// The unit.
        unit: UnitId,
        /// Why.
        reason: UnitLoss,
    },
    /// A passenger of a starved carrier took a berth on another.
    CargoBoarded(UnitId),
    /// A passenger of a starved carrier fled to a city.
    CargoFled(UnitId),
    /// A passenger of a starved carrier was not rescued.
    CargoLost(UnitId),
    /// A disaster emptied the stock.
    FoodSpoiled,
    /// Which citizens a loss took.
    #[non_exhaustive]
    CitizensRemoved {
        /// The specialists of each type.
        specialists: Vec<u8>,
        /// The workers.
        workers: u8,
    },
    /// The size changed.
    #[non_exhaustive]
    SizeChange {
        /// By how much.
        change: i32,
        /// Why.
        reason: SizeReason,
    },
    /// The city lost its last citizen, and is gone.
    CityDestroyed,
}

/// Why a city's size changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SizeReason {
    /// A full food box, or rapture.
    Growth,
    /// Famine.
    Famine,
    /// Plague.
    Plague,
    /// A unit joined the city.
    UnitAdded,
    /// The caller shrank or resized the city.
    Outside,
}

/// Why a unit is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum UnitLoss {
    /// Its city could not feed it.
    Starved,
    /// It was forced to disband.
    Disbanded,
    /// It was forced into another action.
    Used,
    /// Its carrier starved.
    TransportLost,
}
