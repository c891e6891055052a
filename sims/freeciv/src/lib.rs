//! Freeciv's city growth and famine.

use sametick_core::SimKind;

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[];
