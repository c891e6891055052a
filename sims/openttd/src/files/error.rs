//! Why a text cannot be read.

use std::fmt::Display;
use std::ops::Range;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}: {cause}", place.line)]
#[non_exhaustive]
pub struct FileError {
    /// Where in the text.
    pub place: Place,
    /// What is wrong.
    pub cause: String,
}

/// Some bytes of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line on which they start, from 1.
    pub line: usize,
    /// The bytes at fault.
    pub span: Range<usize>,
}

impl FileError {
    pub(super) fn new(text: &str, span: Range<usize>, cause: impl Display) -> Self {
        let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        Self { place: Place { line, span }, cause: cause.to_string() }
    }
}
