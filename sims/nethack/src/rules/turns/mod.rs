//! Who acts next, timeouts, and going astray (spec 3).

pub(crate) mod astray;
pub(crate) mod form;
pub(crate) mod hero;
pub(crate) mod monster;
mod roster;
pub(crate) mod scheduler;
pub(crate) mod status;

/// The movement points that one action costs.
pub const ACTION_COST: i16 = 12;
