#![doc = include_str!("../README.md")]

pub mod analysis;
pub mod files;
#[cfg(feature = "questions")]
pub mod questions;
mod rng;
mod rules;
pub mod sim;
mod tuned;
mod workload;

#[cfg(feature = "questions")]
pub use questions::GAME;
pub use rng::Rng;
pub use rules::{
    Belt, BeltEntry, Block, BlockStats, Building, Config, Direction, Footprint, Ground,
    GroundStats, Item, Kind, Liquid, LiquidStats, Meter, Placement, RecordRevision, Role,
    RuleError, Rules, Settings, StatChanges, Table, Tile, World,
};
use sametick_core::SimKind;
pub use sametick_core::{Budget, Draw, Engine, Generator, Ledger, OverBudget, UnknownName};
pub use tuned::{Tuning, Vectors};
pub use workload::Workload;

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[SimKind::of::<sim::FactorySim>()];
