//! Each game's own commands.

mod darklands;
mod freeciv;
mod mindustry;
mod mindustry_engine;
mod nethack;
mod openttd;
mod widelands;
