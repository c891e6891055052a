//! Layer 2: the files that players have. Today that is the [`Schematic`].

mod clipboard;
mod config;
mod content_map;
mod error;
mod schematic;
mod stream;

pub use error::{SchematicError, SchematicErrorKind};
pub use schematic::Schematic;
