//! Each game's own commands.

mod darklands;
mod freeciv;
mod mindustry;
mod nethack;
mod openttd;
mod widelands;
