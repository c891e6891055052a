//! Errors and warnings, with their places.

use std::fmt;
use std::sync::Arc;

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The file, as the [`DataSource`](super::DataSource) describes it.
    pub file: Arc<str>,
    /// The line, from 1, or 0 for the file as a whole.
    pub line: usize,
}

impl Place {
    pub(super) fn whole(file: impl fmt::Display) -> Self {
        Self { file: file.to_string().into(), line: 0 }
    }

    pub(super) fn error(&self, kind: FileErrorKind, cause: impl fmt::Display) -> FileError {
        FileError { place: self.clone(), kind, cause: cause.to_string() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.file),
            line => write!(f, "{}:{line}", self.file),
        }
    }
}

/// The class of a [`FileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The text breaks the format's rules.
    Syntax,
    /// A file is in none of the data folders.
    Missing,
    /// A file includes one that is already being read.
    IncludeCycle,
    /// A path leads out of the data folders.
    OutsideData,
    /// A file cannot be read or unpacked.
    Unreadable,
    /// The input is past one of this reader's limits, which the game may not have.
    Limit,
    /// The ruleset or the save is for another version of Freeciv.
    Version,
    /// The files parse, but do not make a ruleset or a game.
    Invalid,
    /// The save is from before the start of a game, and has no cities.
    NotStarted,
    /// The save uses something that the rules which it was opened with lack.
    OtherRules,
}

/// Why a file, a ruleset or a save was refused. It displays as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
#[non_exhaustive]
pub struct FileError {
    /// Where.
    pub place: Place,
    /// The class of the error.
    pub kind: FileErrorKind,
    /// What is wrong.
    pub cause: String,
}

impl FileError {
    /// The class of the error.
    pub fn kind(&self) -> FileErrorKind {
        self.kind
    }

    /// The file.
    pub fn file(&self) -> Option<&str> {
        Some(&self.place.file)
    }

    /// The line, from 1, unless the error is about the whole file.
    pub fn line(&self) -> Option<usize> {
        Some(self.place.line).filter(|&line| line > 0)
    }

    /// The column, which this game's readers do not keep.
    pub fn column(&self) -> Option<usize> {
        None
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.cause
    }
}

/// Something that was accepted, but is unlikely to do what its author meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Where.
    pub place: Place,
    /// What was found, and what was done about it.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}

/// The first warnings of a reading. A damaged file could have one for every line.
#[derive(Clone, Debug, Default)]
pub(super) struct Warnings(pub(super) Vec<Warning>);

impl Warnings {
    const MOST: usize = 100;

    pub(super) fn add(&mut self, place: &Place, message: impl fmt::Display) {
        let message = match self.0.len() {
            ..Self::MOST => message.to_string(),
            Self::MOST => "further warnings are left out".to_owned(),
            _ => return,
        };
        self.0.push(Warning { place: place.clone(), message });
    }
}

/// The start of a user's text, for a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
