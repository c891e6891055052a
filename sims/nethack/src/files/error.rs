//! Why a text cannot be read.

use std::fmt;

/// A fault in a species table or a room layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileError {
    /// Where in the text, unless the cause names the place in other terms.
    pub place: Option<Place>,
    /// What is wrong.
    pub cause: String,
}

/// A character of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
}

impl FileError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { place: None, cause: cause.to_string() }
    }

    pub(super) fn at(line: usize, column: usize, cause: impl fmt::Display) -> Self {
        Self { place: Some(Place { line, column }), ..Self::new(cause) }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for FileError {}
