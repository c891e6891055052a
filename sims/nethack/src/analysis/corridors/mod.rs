//! What a room layout turns into.

pub(super) mod digging;
pub(super) mod layout;
pub(super) mod picture;
pub(super) mod statistics;
pub(super) mod survey;
