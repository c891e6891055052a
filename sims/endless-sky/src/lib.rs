#![doc = include_str!("../README.md")]

pub mod analysis;
pub mod files;
mod name;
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
pub use rules::conditions::{Assignments, ConditionSet};
pub use rules::data::{GameData, Thing, Writer};
pub use rules::date::Date;
pub use rules::error::RuleError;
pub use rules::filter::Filter;
pub use rules::fleet::{Hold, Ship};
pub use rules::galaxy::{Galaxy, Planet, System, Travel, Wormholes};
pub use rules::game::{Answer, Basis, Game, Gaps, Guess, Offer, PilotFile};
pub use rules::mission::{MadeMission, Mission, Place};
pub use rules::notice::{Notice, NoticeKind};
pub use rules::origin::Origin;
pub use rules::reason::{Reason, Test, Values};

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[SimKind::of::<sim::MissionsSim>()];
