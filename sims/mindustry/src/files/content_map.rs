//! The `contentMap` tag, by which a v8 schematic names the ids that it uses (spec section 13).

use std::collections::BTreeMap;
use std::fmt;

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

    /// The id that means `name`. One that is not named yet gets `usual`, or the next that is free.
    pub(super) fn id_for(&mut self, content_type: i8, name: &str, usual: i16) -> i16 {
        let is_fit = |&id: &i16| self.name(content_type, id).is_none_or(|known| known == name);
        let known = (0..=i16::MAX).find(|&id| self.name(content_type, id) == Some(name));
        let id = known.or_else(|| (usual..=i16::MAX).find(is_fit)).unwrap_or(usual);
        self.0.insert((content_type.into(), id.into()), name.to_owned());
        id
    }
}

impl fmt::Display for ContentMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut by_type = BTreeMap::<i32, Vec<String>>::new();
        for (&(content_type, id), name) in &self.0 {
            by_type.entry(content_type).or_default().push(format!("\"{name}\":{id}"));
        }
        let types: Vec<String> = by_type
            .iter()
            .map(|(key, names)| format!("\"{key}\":{{{}}}", names.join(",")))
            .collect();
        write!(f, "{{{}}}", types.join(","))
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
