//! Each game's own commands.

mod openttd;
mod widelands;
