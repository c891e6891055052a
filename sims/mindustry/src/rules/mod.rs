//! Layer 1: the typed world and its rules.

mod content;
mod geometry;
mod placement;

pub use content::{
    Block, BlockStats, Ground, GroundStats, Item, Kind, Liquid, LiquidStats, Rules, Table,
};
pub use geometry::{Direction, Footprint, Tile};
pub use placement::{Config, Placement};
