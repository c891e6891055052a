//! Strings, and the text that a processor prints (spec sections 2 and 7).

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// A text is cut off, or takes no more, at this many UTF-16 code units.
pub(super) const MOST_CHARACTERS: usize = 400;
/// A number that is printed just short of the limit is kept whole.
pub(super) const LONGEST_TEXT: usize = MOST_CHARACTERS + 32;
const MOST_LINE_FEEDS: usize = 25;

/// Equal strings have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TextId(pub(super) u32);

/// Every string that a program has held. None can make new ones, so it grows only by configuring.
#[derive(Clone, Debug, Default)]
pub(super) struct Strings {
    strings: Vec<(Arc<str>, Arc<[u16]>)>,
    ids: BTreeMap<Arc<str>, TextId>,
}

impl Strings {
    pub(super) fn id(&mut self, string: &str) -> TextId {
        if let Some(&id) = self.ids.get(string) {
            return id;
        }
        let id = TextId(self.strings.len() as u32);
        let shared: Arc<str> = string.into();
        self.strings.push((shared.clone(), string.encode_utf16().collect()));
        self.ids.insert(shared, id);
        id
    }

    /// In order of their ids.
    pub(super) fn all(&self) -> impl Iterator<Item = &str> {
        self.strings.iter().map(|(string, _)| &**string)
    }

    pub(super) fn str(&self, id: TextId) -> &str {
        &self.strings[id.0 as usize].0
    }

    pub(super) fn characters(&self, id: TextId) -> &[u16] {
        &self.strings[id.0 as usize].1
    }
}

/// A processor's or a message's text, in which half a surrogate pair may stand alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Text(pub(super) Vec<u16>);

impl Text {
    /// What a message makes of a text that it is configured with, unless it ignores it.
    pub(super) fn for_message(given: &str) -> Option<Self> {
        if given.encode_utf16().nth(MOST_CHARACTERS).is_some() {
            return None;
        }
        let mut line_feeds = 0;
        let kept = given.trim_matches(|c| c <= ' ').encode_utf16().filter(|&character| {
            let is_line_feed = character == u16::from(b'\n');
            line_feeds += usize::from(is_line_feed);
            !is_line_feed || line_feeds <= MOST_LINE_FEEDS
        });
        Some(Self(kept.collect()))
    }

    /// Makes sure that printing will not allocate.
    pub(super) fn reserve(&mut self) {
        self.0.reserve((LONGEST_TEXT + MOST_CHARACTERS).saturating_sub(self.0.len()));
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.len() >= MOST_CHARACTERS
    }

    pub(super) fn cut(&mut self) {
        self.0.truncate(MOST_CHARACTERS);
    }

    /// Where the first of the placeholders with the lowest digit begins.
    pub(super) fn placeholder(&self) -> Option<usize> {
        let digits = u16::from(b'0')..=u16::from(b'9');
        let is_placeholder = |three: &[u16]| {
            three[0] == u16::from(b'{') && digits.contains(&three[1]) && three[2] == u16::from(b'}')
        };
        let found = self.0.windows(3).enumerate().filter(|(_, three)| is_placeholder(three));
        found.min_by_key(|(_, three)| three[1]).map(|(start, _)| start)
    }

    /// Puts what has been appended since the text had `length` in the place of a placeholder.
    pub(super) fn fill(&mut self, placeholder: usize, length: usize) {
        let appended = self.0.len() - length;
        self.0[placeholder..].rotate_right(appended);
        self.0.drain(placeholder + appended..placeholder + appended + 3);
        self.cut();
    }

    pub(super) fn to_string_lossy(&self) -> String {
        String::from_utf16_lossy(&self.0)
    }
}

impl fmt::Write for Text {
    /// No more of one string can ever be kept than a whole text.
    fn write_str(&mut self, string: &str) -> fmt::Result {
        self.0.extend(string.encode_utf16().take(MOST_CHARACTERS));
        Ok(())
    }
}
