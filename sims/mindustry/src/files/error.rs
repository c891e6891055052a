//! Why a schematic cannot be read.

use std::fmt;

/// The class of a [`FileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The input is neither a `.msch` file nor the game's clipboard text.
    NotASchematic,
    /// It begins as a schematic does, but is cut short or malformed.
    Damaged,
    /// The text holds more than one schematic.
    Several,
    /// Its format version is newer than the reader's.
    Version,
    /// It is past a limit of the game's or of the reader's.
    TooLarge,
}

/// A refusal to read a schematic.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct FileError {
    /// The class of the error.
    pub kind: FileErrorKind,
    /// What is wrong, after the part of the schematic that it is in.
    pub cause: String,
}

impl FileError {
    /// The class of the error.
    pub fn kind(&self) -> FileErrorKind {
        self.kind
    }

    /// Always `None`: a schematic is read from bytes, and only the caller knows their file.
    pub fn file(&self) -> Option<&str> {
        None
    }

    /// Always `None`: the format has no lines. The [`message`](Self::message) names the part.
    pub fn line(&self) -> Option<usize> {
        None
    }

    /// Always `None`, like [`line`](Self::line).
    pub fn column(&self) -> Option<usize> {
        None
    }

    /// What is wrong, after the part of the schematic that it is in.
    pub fn message(&self) -> &str {
        &self.cause
    }

    pub(super) fn new(kind: FileErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, cause: cause.to_string() }
    }

    pub(super) fn damaged(cause: impl fmt::Display) -> Self {
        Self::new(FileErrorKind::Damaged, cause)
    }

    pub(super) fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {}", self.cause))
    }
}
