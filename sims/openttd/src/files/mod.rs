//! Readers of the game's `openttd.cfg`, and of route files. They take text, and do no I/O.

mod config;
mod route;

use std::fmt::Display;
use std::ops::Range;

pub use config::{Config, read_config};
pub use route::read_route;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct FileError {
    /// The line, from 1.
    pub line: usize,
    /// The offending bytes of the text.
    pub span: Range<usize>,
    /// The cause, without the place.
    pub cause: String,
}

impl FileError {
    fn new(text: &str, span: Range<usize>, cause: impl Display) -> Self {
        let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Self { line, span, cause: cause.to_string() }
    }
}
