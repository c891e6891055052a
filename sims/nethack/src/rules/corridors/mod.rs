//! A level's corridors, doors and boulders, given its rooms (spec 5).

mod digger;
pub(crate) mod door;
pub(crate) mod join;
pub(crate) mod level;
pub(crate) mod map;
mod plan;
pub(crate) mod room;
pub(crate) mod stage;
