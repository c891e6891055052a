//! Typed state and methods, with no text formats and no I/O.

pub(crate) mod corridors;
pub(crate) mod error;
pub(crate) mod turns;
