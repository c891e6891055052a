//! Each game's own commands.

mod darklands;
mod freeciv;
mod mindustry;
mod mindustry_engine;
mod openttd;
mod widelands;
