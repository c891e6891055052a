//! The `contentMap` tag, by which a v8 schematic names the ids that it uses (spec section 13).

use std::collections::BTreeMap;

use super::FileError;

/// Names by content type and id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ContentMap(BTreeMap<(i32, i32), String>);

impl ContentMap {
    /// Reads JSON whose quotes are optional, such as `{0:{thorium:7},4:{water:0}}`.
    pub(super) fn parse(text: &str) -> Result<Self, FileError> {
        let mut names = BTreeMap::new();
        let mut text = Text(text);
        text.object(|text, content_type| {
            let content_type = number(content_type)?;
            text.object(|text, name| {
                names.insert((content_type, number(text.word()?)?), name.to_owned());
                Ok(())
            })
        })?;
        Ok(Self(names))
    }

    pub(super) fn name(&self, content_type: i8, id: i16) -> Option<&str> {
        self.0.get(&(content_type.into(), id.into())).map(String::as_str)
    }
}

fn number(word: &str) -> Result<i32, FileError> {
    word.parse().map_err(|_| FileError::damaged("a content type or id is not a number"))
}

struct Text<'a>(&'a str);

impl<'a> Text<'a> {
    fn skip(&mut self, mark: char) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    fn expect(&mut self, mark: char) -> Result<(), FileError> {
        if self.skip(mark) {
            return Ok(());
        }
        Err(FileError::damaged(format_args!("a `{mark}` is missing")))
    }

    fn word(&mut self) -> Result<&'a str, FileError> {
        let quoted = self.skip('"');
        let ends: &[char] = if quoted { &['"'] } else { &[':', ',', '{', '}'] };
        let (word, rest) = self.0.split_at(self.0.find(ends).unwrap_or(self.0.len()));
        self.0 = rest;
        if quoted {
            self.expect('"')?;
        }
        Ok(word.trim_end())
    }

    /// Calls `value` with each key, to read what follows the colon.
    fn object(
        &mut self,
        mut value: impl FnMut(&mut Self, &'a str) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        self.expect('{')?;
        while !self.skip('}') {
            let key = self.word()?;
            self.expect(':')?;
            value(self, key)?;
            if !self.skip(',') {
                return self.expect('}');
            }
        }
        Ok(())
    }
}
