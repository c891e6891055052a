//! The rules, in the game's own terms. Section numbers are those of `docs/specs/darklands.md`.

pub(crate) mod blows;
pub(crate) mod combat;
pub(crate) mod enemies;
pub(crate) mod error;
pub(crate) mod exit;
pub(crate) mod fighter;
pub(crate) mod generation;
pub(crate) mod geometry;
pub(crate) mod grade;
pub(crate) mod grid;
pub(crate) mod level;
pub(crate) mod level_pass;
pub(crate) mod party;
pub(crate) mod pipeline;
mod record;
pub(crate) mod request;
mod spawn;
pub(crate) mod tables;
