//! The lines of a section file, with its includes spliced in (spec section 8.1).

use std::fmt::Display;
use std::sync::Arc;

use super::error::{Warnings, excerpt};
use super::source::confined;
use super::{DataSource, FileError, FileErrorKind, Place};

const MOST_NESTED: usize = 32;
const MOST_FILES: usize = 4096;
const IGNORED_LINE: &str = "the game ignores this last line, because no line feed ends it";
const BYTE_ORDER_MARK: char = '\u{feff}';

/// C's `isspace`, which unlike Rust's has the vertical tab.
pub(super) fn is_space(character: char) -> bool {
    character.is_ascii_whitespace() || character == '\x0b'
}

pub(super) fn is_comment(character: char) -> bool {
    matches!(character, ';' | '#')
}

/// Whether only space and perhaps a comment remain.
pub(super) fn has_ended(rest: &str) -> bool {
    rest.trim_start_matches(is_space).chars().next().is_none_or(is_comment)
}

/// A file that is being read.
struct Open {
    path: String,
    text: String,
    /// Where its next line starts.
    offset: usize,
    place: Place,
}

/// A position in the current line, and the files that further lines come from.
pub(super) struct Lines<'a> {
    source: &'a dyn DataSource,
    open: Vec<Open>,
    files_read: usize,
    bytes_read: usize,
    most_bytes: usize,
    line: String,
    column: usize,
    ignored_line: Option<Place>,
    pub(super) place: Place,
    pub(super) warnings: Warnings,
}

impl<'a> Lines<'a> {
    pub(super) fn new(source: &'a dyn DataSource, path: &str, most_bytes: usize) -> Self {
        Self {
            source,
            open: Vec::new(),
            files_read: 0,
            bytes_read: 0,
            most_bytes,
            line: String::new(),
            column: 0,
            ignored_line: None,
            place: Place::whole(excerpt(path)),
            warnings: Warnings::default(),
        }
    }

    /// What is left of the current line.
    pub(super) fn rest(&self) -> &str {
        &self.line[self.column..]
    }

    pub(super) fn skip(&mut self, bytes: usize) {
        self.column += bytes;
    }

    pub(super) fn skip_space(&mut self) {
        self.column = self.line.len() - self.rest().trim_start_matches(is_space).len();
    }

    /// Steps over `prefix` if it comes next.
    pub(super) fn take(&mut self, prefix: &str) -> bool {
        let is_next = self.rest().starts_with(prefix);
        self.column += if is_next { prefix.len() } else { 0 };
        is_next
    }

    pub(super) fn syntax_error(&self, cause: impl Display) -> FileError {
        // The game knows no such mark, and it is invisible in an excerpt.
        if self.line.starts_with(BYTE_ORDER_MARK) {
            let cause = "a byte order mark is not allowed; save the file as UTF-8 without one";
            return self.place.error(FileErrorKind::Syntax, cause);
        }
        if self.line.contains('\0') {
            let cause = "this is not UTF-8 text, and may be UTF-16; save the file as UTF-8";
            return self.place.error(FileErrorKind::Syntax, cause);
        }
        self.place.error(FileErrorKind::Syntax, cause)
    }

    /// A table or a string that seems to have no end may have it on a line that was ignored.
    pub(super) fn with_likely_cause(&self, mut error: FileError) -> FileError {
        if let (FileErrorKind::Syntax, Some(place)) = (error.kind, &self.ignored_line) {
            error.cause += &format!(" ({place}: {IGNORED_LINE})");
        }
        error
    }

    pub(super) fn warn(&mut self, message: impl Display) {
        self.warnings.add(&self.place, message);
    }

    /// Moves to the next line that holds something, or returns false at the end of the text.
    pub(super) fn next_filled(&mut self) -> Result<bool, FileError> {
        while !self.open.is_empty() {
            if !self.next_in_file() {
                self.open.pop();
            } else if let Some(path) = included_path(&self.line).map(str::to_owned) {
                self.include(&path)?;
            } else if !has_ended(&self.line) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves to the next line of the same file, whatever it holds.
    pub(super) fn next_in_file(&mut self) -> bool {
        let Some(file) = self.open.last_mut() else { return false };
        let unread = &file.text[file.offset..];
        file.place.line += 1;
        let Some((line, _)) = unread.split_once('\n') else {
            // QUIRK: a last line without a line feed is ignored (section 8.1, `secfile-syntax`).
            if !has_ended(unread) {
                self.warnings.add(&file.place, IGNORED_LINE);
                self.ignored_line = Some(file.place.clone());
            }
            return false;
        };
        file.offset += line.len() + 1;
        let line = line.strip_prefix('\r').unwrap_or(line);
        line.strip_suffix('\r').unwrap_or(line).clone_into(&mut self.line);
        self.column = 0;
        if !Arc::ptr_eq(&self.place.file, &file.place.file) {
            self.place.file = Arc::clone(&file.place.file);
        }
        self.place.line = file.place.line;
        true
    }

    /// Makes the lines of another file come next.
    pub(super) fn include(&mut self, written: &str) -> Result<(), FileError> {
        let (path, text) = self.fetch(written)?;
        if let Some(first) = self.open.iter().position(|file| file.path == path) {
            let chain: Vec<_> = self.open[first..].iter().map(|file| file.path.as_str()).collect();
            let cause = format!("the includes form a cycle: {} -> {path}", chain.join(" -> "));
            return Err(self.place.error(FileErrorKind::IncludeCycle, cause));
        }
        if self.open.len() > MOST_NESTED {
            let cause = format!("includes are nested deeper than the limit of {MOST_NESTED}");
            return Err(self.place.error(FileErrorKind::Limit, cause));
        }
        let place = Place::whole(self.source.describe(&path));
        if text.contains('\r') && !text.contains('\n') {
            self.warnings.add(&place, "lines end in carriage returns alone, so the game sees none");
        }
        self.open.push(Open { path, text, offset: 0, place });
        Ok(())
    }

    /// A file's path within the data folders, and its whole text.
    pub(super) fn fetch(&mut self, written: &str) -> Result<(String, String), FileError> {
        let refusal =
            |kind, cause| self.place.error(kind, format!("`{}` {cause}", excerpt(written)));
        let path = confined(written)
            .ok_or_else(|| refusal(FileErrorKind::OutsideData, "leaves the data folders"))?;
        let named_here = |error: FileError| match (self.place.line, error.place.line) {
            (1.., 0) => self.place.error(error.kind, error),
            _ => error,
        };
        let text = (self.source.read(&path).map_err(named_here)?)
            .ok_or_else(|| refusal(FileErrorKind::Missing, "is in none of the data folders"))?;
        self.files_read += 1;
        self.bytes_read += text.len();
        if self.files_read > MOST_FILES || self.bytes_read > self.most_bytes {
            let cause = format!(
                "with its includes, this is past the limit of {MOST_FILES} files or {} MiB",
                self.most_bytes >> 20
            );
            return Err(self.place.error(FileErrorKind::Limit, cause));
        }
        Ok((path, text))
    }
}

fn included_path(line: &str) -> Option<&str> {
    let quoted = line.strip_prefix("*include")?.trim_start_matches(is_space).strip_prefix('"')?;
    let (path, rest) = quoted.split_once('"')?;
    has_ended(rest).then_some(path)
}
