//! NetHack's movement points and corridors.

use sametick_core::SimKind;

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[];
