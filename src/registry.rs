//! The games that the tools know.

use std::sync::LazyLock;

use sametick_core::SimKind;
use sametick_kit::Game;

/// One line for each game.
const GAMES: &[Game] = &[
    sametick_darklands::GAME,
    sametick_endless_sky::GAME,
    sametick_freeciv::GAME,
    sametick_mindustry::GAME,
    sametick_nethack::GAME,
    sametick_openttd::GAME,
    sametick_wesnoth::GAME,
    sametick_widelands::GAME,
];

/// Every game, with its sims and questions.
///
/// ```
/// use sametick_core::{Budget, Context, Engine, Wanted};
///
/// let speed = sametick::Game::find_question(sametick::games(), "nethack.speed")?;
/// let mut budget = Budget::default();
/// let context = &mut Context::new(&mut budget, Engine::default(), Wanted::All);
/// let answer = speed.ask(serde_json::json!({"monsters": ["fox"]}), context)?;
/// assert!(answer.text().to_string().contains("fox"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn games() -> &'static [Game] {
    GAMES
}

/// Every sim of every game.
///
/// ```
/// assert!(sametick::sims().iter().all(|sim| sim.info().name.contains('.')));
/// ```
pub fn sims() -> &'static [SimKind] {
    static SIMS: LazyLock<Vec<SimKind>> =
        LazyLock::new(|| GAMES.iter().flat_map(|game| game.sims).copied().collect());
    &SIMS
}
