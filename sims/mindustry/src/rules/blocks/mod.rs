//! The rules of each kind of block (spec sections 4 to 8 and 13).

mod belt;
mod belt_record;
mod bridge;
mod crafter;
mod ground;
mod items;
mod liquids;
mod overdrive;
mod routing;
mod stack_belt;
mod unloader;

pub(crate) use belt::{Intake, NOTHING_AHEAD, SIDE_GAP, SIDE_START, SPACING, arrival, crept};
pub use belt_record::RecordRevision;
pub(crate) use crafter::has_room;
pub(crate) use routing::is_instant;
