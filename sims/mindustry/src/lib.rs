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

pub use blocks::bolts::Bolt;
pub use blocks::core_block::Cores;
pub use blocks::mass_driver::DriverMode;
pub use blocks::stack_belt::Role;
#[cfg(feature = "questions")]
pub use questions::GAME;
pub use rng::Rng;
pub use rules::{
    Attribute, Belt, BeltEntry, Block, BlockStats, Building, Cliff, Config, Direction, Energy,
    Footprint, Ground, GroundStats, Item, Kind, Liquid, LiquidStats, LongConfig, Meter, Network,
    NetworkReadings, Placement, Power, RecordRevision, RuleError, Rules, Settings, Shortcuts,
    StatChanges, Table, Tile, Tuning, Unit, UnitPlan, UnitStats, Vectors, Wall, WallOre, World,
};
use sametick_core::SimKind;
pub use sametick_core::{Budget, Draw, Engine, Generator, Ledger, OverBudget, UnknownName};
pub use workload::Workload;

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[SimKind::of::<sim::FactorySim>()];
