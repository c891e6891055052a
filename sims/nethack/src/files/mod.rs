//! Species tables, and room layouts as people type or draw them.
//!
//! Each reader takes text that the caller has read, and names the place of a fault.

mod drawing;
mod error;
mod room_list;
mod species;

pub use drawing::rooms_from_drawing;
pub use error::{FileError, FileErrorKind, Place};
pub use room_list::rooms_from_list;
pub(crate) use species::TableFile;
pub use species::{Species, SpeciesTable};
