//! Why a file cannot be read or written.

use std::fmt::Display;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("offset {:#X}: {cause}", place.offset)]
#[non_exhaustive]
pub struct FileError {
    /// Where in the file.
    pub place: Place,
    /// What is wrong.
    pub cause: String,
    kind: FileErrorKind,
}

/// The class of a [`FileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The file is shorter or longer than its format.
    Length,
    /// It holds something that the format cannot.
    Invalid,
    /// There are more records than the format has room for.
    Limit,
}

/// A byte of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Its offset, from 0.
    pub offset: usize,
}

impl FileError {
    pub(super) fn at(kind: FileErrorKind, offset: usize, cause: impl Display) -> Self {
        Self { place: Place { offset }, cause: cause.to_string(), kind }
    }

    /// The class of the error.
    pub fn kind(&self) -> FileErrorKind {
        self.kind
    }

    /// Always `None`: these readers take one file's bytes, whose name the caller knows.
    pub fn file(&self) -> Option<&str> {
        None
    }

    /// Always `None`: the files are binary, so the [place](Self::place) is an offset.
    pub fn line(&self) -> Option<usize> {
        None
    }

    /// Always `None`, like the [line](Self::line).
    pub fn column(&self) -> Option<usize> {
        None
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.cause
    }
}
