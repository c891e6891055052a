//! Each game's own commands.

mod darklands;
mod freeciv;
mod openttd;
mod widelands;
