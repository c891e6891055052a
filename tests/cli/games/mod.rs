//! Each game's own commands.

mod widelands;
