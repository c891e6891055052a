//! The world, its two engines, and the rules that all kinds of [block](crate::blocks) share.

mod belt_record;
mod cliffs;
mod config;
mod content;
mod error;
mod factory;
mod flow;
mod geometry;
mod handover;
mod host;
mod layout;
mod limits;
pub(crate) mod num;
mod placement;
mod plain;
mod power;
mod saved;
mod settings;
mod settle;
pub(crate) mod state;
mod stocks;
mod tick;
mod tuned;
mod world;

pub use belt_record::RecordRevision;
pub use cliffs::Cliff;
pub use config::{Config, LongConfig};
pub(crate) use content::Scope;
pub use content::{
    Attribute, Block, BlockStats, Ground, GroundStats, Item, Liquid, LiquidStats, Rules, Table,
    Unit, UnitPlan, UnitStats, Wall, WallOre,
};
pub use error::RuleError;
pub(crate) use factory::{Driver, Factory, Me, SLEEP_TIME};
pub(crate) use flow::TRACE;
pub use geometry::{Direction, Footprint, Tile};
pub use placement::Placement;
pub use power::{Energy, NetworkReadings, Power};
pub use settings::{Settings, StatChanges};
pub use state::{Belt, BeltEntry, Meter};
pub use tuned::{Shortcuts, Tuning, Vectors};
pub use world::{Building, Network, World};

pub use crate::blocks::Kind;
