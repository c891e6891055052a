//! What the game defines: blocks, items, liquids and grounds.

mod erekir;
mod ids;
mod names;
mod sources;
mod stats;
mod table;

pub use names::{Block, Ground, Item, Liquid, Unit, Wall, WallOre};
pub use stats::{Attribute, BlockStats, GroundStats, LiquidStats, UnitPlan, UnitStats};
pub(crate) use table::Scope;
pub use table::{Rules, Table};
