//! Where preprocessed text came from.

use std::rc::Rc;

use super::line_breaks;
use crate::files::error::FileError;

/// A path inside one of the folders given.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Location {
    pub(super) root: usize,
    pub(super) path: String,
}

/// A file, as messages name it and as `./` starts from it.
#[derive(Debug)]
pub(super) struct Origin {
    pub(super) name: String,
    pub(super) folder: Location,
}

/// A file's text, a macro's body, or a parameter's default.
#[derive(Debug)]
pub(super) struct Text {
    pub(super) bytes: Vec<u8>,
    pub(super) origin: Rc<Origin>,
    pub(super) first_line: usize,
    pub(super) macro_name: Option<String>,
}

/// One reading of a text.
#[derive(Debug)]
pub(super) struct Frame {
    pub(super) text: Rc<Text>,
    pub(super) caller: Option<Place>,
}

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub(super) frame: Rc<Frame>,
    pub(super) offset: usize,
}

impl Place {
    fn line(&self) -> usize {
        let text = &self.frame.text;
        text.first_line + line_breaks(&text.bytes[..self.offset.min(text.bytes.len())])
    }

    /// Gives an error this file and line, and the calls that led here.
    pub(super) fn blame(&self, error: FileError) -> FileError {
        let mut trail = Vec::new();
        let mut frame = &self.frame;
        while let Some(caller) = &frame.caller {
            let at = format!("{}:{}", caller.frame.text.origin.name, caller.line());
            trail.push(match &frame.text.macro_name {
                Some(name) => format!("in the macro {name}, called at {at}"),
                None => format!("included at {at}"),
            });
            frame = &caller.frame;
        }
        error.in_file(&self.frame.text.origin.name).on_line(self.line()).reached_by(trail)
    }
}

/// Preprocessed bytes, with the place at which each stretch of them was written.
#[derive(Clone, Debug, Default)]
pub(in crate::files) struct Expansion {
    pub(super) bytes: Vec<u8>,
    stretches: Vec<(usize, Place)>,
}

impl Expansion {
    /// The work of copying it, in bytes.
    pub(super) fn size(&self) -> usize {
        self.bytes.len() + self.stretches.len() * size_of::<(usize, Place)>()
    }

    /// Appends bytes that stand at `offset` in the frame's text.
    pub(super) fn push(&mut self, bytes: &[u8], frame: &Rc<Frame>, offset: usize) {
        if bytes.is_empty() {
            return;
        }
        let goes_on = self.stretches.last().is_some_and(|(start, place)| {
            Rc::ptr_eq(&place.frame, frame) && place.offset + (self.bytes.len() - start) == offset
        });
        if !goes_on {
            self.part_quotes(bytes);
            self.stretches.push((self.bytes.len(), Place { frame: Rc::clone(frame), offset }));
        }
        self.bytes.extend_from_slice(bytes);
    }

    pub(super) fn append(&mut self, other: &Self) {
        self.part_quotes(&other.bytes);
        let shift = self.bytes.len();
        let stretches = other.stretches.iter();
        self.stretches.extend(stretches.map(|(start, place)| (shift + start, place.clone())));
        self.bytes.extend_from_slice(&other.bytes);
    }

    /// Drops the first bytes, such as the name of an optional argument.
    pub(super) fn drop_start(&mut self, count: usize) {
        self.bytes.drain(..count);
        for (start, place) in &mut self.stretches {
            place.offset += count.saturating_sub(*start);
            *start = start.saturating_sub(count);
        }
    }

    /// Two `"` that meet at the edge of a substitution are no `""`. A carriage return parts them,
    /// since the parser drops those.
    fn part_quotes(&mut self, next: &[u8]) {
        if self.bytes.last() == Some(&b'"') && next.first() == Some(&b'"') {
            self.bytes.push(b'\r');
        }
    }

    /// Gives an error the place at which the byte at `offset` was written.
    pub(in crate::files) fn blame(&self, offset: usize, error: FileError) -> FileError {
        let before = self.stretches.partition_point(|(start, _)| *start <= offset);
        match self.stretches[..before].last() {
            Some((start, place)) => {
                Place { offset: place.offset + (offset - start), ..place.clone() }.blame(error)
            }
            None => error,
        }
    }
}
