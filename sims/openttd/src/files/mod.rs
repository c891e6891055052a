//! Readers of the game's `openttd.cfg`, and of route files. They take text, and do no I/O.

mod config;
mod error;
mod route;

pub use config::{Config, read_config};
pub use error::{FileError, Place};
pub use route::read_route;
