//! The games that the tools know.

use sametick_core::SimKind;

/// One line for each game.
const GAMES: &[&[SimKind]] = &[
    sametick_darklands::SIMS,
    sametick_freeciv::SIMS,
    sametick_mindustry::SIMS,
    sametick_nethack::SIMS,
    sametick_openttd::SIMS,
    sametick_widelands::SIMS,
];

/// Every sim of every game.
///
/// ```
/// assert!(sametick::sims().iter().all(|sim| sim.info().name.contains('.')));
/// ```
pub fn sims() -> &'static [SimKind] {
    static SIMS: std::sync::LazyLock<Vec<SimKind>> = std::sync::LazyLock::new(|| GAMES.concat());
    &SIMS
}
