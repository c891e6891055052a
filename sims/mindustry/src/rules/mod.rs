//! The typed world and its rules.

pub(crate) mod blocks;
mod content;
mod error;
pub(crate) mod factory;
mod geometry;
mod layout;
mod limits;
pub(crate) mod num;
mod placement;
pub(crate) mod plain;
mod settings;
pub(crate) mod state;
mod world;

pub use blocks::RecordRevision;
pub use content::{
    Block, BlockStats, Ground, GroundStats, Item, Kind, Liquid, LiquidStats, Rules, Table,
};
pub use error::RuleError;
pub use geometry::{Direction, Footprint, Tile};
pub use placement::{Config, Placement};
pub use settings::{Settings, StatChanges};
pub use state::{Belt, BeltEntry, Meter, Role};
pub use world::{Building, World};
