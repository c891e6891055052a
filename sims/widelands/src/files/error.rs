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
}

/// Some bytes of a file's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The whole text.
    pub source: String,
    /// The bytes at fault.
    pub span: Range<usize>,
}

impl Place {
    /// The line and the column at which it starts, both from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = self.source.get(..self.span.start).unwrap_or_default();
        let own_line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, own_line.chars().count() + 1)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some((line, column)) = self.place.as_ref().map(Place::line_and_column) {
            write!(f, ":{line}:{column}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for FileError {}
