//! Why a file cannot be read.

use std::fmt::{self, Display};
use std::ops::Range;

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileError {
    /// Where in the text. A saved game has no lines, so its errors have line 0 and no bytes.
    pub place: Place,
    /// What is wrong.
    pub cause: String,
    kind: FileErrorKind,
    column: usize,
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

/// The kinds of [`FileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// A route is not TOML, or lacks a key, or has an unknown one.
    Syntax,
    /// A route has a value that makes no sense.
    Invalid,
    /// It is no saved game of OpenTTD.
    NotASave,
    /// It was saved by OpenTTD 1.11 or older.
    TooOld,
    /// It was saved by JGRPP or another patchpack.
    Fork,
    /// It ends too soon.
    Cut,
    /// Its data contradicts itself or the format.
    Damaged,
    /// It is past a limit of size.
    TooLarge,
}

impl FileError {
    pub(super) fn at(
        kind: FileErrorKind,
        text: &str,
        span: Range<usize>,
        cause: impl Display,
    ) -> Self {
        let before = &text[..text.floor_char_boundary(span.start)];
        let line = 1 + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&character| character != '\n').count();
        Self { place: Place { line, span }, cause: cause.to_string(), kind, column }
    }

    /// An error in a saved game.
    pub(super) fn new(kind: FileErrorKind, cause: impl Display) -> Self {
        Self { place: Place { line: 0, span: 0..0 }, cause: cause.to_string(), kind, column: 0 }
    }

    /// What sort of error it is.
    pub fn kind(&self) -> FileErrorKind {
        self.kind
    }

    /// Always `None`: this game's readers are given one file's contents, and not its name.
    pub fn file(&self) -> Option<&str> {
        None
    }

    /// The line, from 1, if the file is text.
    pub fn line(&self) -> Option<usize> {
        (self.place.line > 0).then_some(self.place.line)
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> Option<usize> {
        (self.column > 0).then_some(self.column)
    }

    /// What is wrong, without the line.
    pub fn message(&self) -> &str {
        &self.cause
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line() {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for FileError {}
