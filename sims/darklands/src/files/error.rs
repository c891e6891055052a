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
}

/// A byte of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Its offset, from 0.
    pub offset: usize,
}

impl FileError {
    pub(super) fn at(offset: usize, cause: impl Display) -> Self {
        Self { place: Place { offset }, cause: cause.to_string() }
    }
}
