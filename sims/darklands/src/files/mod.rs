//! Readers for the game's own files, for people who own it, and writers for level files.
//!
//! The formats are those of spec section 4 (grades R and R+). No reader has met a real file: the
//! tests use invented ones. Unpacking `IMAPS.CAT`, and the furniture shapes and sprite sizes in the
//! graphics files, are left to the caller. [`invented`] gives data that needs no game.
//!
//! ```
//! use sametick_darklands::files::{invented, read_map, write_map};
//!
//! let image = write_map(&invented().maps[&600])?;
//! assert_eq!(write_map(&read_map(&image)?)?, image);
//!
//! let error = read_map(&image[..100]).unwrap_err();
//! assert_eq!(error.to_string(), "offset 0x64: the file ends here, and a level image has 13308 bytes");
//! # Ok::<(), sametick_darklands::files::FileError>(())
//! ```

mod bytes;
mod enemies;
mod error;
mod groups;
mod invented;
mod items;
mod map;

pub use enemies::read_enemies;
pub use error::{FileError, FileErrorKind, Place};
pub use groups::{read_groups, write_groups};
pub use invented::invented;
pub use items::{Arms, read_arms, read_weights};
pub use map::{map_number, read_map, write_map};
