//! Copying one text, with its strings, quotations and comments (spec 10.1).

use std::collections::BTreeMap;
use std::rc::Rc;

use super::directive::Branch;
use super::find;
use super::preprocessor::Preprocessor;
use super::source::{Expansion, Frame, Place, Text};
use crate::files::error::{FileError, FileErrorKind};

/// The work of starting on a text, beyond its bytes.
const FRAME_WORK: usize = 100;

pub(super) type Parameters = BTreeMap<Vec<u8>, Expansion>;

/// What a text inherits from the place at which it is substituted.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Surroundings {
    pub(super) quoted: bool,
    /// The substitutions that are under way.
    pub(super) depth: usize,
}

/// What ends the stretch that is being copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Until {
    TextEnds,
    Quote,
    Bracket,
    WordEnds,
}

pub(super) struct Scanner<'s, 'a> {
    pub(super) wml: &'s mut Preprocessor<'a>,
    pub(super) frame: Rc<Frame>,
    pub(super) parameters: &'s Parameters,
    pub(super) surroundings: Surroundings,
    pub(super) at: usize,
    pub(super) branches: Vec<Branch>,
    /// An offset and its line, from which later lines are counted.
    pub(super) counted: (usize, usize),
}

impl<'s, 'a> Scanner<'s, 'a> {
    pub(super) fn new(
        wml: &'s mut Preprocessor<'a>,
        text: Rc<Text>,
        caller: Option<Place>,
        parameters: &'s Parameters,
        surroundings: Surroundings,
    ) -> Self {
        let counted = (0, text.first_line);
        let frame = Rc::new(Frame { text, caller });
        Self { wml, frame, parameters, surroundings, at: 0, branches: Vec::new(), counted }
    }

    pub(super) fn run(mut self, out: &mut Expansion) -> Result<(), FileError> {
        self.spend(FRAME_WORK + self.frame.text.bytes.len())?;
        self.copy(Until::TextEnds, out)?;
        match self.branches.last() {
            Some(branch) => Err(self.syntax(branch.offset, "this condition has no `#endif`")),
            None => Ok(()),
        }
    }

    /// Copies text to `out`, and stops before what ends it.
    pub(super) fn copy(&mut self, until: Until, out: &mut Expansion) -> Result<(), FileError> {
        loop {
            let quoted = self.surroundings.quoted;
            let stops = |byte: u8| match byte {
                b'"' | b'{' | b'<' => true,
                b'#' => !quoted,
                b')' => until == Until::Bracket,
                b'}' | b'(' => until == Until::WordEnds,
                _ => until == Until::WordEnds && byte.is_ascii_whitespace(),
            };
            let rest = self.rest();
            self.emit(rest.iter().position(|&byte| stops(byte)).unwrap_or(rest.len()), out);
            match self.rest() {
                [b'<', b'<', inside @ ..] => {
                    let unclosed = || self.syntax(self.at, "this `<<` is never closed");
                    self.emit(find(inside, b">>").ok_or_else(unclosed)? + 4, out);
                }
                [b'<', ..] => self.emit(1, out),
                [b'"', ..] if until == Until::Quote => return Ok(()),
                [b'"', ..] if until == Until::TextEnds && quoted => {
                    let message = "text that is substituted inside a quotation cannot hold a `\"`";
                    return Err(self.syntax(self.at, message));
                }
                [b'"', ..] => self.quotation(out)?,
                [b'{', ..] => self.substitution(out)?,
                [b'#', ..] => self.directive()?,
                _ => return Ok(()),
            }
        }
    }

    fn quotation(&mut self, out: &mut Expansion) -> Result<(), FileError> {
        let start = self.at;
        let outside = std::mem::replace(&mut self.surroundings.quoted, true);
        self.emit(1, out);
        self.copy(Until::Quote, out)?;
        self.surroundings.quoted = outside;
        if self.rest().is_empty() {
            return Err(self.syntax(start, "this quotation is never closed"));
        }
        self.emit(1, out);
        Ok(())
    }

    fn emit(&mut self, length: usize, out: &mut Expansion) {
        if self.acts() {
            out.push(&self.rest()[..length], &self.frame, self.at);
        }
        self.at += length;
    }

    pub(super) fn rest(&self) -> &[u8] {
        &self.frame.text.bytes[self.at..]
    }

    /// Whether this text counts, or a condition skips it.
    pub(super) fn acts(&self) -> bool {
        self.branches.last().is_none_or(Branch::acts)
    }

    pub(super) fn place(&self, offset: usize) -> Place {
        Place { frame: Rc::clone(&self.frame), offset }
    }

    pub(super) fn spend(&mut self, work: usize) -> Result<(), FileError> {
        self.wml.spend(work).map_err(|error| self.place(self.at).blame(error))
    }

    pub(super) fn error(&self, offset: usize, kind: FileErrorKind, message: &str) -> FileError {
        self.place(offset).blame(FileError::new(kind, message))
    }

    pub(super) fn syntax(&self, offset: usize, message: &str) -> FileError {
        self.error(offset, FileErrorKind::Syntax, message)
    }
}
