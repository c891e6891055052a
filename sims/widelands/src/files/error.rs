//! Why a data file cannot be used.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

/// A mistake in a file, or a file that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileError {
    /// The file or folder.
    pub path: PathBuf,
    /// Where in the file, if that is known.
    pub place: Option<Place>,
    /// What is wrong.
    pub cause: String,
    kind: FileErrorKind,
}

/// What kind of trouble a [`FileError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The file or folder cannot be read.
    Io,
    /// A script is not valid Lua, or fails as it runs.
    Script,
    /// The game would not accept a manifest, a definition or a change.
    Invalid,
    /// The files pass one of sametick's limits.
    Limit,
    /// A script includes one of the game's own, and the game's data folder was not given.
    NeedsGameData,
    /// It needs a part of the game, or a feature of this crate, that is not here.
    Unsupported,
    /// It defines no site.
    Empty,
}

impl FileError {
    pub(super) fn new(kind: FileErrorKind, path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self { path: path.into(), place: None, cause: cause.to_string(), kind }
    }

    /// What kind of trouble it is.
    pub fn kind(&self) -> FileErrorKind {
        self.kind
    }

    /// The file or folder.
    pub fn file(&self) -> Option<&str> {
        self.path.to_str()
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The column, from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.cause
    }
}

/// Some bytes of a file's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line on which they start, from 1.
    pub line: usize,
    /// The column at which they start, from 1.
    pub column: usize,
    /// The whole text.
    pub source: String,
    /// The bytes at fault.
    pub span: Range<usize>,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(Place { line, column, .. }) = &self.place {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for FileError {}
