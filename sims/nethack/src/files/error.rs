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
    kind: FileErrorKind,
}

/// The class of a [`FileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The text is not in the format.
    Syntax,
    /// It describes something that the game cannot have.
    Invalid,
    /// It holds more than a fixed limit allows.
    Limit,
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
    pub(super) fn new(kind: FileErrorKind, cause: impl fmt::Display) -> Self {
        Self { place: None, cause: cause.to_string(), kind }
    }

    pub(super) fn at(self, line: usize, column: usize) -> Self {
        Self { place: Some(Place { line, column }), ..self }
    }

    /// The class of the error.
    pub fn kind(&self) -> FileErrorKind {
        self.kind
    }

    /// Always `None`: these readers take one text, whose name the caller knows.
    pub fn file(&self) -> Option<&str> {
        None
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The column, from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.column)
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.cause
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
