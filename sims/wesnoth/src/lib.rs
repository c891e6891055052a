#![doc = include_str!("../README.md")]

pub mod analysis;
pub mod files;
#[cfg(feature = "questions")]
pub mod questions;
mod rng;
mod rules;
pub mod sim;

use sametick_core::SimKind;
pub use sametick_core::{Budget, Draw, Engine, Generator, Ledger, OverBudget, UnknownName};

#[cfg(feature = "questions")]
pub use questions::GAME;
pub use rng::{RandomMode, Rng};
pub use rules::battle::{AttackReport, Battle};
pub use rules::board::{Board, Piece};
pub use rules::catalog::Catalog;
pub use rules::combat::fight::{Fight, Fighter, Role};
pub use rules::combat::matchup::{Matchup, Stance, Weapons};
pub use rules::combat::play::Strike;
pub use rules::error::RuleError;
pub use rules::facts::attack::{Attack, Condition, Special};
pub use rules::facts::stock::{Faction, TimeOfDay};
pub use rules::facts::unit_type::{Alignment, UnitType, Variation};
pub use rules::hex::Hex;
pub use rules::odds::calculator::Calculator;
pub use rules::odds::dialog::Dialog;
pub use rules::odds::distribution::Distribution;
pub use rules::odds::prediction::{Forecast, Prediction};
pub use rules::odds::truth::{Fate, Odds};
pub use rules::status::Status;
pub use rules::terrain::Terrain;
pub use rules::unit::Unit;

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[
    SimKind::of::<sim::CombatSim>(),
    SimKind::of::<sim::PredictSim>(),
    SimKind::of::<sim::WmlSim>(),
];

/// The version of the game that the rules and the built-in types are those of.
const VERSION: &str = "1.18.8";
