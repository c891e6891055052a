//! The game's own sites and, with the feature `lua`, those of any data folder or add-on.

mod catalog;
mod error;
#[cfg(feature = "lua")]
mod lua;

pub use catalog::{Building, Catalog, FieldJob};
pub use error::{FileError, Place};
