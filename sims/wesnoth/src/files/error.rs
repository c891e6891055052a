//! Why a file cannot be read.

use std::fmt;

/// A longer trail is shown by its two ends.
const MOST_CALLERS_SHOWN: usize = 8;

/// The class of a [`FileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// A file could not be read or unpacked.
    Unreadable,
    /// It is not well-formed WML, or it stops itself with `#error`.
    Syntax,
    /// It names a macro, file or unit type that does not exist.
    Missing,
    /// It names a path outside the folders given.
    Outside,
    /// It is well-formed, and what it says cannot be used.
    Invalid,
    /// It is past a limit of size, nesting or work.
    TooLarge,
}

/// A fault in one of the game's files, with its place and the macros that led there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: FileErrorKind,
    message: String,
    file: Option<String>,
    line: Option<usize>,
    trail: Vec<String>,
}

impl FileError {
    pub(super) fn new(kind: FileErrorKind, message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Details { kind, message, file: None, line: None, trail: Vec::new() }))
    }

    /// Names the file, for a reader that was given only its bytes.
    #[must_use]
    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.0.file = Some(file.into());
        self
    }

    pub(super) fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    pub(super) fn reached_by(mut self, trail: Vec<String>) -> Self {
        self.0.trail = trail;
        self
    }

    /// The class of the fault.
    pub fn kind(&self) -> FileErrorKind {
        self.0.kind
    }

    /// The file in which the faulty text was written.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line there, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// Always `None`: macros move text within a line, so only lines are traced.
    pub fn column(&self) -> Option<usize> {
        None
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The macro calls and includes that led there, innermost first.
    pub fn trail(&self) -> &[String] {
        &self.0.trail
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line()) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(self.message())?;
        let end = MOST_CALLERS_SHOWN / 2;
        let hidden = end..self.trail().len().saturating_sub(end);
        for (depth, caller) in self.trail().iter().enumerate() {
            if !hidden.contains(&depth) {
                write!(f, "\n  {caller}")?;
            } else if depth == hidden.start {
                write!(f, "\n  ... and {} more", hidden.len())?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for FileError {}

/// A piece of a user's file, short enough for a message.
pub(super) fn excerpt(bytes: &[u8]) -> String {
    const MOST_BYTES: usize = 100;
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(MOST_BYTES)]);
    let text = text.replace(char::is_control, " ");
    if bytes.len() > MOST_BYTES { text + "..." } else { text }
}
