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
