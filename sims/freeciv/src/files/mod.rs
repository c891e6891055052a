//! Reading saved games, ruleset folders, and the section files that both are made of.
//!
//! [`SaveFile`] reads a saved game, and [`load_folder`] a ruleset on disk. [`load`], [`load_output`]
//! and [`SectionFile::read`] take any [`DataSource`], such as [`GameData`] or a map from path to
//! text.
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
mod effect_types;
mod effects;
mod error;
mod game_data;
mod land;
mod lines;
mod loader;
mod lookup;
mod parser;
pub(crate) mod save;
mod section_file;
mod source;
mod values;

pub use error::{FileError, FileErrorKind, Place, Warning};
pub use game_data::GameData;
pub use loader::{Loaded, LoadedOutput, load, load_folder, load_output};
pub use save::SaveFile;
pub use section_file::{Entry, Section, SectionFile, Value};
pub use source::{DataFolders, DataSource};
