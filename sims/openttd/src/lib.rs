//! OpenTTD's cargo payment and feeder shares.

use sametick_core::SimKind;

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[];
