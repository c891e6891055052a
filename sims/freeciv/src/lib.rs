#![doc = include_str!("../README.md")]

pub mod analysis;
pub mod files;
#[cfg(feature = "questions")]
pub mod questions;
mod rng;
mod rules;
mod saved_game;
pub mod sim;

use sametick_core::SimKind;
pub use sametick_core::{Budget, Draw, Generator, Ledger, OverBudget, UnknownName};

#[cfg(feature = "questions")]
pub use questions::GAME;
pub use rng::Rng;
pub use rules::city::{City, Player, Surplus};
pub use rules::error::RuleError;
pub use rules::event::{Event, EventKind, SizeReason, Turn, UnitLoss};
pub use rules::facts::{Building, Facts, Illness, SettingChanges, Settings, UnitType};
pub use rules::ids::{
    AssumptionId, BuildingId, CityId, GovernmentId, NationId, PlayerId, TechId, TerrainFlagId,
    UnitId, UnitTypeId,
};
pub use rules::plague::PlagueRisk;
pub use rules::requirement::{Effect, EffectType, Requirement};
pub use rules::ruleset::Ruleset;
pub use rules::unit::{ForcedAction, Passenger, Unit};
pub use rules::world::World;
pub use rules::{output, worklist};
pub use saved_game::{Claim, SavedCity, SavedGame};

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[
    SimKind::of::<sim::CitySim>(),
    SimKind::of::<sim::SecfileSim>(),
    SimKind::of::<sim::WorklistSim>(),
    SimKind::of::<sim::OutputSim>(),
];
