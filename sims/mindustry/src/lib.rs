#![doc = include_str!("../README.md")]

pub mod analysis;
mod blocks;
pub mod files;
pub mod logic;
#[cfg(feature = "questions")]
pub mod questions;
mod rng;
mod rules;
pub mod sim;
mod workload;

pub use blocks::stack_belt::Role;
#[cfg(feature = "questions")]
pub use questions::GAME;
pub use rng::Rng;
pub use rules::{
    Belt, BeltEntry, Block, BlockStats, Building, Config, Direction, Footprint, Ground,
    GroundStats, Item, Kind, Liquid, LiquidStats, LongConfig, Meter, Placement, RecordRevision,
    RuleError, Rules, Settings, StatChanges, Table, Tile, Tuning, Vectors, World,
};
use sametick_core::SimKind;
pub use sametick_core::{Budget, Draw, Engine, Generator, Ledger, OverBudget, UnknownName};
pub use workload::Workload;

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[SimKind::of::<sim::FactorySim>()];
