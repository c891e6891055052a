//! Readers of saved games, of `openttd.cfg` and of route files. They take bytes or text, and do no
//! I/O.

mod config;
mod error;
mod route;
mod save;

pub use config::{Config, read_config, read_settings};
pub use error::{FileError, FileErrorKind, Place};
pub use route::read_route;
pub use save::{is_save, read_save};
