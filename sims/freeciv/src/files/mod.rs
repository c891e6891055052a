//! Reading ruleset folders, and the section files that they are made of (spec section 8).
//!
//! [`load_folder`] reads a ruleset from disk. [`load`] and [`SectionFile::read`] take any
//! [`DataSource`], such as a map from path to text.
//!
//! ```
//! use std::collections::BTreeMap;
//! use sametick_freeciv::files::{SectionFile, Value};
//!
//! let text = "[civstyle]\ngranary_food_ini = 20, 30 ; by size\n";
//! let data = BTreeMap::from([("mod/game.ruleset".to_owned(), text.to_owned())]);
//! let file = SectionFile::read(&data, "mod/game.ruleset")?;
//! let entry = file.get("civstyle.granary_food_ini,1").unwrap();
//! assert_eq!((&entry.value, entry.place.line), (&Value::Integer(30), 2));
//! # Ok::<(), sametick_freeciv::files::FileError>(())
//! ```

mod catalogue;
mod error;
mod lines;
mod loader;
mod lookup;
mod parser;
mod section_file;
mod source;
mod values;

pub use error::{FileError, FileErrorKind, Place, Warning};
pub use loader::{Loaded, load, load_folder};
pub use section_file::{Entry, Section, SectionFile, Value};
pub use source::{DataFolders, DataSource};
