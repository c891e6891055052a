//! Why a trace cannot be used.

use std::{fmt, io};

use serde::Serialize;

use crate::value::shortened;
use crate::{SimError, SimErrorKind};

/// The class of a [`TraceError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TraceErrorKind {
    /// The file cannot be read or written.
    Io,
    /// A line is not what the format describes.
    Malformed,
    /// The file ends early, or its footer does not match.
    Truncated,
    /// A line is past a limit of size or nesting.
    TooLarge,
    /// The sim is unknown, or refuses the setup or an operation.
    Refused,
    /// The work is past the [`Budget`](crate::Budget).
    OverBudget,
    /// The program under test hung, exited or broke the protocol.
    Program,
    /// The implementation under test lacks the setup or the operation.
    NotImplemented,
}

/// A cause, and the place in the file where it is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TraceError {
    /// The class of the error.
    pub kind: TraceErrorKind,
    /// The line, from 1.
    pub line: Option<u64>,
    /// The byte within the line, from 1.
    pub column: Option<u64>,
    /// What is wrong.
    pub cause: String,
}

impl TraceError {
    /// An error with no place.
    pub fn new(kind: TraceErrorKind, cause: impl fmt::Display) -> Self {
        Self { kind, line: None, column: None, cause: shortened(&cause.to_string(), 2000) }
    }

    /// Sets the line.
    #[must_use]
    pub fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for TraceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            _ => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for TraceError {}

impl From<io::Error> for TraceError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                Self::new(TraceErrorKind::Truncated, "truncated: the gzip stream ends early")
            }
            _ => Self::new(TraceErrorKind::Io, error),
        }
    }
}

impl From<SimError> for TraceError {
    fn from(error: SimError) -> Self {
        match error.kind() {
            SimErrorKind::OverBudget => Self::new(TraceErrorKind::OverBudget, error),
            _ => Self::new(TraceErrorKind::Refused, error),
        }
    }
}
