//! What the traces do not show: quirks by name, invariants, unrecorded rules, analyses and readers.

mod absurd;
mod analysis;
mod economy;
mod generate;
mod invariants;
#[cfg(feature = "lua")]
mod lua;
mod quirks;
#[cfg(feature = "lua")]
mod sandbox;
mod support;
mod syntax;
mod unrecorded;
