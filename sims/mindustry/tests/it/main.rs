//! The crate through its public API.

mod counter_examples;
mod coverage;
mod engines;
mod erekir;
mod invariants;
mod limits;
mod logic;
mod playback;
mod power;
mod quirks;
mod recordings;
mod script;
mod shortcuts;
mod support;
mod throughput;
mod traces;
mod untraced;
mod writing;
