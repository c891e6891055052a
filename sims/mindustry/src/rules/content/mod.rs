//! What the game defines: blocks, items, liquids and grounds.

mod ids;
mod table;

pub use ids::{Block, Ground, Item, Liquid};
pub use table::{BlockStats, GroundStats, Kind, LiquidStats, Rules, Table};
