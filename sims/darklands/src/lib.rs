//! The Darklands combat pipeline.

use sametick_core::SimKind;

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[];
