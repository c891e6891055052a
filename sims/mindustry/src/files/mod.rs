//! The reader of a [`Schematic`], from a `.msch` file or clipboard text.

mod clipboard;
mod code;
mod config;
mod content_map;
mod error;
mod schematic;
mod stream;

pub use error::{FileError, FileErrorKind};
pub use schematic::Schematic;
