//! Where a rule was written.

use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

/// A line of a data file or pilot file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Origin {
    /// The file's path.
    pub file: Arc<str>,
    /// The line, from 1.
    pub line: usize,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A line's place and its tokens, kept so that a reason can quote it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Quote {
    pub(crate) origin: Origin,
    pub(crate) text: Arc<str>,
}

/// A value, and the line that gave it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Written<T> {
    pub(crate) value: T,
    pub(crate) quote: Quote,
}

/// A token as a data file would spell it.
pub(crate) fn spelled(token: &str) -> String {
    if token.contains('"') {
        format!("`{token}`")
    } else if token.is_empty() || token.contains(|c| c <= ' ') || token.starts_with(['#', '`']) {
        format!("\"{token}\"")
    } else {
        token.to_owned()
    }
}
