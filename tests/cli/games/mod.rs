//! Each game's own commands.

mod freeciv;
mod openttd;
mod widelands;
