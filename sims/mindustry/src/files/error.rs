//! Why a schematic cannot be read.

use std::fmt;

/// The class of a [`SchematicError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SchematicErrorKind {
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

/// A refusal to read a schematic. Its message gives the place in the file and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SchematicError {
    kind: SchematicErrorKind,
    message: String,
}

impl SchematicError {
    pub(super) fn new(kind: SchematicErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, message: cause.to_string() }
    }

    pub(super) fn damaged(cause: impl fmt::Display) -> Self {
        Self::new(SchematicErrorKind::Damaged, cause)
    }

    pub(super) fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {}", self.message))
    }

    /// The class of the error.
    pub fn kind(&self) -> SchematicErrorKind {
        self.kind
    }
}
