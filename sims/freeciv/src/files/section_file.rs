//! A section file that has been read.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;
use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::error::excerpt;
use super::{DataSource, FileError, FileErrorKind, Place, Warning};

/// A stored value.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// `TRUE` or `FALSE`.
    Bool(bool),
    /// A number without a point.
    Integer(i32),
    /// A number with a point.
    Float(f32),
    /// Text.
    String(String),
}

/// The value for a message: long text is cut.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(flag) => f.write_str(if *flag { "TRUE" } else { "FALSE" }),
            Self::Integer(number) => number.fmt(f),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::String(text) => write!(f, "\"{}\"", excerpt(text)),
        }
    }
}

/// A value with its name, such as `flags,2` or `reqs0.type`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// Its name within its section.
    pub name: String,
    /// Its value.
    pub value: Value,
    /// Where the value starts.
    pub place: Place,
}

/// A section, however often it was reopened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// Its name.
    pub name: String,
    /// Its entries, in order of reading.
    pub entries: Vec<Entry>,
    /// Where it first appears.
    pub place: Place,
}

/// The sections and entries of a file and of all that it includes.
///
/// The reader refuses more than 16 MiB of text, 4096 files, 32 nested includes, 500,000 sections
/// and values, or 200 bytes in a name.
#[derive(Clone, Debug)]
pub struct SectionFile {
    sections: Vec<Section>,
    section_positions: HashMap<String, usize>,
    /// The section and the position within it, by `section.entry`.
    entry_positions: HashMap<String, (usize, usize)>,
    pub(super) warnings: Vec<Warning>,
}

impl SectionFile {
    /// Reads the file at `path`, which like its includes is relative to the data folders.
    pub fn read(source: &dyn DataSource, path: &str) -> Result<Self, FileError> {
        let (file, outcome) =
            super::parser::parse_partly(source, path, super::parser::Reading::WHOLE);
        outcome.map(|()| file)
    }

    /// The sections, in order of first appearance.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// The entry at `section.entry`. Letter case matters.
    pub fn get(&self, path: &str) -> Option<&Entry> {
        let &(section, entry) = self.entry_positions.get(path)?;
        Some(&self.sections[section].entries[entry])
    }

    /// What the game would silently drop.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(super) fn empty() -> Self {
        Self {
            sections: Vec::new(),
            section_positions: HashMap::new(),
            entry_positions: HashMap::new(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn section(&self, name: &str) -> Option<&Section> {
        self.section_positions.get(name).map(|&position| &self.sections[position])
    }

    /// Opens or reopens a section, and returns its position.
    pub(super) fn open(&mut self, name: &str, place: &Place) -> usize {
        *self.section_positions.entry(name.to_owned()).or_insert_with(|| {
            let name = name.to_owned();
            let place = place.clone();
            self.sections.push(Section { name, entries: Vec::new(), place });
            self.sections.len() - 1
        })
    }

    pub(super) fn insert(&mut self, section: usize, entry: Entry) -> Result<(), FileError> {
        let path = [&self.sections[section].name, ".", &entry.name].concat();
        match self.entry_positions.entry(path) {
            Slot::Occupied(taken) => {
                let (section, position) = *taken.get();
                let first = &self.sections[section].entries[position].place;
                let cause = format!("`{}` is already set, at {first}", taken.key());
                Err(entry.place.error(FileErrorKind::Syntax, cause))
            }
            Slot::Vacant(free) => {
                let entries = &mut self.sections[section].entries;
                free.insert((section, entries.len()));
                entries.push(entry);
                Ok(())
            }
        }
    }
}
