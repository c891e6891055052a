//! What all readers of one file share: its name, and what they have to say about it.

use std::borrow::Cow;
use std::sync::Arc;

use super::FileError;
use super::syntax::{Node, read_number};
use crate::rules::origin::{Origin, Quote, Written, spelled};
use crate::{Date, Notice, NoticeKind};

/// A quote is cut after this many bytes, so that a line of prose is not kept whole.
const LONGEST_QUOTE: usize = 200;

pub(super) struct Reading {
    file: Arc<str>,
    notices: Vec<Notice>,
    /// The first fault. Readers go on after it, so that they need not each return a `Result`.
    fault: Option<FileError>,
}

impl Reading {
    pub(super) fn new(file: &str) -> Self {
        Self { file: file.into(), notices: Vec::new(), fault: None }
    }

    /// The file's text. The game reads bytes, so a stray one is no reason to refuse a plugin.
    pub(super) fn text<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        let text = String::from_utf8_lossy(bytes);
        if let Cow::Owned(mended) = &text {
            let before = mended.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            let origin = Origin { file: Arc::clone(&self.file), line: before.split('\n').count() };
            self.notices.push(Notice { kind: NoticeKind::NotUtf8, origin });
        }
        if has_only_carriage_returns(&text) {
            let origin = Origin { file: Arc::clone(&self.file), line: 1 };
            self.notices.push(Notice { kind: NoticeKind::CarriageReturns, origin });
        }
        text
    }

    pub(super) fn finish(self) -> Result<Vec<Notice>, FileError> {
        match self.fault {
            Some(fault) => Err(fault.in_file(&self.file)),
            None => Ok(self.notices),
        }
    }

    pub(super) fn fail(&mut self, fault: FileError) {
        self.fault.get_or_insert(fault);
    }

    pub(super) fn note(&mut self, kind: NoticeKind, node: &Node<'_>) {
        self.notices.push(Notice { kind, origin: self.origin(node) });
    }

    /// Reads something that keeps its own notices, and gives them with it.
    pub(super) fn apart<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, Vec<Notice>) {
        let outer = std::mem::take(&mut self.notices);
        let value = read(self);
        (value, std::mem::replace(&mut self.notices, outer))
    }

    pub(super) fn origin(&self, node: &Node<'_>) -> Origin {
        Origin { file: Arc::clone(&self.file), line: node.line }
    }

    pub(super) fn quote(&self, node: &Node<'_>) -> Quote {
        let mut text = String::new();
        for token in &node.tokens {
            if !text.is_empty() {
                text.push(' ');
            }
            text.push_str(&spelled(token));
            if text.len() > LONGEST_QUOTE {
                text.truncate(text.floor_char_boundary(LONGEST_QUOTE));
                text.push_str("...");
                break;
            }
        }
        Quote { origin: self.origin(node), text: text.into() }
    }

    pub(super) fn written<T>(&self, value: T, node: &Node<'_>) -> Written<T> {
        Written { value, quote: self.quote(node) }
    }

    /// A token where a number is wanted: any other, or none, is 0.
    pub(super) fn real(&mut self, node: &Node<'_>, index: usize) -> f64 {
        node.token(index).and_then(|token| self.number(node, token)).unwrap_or(0.0)
    }

    pub(super) fn number(&mut self, node: &Node<'_>, token: &str) -> Option<f64> {
        let (value, fits) = read_number(token)?;
        if !fits {
            self.note(NoticeKind::HugeNumber, node);
        }
        Some(if value.is_nan() { 0.0 } else { value.clamp(f64::MIN, f64::MAX) })
    }

    pub(super) fn int(&mut self, node: &Node<'_>, index: usize) -> i32 {
        let value = self.real(node, index).trunc();
        if !(f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&value) {
            self.note(NoticeKind::HugeNumber, node);
        }
        value as i32
    }

    pub(super) fn long(&mut self, node: &Node<'_>, index: usize) -> i64 {
        let value = self.real(node, index);
        self.truncated(node, value)
    }

    pub(super) fn truncated(&mut self, node: &Node<'_>, value: f64) -> i64 {
        if !(i64::MIN as f64..i64::MAX as f64).contains(&value) {
            self.note(NoticeKind::HugeNumber, node);
        }
        value as i64
    }

    /// The date in a line such as `date 16 11 3013`.
    pub(super) fn date(&mut self, node: &Node<'_>) -> Option<Date> {
        node.token(3)?;
        Date::new(self.int(node, 1), self.int(node, 2), self.int(node, 3))
    }
}

pub(super) fn has_only_carriage_returns(text: &str) -> bool {
    let lines = text.trim_end();
    !lines.contains('\n') && lines.contains('\r')
}
