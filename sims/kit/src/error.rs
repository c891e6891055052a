//! Why a question gets no answer.

use std::fmt;

use sametick_core::OverBudget;

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question does not fit its schema: a field is unknown, missing or of the wrong form.
    Malformed,
    /// A file or a value cannot be used, or is past a fixed limit.
    Invalid,
    /// The answer needs more work than the budget allows.
    OverBudget,
}

/// A refusal. Its message names the file, place and cause, and calls fields by their flags.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

impl Error {
    pub(crate) fn malformed(message: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::Malformed, message: message.to_string() }
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        let mut kind = ErrorKind::Invalid;
        let mut causes: Vec<String> = error.chain().map(ToString::to_string).collect();
        if OverBudget::is_cause_of(error.as_ref()) {
            kind = ErrorKind::OverBudget;
            // The last source only marks the kind.
            causes.pop();
        } else if let Some(inner) = error.downcast_ref::<Self>() {
            kind = inner.kind;
        }
        // Some errors repeat their source in their own message.
        causes.dedup_by(|source, outer| outer.ends_with(source.as_str()));
        Self { kind, message: causes.join(": ") }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
