#![doc = include_str!("../README.md")]

pub mod analysis;
pub mod files;
#[cfg(feature = "questions")]
pub mod questions;
mod rng;
mod rules;
pub mod sim;

use sametick_core::SimKind;
pub use sametick_core::{Draw, Generator, Ledger, SimError};

#[cfg(feature = "questions")]
pub use questions::GAME;
pub use rng::Rng;
pub use rules::blows::Swing;
pub use rules::blows::damage::Wound;
pub use rules::blows::to_hit::{Attack, Hit, Location, ToHit};
pub use rules::combat::{Battle, Combat, Outcome};
pub use rules::enemies::{Descriptor, EnemyTable, Piece, Template, Throw};
pub use rules::error::{Missing, RuleError};
pub use rules::fighter::{Fighter, Fighters, Orders, SKILLS, Slot, Status};
pub use rules::generation::Entry;
pub use rules::geometry::distance;
pub use rules::geometry::probe::{Obstacles, Probe};
pub use rules::grade::Grade;
pub use rules::grid::{Cell, Grid, Point, Side, Square};
pub use rules::level::{Group, Kind, Level, Map, Object, Rectangle, Role, Start};
pub use rules::level_pass::{FileAccess, LevelFile, Opening};
pub use rules::party::PartyPlacement;
pub use rules::pipeline::{ExitTest, Pipeline, Stopped, stage};
pub use rules::request::{Force, Normalised, Request, Theatre};
pub use rules::tables::{Assumptions, Shape, Tables, Weapon};

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[SimKind::of::<sim::CombatSim>()];
