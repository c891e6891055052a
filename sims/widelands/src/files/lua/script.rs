//! The text of a Lua file, and places in it.

use std::ops::Range;
use std::path::PathBuf;

use super::tables::SITE_METHOD;
use crate::files::{FileError, Place};

#[derive(Debug)]
pub(super) struct Script {
    /// The path that messages show.
    pub(super) path: PathBuf,
    pub(super) text: String,
}

impl Script {
    pub(super) fn mentions(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.contains(word))
    }

    pub(super) fn may_define_a_site(&self) -> bool {
        self.mentions(&[SITE_METHOD]) || self.path.iter().any(|part| part == "productionsites")
    }

    pub(super) fn error_at(&self, span: Range<usize>, cause: String) -> FileError {
        let before = self.text.get(..span.start).unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let place = Some(Place { line, column, source: self.text.clone(), span });
        FileError { path: self.path.clone(), place, cause }
    }

    /// The bytes of a line, counted from 1, without its indentation.
    pub(super) fn line(&self, number: usize) -> Range<usize> {
        let mut lines = self.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(number.saturating_sub(1)).map(str::len).sum();
        let line = lines.next().unwrap_or_default().trim_end();
        start + line.len() - line.trim_start().len()..start + line.len()
    }

    /// Where a string literal with just this content starts. One outside comments and below the
    /// key `after` is preferred, since several programs may have the same line.
    pub(super) fn literal(&self, content: &str, after: &str) -> Option<usize> {
        let quoted = [format!("\"{content}\""), format!("'{content}'")];
        let (mut start, mut is_below, mut first) = (0, false, None);
        for line in self.text.split_inclusive('\n') {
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
