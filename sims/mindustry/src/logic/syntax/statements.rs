//! Cuts a text into statements and words.

use std::ops::Range;

use super::{Warning, WarningKind};

/// Nothing at all may follow this many words of a statement.
const MOST_WORDS: usize = 16;

/// A stretch of one line of a program's text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// Its line, counted from 1.
    pub line: u32,
    /// The character of that line at which it begins, counted from 1.
    pub column: u32,
    /// Its bytes in the text.
    pub bytes: Range<usize>,
}

#[derive(Clone)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) span: Span,
}

impl Word<'_> {
    pub(super) fn warning(&self, kind: WarningKind) -> Warning {
        Warning { kind, word: self.text.to_owned(), span: self.span.clone() }
    }
}

/// The statements of a text that have any words, or the fault that refuses it.
pub(super) struct Statements<'a> {
    text: &'a str,
    offset: usize,
    line: u32,
    column: u32,
}

impl<'a> Statements<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1, column: 1 }
    }

    fn peek(&self) -> Option<char> {
        self.text[self.offset..].chars().next()
    }

    fn pass(&mut self) {
        let Some(passed) = self.peek() else { return };
        self.offset += passed.len_utf8();
        self.column = self.column.saturating_add(1);
        if passed == '\n' {
            self.line = self.line.saturating_add(1);
            self.column = 1;
        }
    }

    fn pass_until(&mut self, ends: impl Fn(char) -> bool) {
        while self.peek().is_some_and(|next| !ends(next)) {
            self.pass();
        }
    }

    fn statement(&mut self) -> Result<Vec<Word<'a>>, Warning> {
        let mut words: Vec<Word<'a>> = Vec::new();
        while let Some(next) = self.peek() {
            if let Some(last) = words.get(MOST_WORDS - 1) {
                return Err(last.warning(WarningKind::TooManyWords));
            }
            match next {
                '\n' | ';' => break,
                '#' => self.pass_until(|next| next == '\n'),
                ' ' | '\t' => self.pass(),
                _ => words.push(self.word()?),
            }
        }
        Ok(words)
    }

    fn word(&mut self) -> Result<Word<'a>, Warning> {
        let (start, line, column) = (self.offset, self.line, self.column);
        let mut fault = None;
        if self.peek() == Some('"') {
            self.pass();
            self.pass_until(|next| matches!(next, '"' | '\n'));
            if self.peek() == Some('"') {
                self.pass();
                fault = self.peek().filter(|&next| !ends_a_word(next)).map(WarningKind::AfterQuote);
            } else {
                fault = Some(WarningKind::OpenQuote);
            }
        } else {
            self.pass_until(ends_a_word);
        }
        let bytes = start..self.offset;
        let word = Word { text: &self.text[bytes.clone()], span: Span { line, column, bytes } };
        match fault {
            Some(kind) => Err(word.warning(kind)),
            None => Ok(word),
        }
    }
}

impl<'a> Iterator for Statements<'a> {
    type Item = Result<Vec<Word<'a>>, Warning>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.peek()? {
                ' ' | ';' | '\n' => self.pass(),
                // QUIRK: section 3, `logic-syntax`. It takes the next character with it.
                '\r' => {
                    self.pass();
                    self.pass();
                }
                _ => match self.statement() {
                    Ok(words) if words.is_empty() => {}
                    statement => return Some(statement),
                },
            }
        }
    }
}

fn ends_a_word(next: char) -> bool {
    matches!(next, ' ' | '\t' | '#' | ';' | '\n')
}
