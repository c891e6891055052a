//! Mindustry's conveyors and crafters.

pub mod files;
mod rules;

pub use rules::{
    Block, BlockStats, Config, Direction, Footprint, Ground, GroundStats, Item, Kind, Liquid,
    LiquidStats, Placement, Rules, Table, Tile,
};
use sametick_core::SimKind;

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[];
