//! Why a file cannot be read.

use std::{fmt, io};

/// The class of a [`FileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// A file or folder is missing, or could not be read.
    Unreadable,
    /// It is not what it should be.
    Invalid,
    /// It is past a limit of size or nesting.
    TooLarge,
}

/// A fault that keeps a file from being read, with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    kind: FileErrorKind,
    file: Option<String>,
    line: Option<usize>,
    message: String,
}

impl FileError {
    pub(super) fn new(kind: FileErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, file: None, line: None, message: message.to_string() }
    }

    pub(super) fn of_io(file: &str, error: &io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::FileTooLarge | io::ErrorKind::QuotaExceeded => FileErrorKind::TooLarge,
            _ => FileErrorKind::Unreadable,
        };
        Self::new(kind, error).in_file(file)
    }

    pub(super) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn in_file(self, file: &str) -> Self {
        Self { file: Some(file.to_owned()), ..self }
    }

    /// The class of the fault.
    pub fn kind(&self) -> FileErrorKind {
        self.kind
    }

    /// The file or folder.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The column. No fault of these files has one: each concerns a whole line.
    pub fn column(&self) -> Option<usize> {
        None
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for FileError {}
