//! The lines of `openttd.cfg`, as the game divides them (saves 11.1).

use std::collections::BTreeSet;

/// The game reads a longer line in pieces, each as a line.
const LONGEST_LINE: usize = 1023;

/// A line that is neither empty, a comment nor a section's name.
pub(super) struct Entry<'a> {
    pub(super) line: usize,
    /// `None` before the first section.
    pub(super) section: Option<&'a [u8]>,
    /// Whether an earlier section has the same name, so that the game never looks here.
    pub(super) is_in_repeat: bool,
    pub(super) key: &'a [u8],
    pub(super) value: &'a [u8],
}

impl Entry<'_> {
    /// Whether the game finds it when it looks in this section.
    pub(super) fn is_in(&self, section: &str) -> bool {
        self.section == Some(section.as_bytes()) && !self.is_in_repeat
    }

    pub(super) fn is(&self, section: &str, key: &str) -> bool {
        self.is_in(section) && self.key == key.as_bytes()
    }
}

pub(super) fn entries(bytes: &[u8]) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    let mut opened = BTreeSet::new();
    let mut section = None;
    let mut is_in_repeat = false;
    for (line, whole) in (1..).zip(bytes.split(|&byte| byte == b'\n')) {
        for piece in whole.chunks(LONGEST_LINE) {
            match piece.trim_ascii() {
                [] | [b';' | b'#', ..] => {}
                [b'[', rest @ ..] => {
                    let (name, _) = until(rest, b"]");
                    section = Some(name);
                    is_in_repeat = !opened.insert(name);
                }
                text => {
                    let (key, value) = key_and_value(text);
                    entries.push(Entry { line, section, is_in_repeat, key, value });
                }
            }
        }
    }
    entries
}

fn key_and_value(text: &[u8]) -> (&[u8], &[u8]) {
    const SEPARATORS: &[u8] = b"= \t";
    let (key, rest) = match text {
        [b'"', quoted @ ..] => until(quoted, b"\""),
        _ => until(text, SEPARATORS),
    };
    let separators = rest.iter().take_while(|byte| SEPARATORS.contains(byte)).count();
    match &rest[separators..] {
        [b'"', value @ .., b'"'] | [b'"', value @ ..] | value => (key, value),
    }
}

/// What comes before and after the first of these bytes.
fn until<'a>(text: &'a [u8], ends: &[u8]) -> (&'a [u8], &'a [u8]) {
    match text.iter().position(|byte| ends.contains(byte)) {
        Some(end) => (&text[..end], &text[end + 1..]),
        None => (text, &[]),
    }
}
