//! Reading, editing and writing a [`Schematic`], as a `.msch` file or clipboard text.

mod clipboard;
mod code;
mod config;
mod content_map;
mod error;
mod paste;
mod schematic;
mod stream;

pub use error::{FileError, FileErrorKind};
pub use schematic::{EditError, Schematic};
