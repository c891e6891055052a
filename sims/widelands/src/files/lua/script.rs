//! The text of a Lua file, and places in it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::files::{FileError, FileErrorKind, Place};

#[derive(Debug)]
pub(super) struct Script {
    /// Its path in the tree that scripts see.
    pub(super) name: String,
    /// The path that messages show.
    pub(super) shown: String,
    /// The index of the pack that holds it, unless it is the game's.
    pub(super) pack: Option<usize>,
    pub(super) text: String,
}

/// The line of a call.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub(super) script: Arc<Script>,
    pub(super) line: usize,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.script.shown, self.line)
    }
}

impl Script {
    pub(super) fn mentions(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.contains(word))
    }

    pub(super) fn error_at(
        &self,
        kind: FileErrorKind,
        span: Range<usize>,
        cause: String,
    ) -> FileError {
        let before = self.text.get(..span.start).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let mut error = FileError::new(kind, &self.shown, cause);
        error.place = Some(Place { line, column, source: self.text.clone(), span });
        error
    }

    /// The bytes of a line, counted from 1, without its indentation.
    pub(super) fn line(&self, number: usize) -> Range<usize> {
        let mut lines = self.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(number.saturating_sub(1)).map(str::len).sum();
        let line = lines.next().unwrap_or_default().trim_end();
        start + line.len() - line.trim_start().len()..start + line.len()
    }

    /// Where a string literal with just this content starts, outside comments and not above the
    /// line `from`. One below the key `after` is preferred, since several programs may have the
    /// same line.
    pub(super) fn literal(&self, content: &str, from: usize, after: &str) -> Option<usize> {
        let quoted = [format!("\"{content}\""), format!("'{content}'")];
        let mut start = self.line(from).start;
        let mut is_below = false;
        let mut first = None;
        for line in self.text[start..].split_inclusive('\n') {
            let rest = line.trim_start().strip_prefix(after);
            is_below |= rest.is_some_and(|rest| rest.trim_start().starts_with('='));
            let column = quoted.iter().find_map(|literal| line.find(literal));
            if let Some(column) = column.filter(|&column| !line[..column].contains("--")) {
                if is_below {
                    return Some(start + column + 1);
                }
                first = first.or(Some(start + column + 1));
            }
            start += line.len();
        }
        first
    }
}
