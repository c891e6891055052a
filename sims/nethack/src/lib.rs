#![doc = include_str!("../README.md")]

pub mod analysis;
pub mod files;
#[cfg(feature = "questions")]
pub mod questions;
mod rng;
mod rules;
pub mod sim;

use sametick_core::SimKind;
pub use sametick_core::{Budget, Draw, Generator, Ledger, OverBudget, UnknownName};

#[cfg(feature = "questions")]
pub use questions::GAME;
pub use rng::Rng;
pub use rules::corridors::door::{Door, DoorState};
pub use rules::corridors::join::{Join, JoinOutcome};
pub use rules::corridors::level::Level;
pub use rules::corridors::map::{Cell, Map, Point};
pub use rules::corridors::room::Room;
pub use rules::corridors::stage::{CorridorEvent, CorridorStage};
pub use rules::error::RuleError;
pub use rules::turns::ACTION_COST;
pub use rules::turns::astray::{Aim, Direction};
pub use rules::turns::form::Form;
pub use rules::turns::hero::{Burden, Hero, Swiftness};
pub use rules::turns::monster::{Monster, MonsterId, Pace, PaceChange};
pub use rules::turns::scheduler::Scheduler;
pub use rules::turns::scheduler::events::Event;
pub use rules::turns::scheduler::run::Tally;
pub use rules::turns::status::{Buc, Countdown, Flag, Potion, Status, StatusKind};

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[SimKind::of::<sim::TurnsSim>(), SimKind::of::<sim::CorridorsSim>()];
