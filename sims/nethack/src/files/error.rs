//! Why a text cannot be read.

use std::fmt;

/// A fault in a species table or a room layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    place: Option<(usize, usize)>,
    cause: String,
}

impl FileError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { place: None, cause: cause.to_string() }
    }

    pub(super) fn at(line: usize, column: usize, cause: impl fmt::Display) -> Self {
        Self { place: Some((line, column)), ..Self::new(cause) }
    }

    /// The line and column, both from 1, unless the cause names the place in other terms.
    pub fn place(&self) -> Option<(usize, usize)> {
        self.place
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for FileError {}
