#![doc = include_str!("../README.md")]

pub mod analysis;
pub mod files;
mod rng;
mod rules;
pub mod sim;

use sametick_core::SimKind;

pub use rng::Rng;
pub use rules::*;

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] =
    &[SimKind::of::<sim::ProductionSim>(), SimKind::of::<sim::DemandSim>()];
