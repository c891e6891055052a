//! Places inside a JSON value.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::SimError;

/// One step of a [`ValuePath`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Segment {
    /// A key of an object.
    Key(String),
    /// A position in an array, from 0.
    Index(usize),
}

impl From<&str> for Segment {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Segment {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// A place inside a value, written like `buildings[3].belt`. A key with punctuation in it is
/// written as a JSON string in brackets: `files["a.b"]`.
///
/// ```
/// let path: sametick_core::ValuePath = "buildings[3].belt".parse()?;
/// assert_eq!(path.segments().len(), 3);
/// assert_eq!(path.within("out").to_string(), "out.buildings[3].belt");
/// # Ok::<(), sametick_core::SimError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValuePath(Vec<Segment>);

impl ValuePath {
    /// The steps, outermost first.
    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// The same place, seen from one level further out.
    #[must_use]
    pub fn within(mut self, outer: impl Into<Segment>) -> Self {
        self.0.insert(0, outer.into());
        self
    }
}

impl FromIterator<Segment> for ValuePath {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        Self(segments.into_iter().collect())
    }
}

fn is_plain(key: &str) -> bool {
    !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-:".contains(c))
}

impl fmt::Display for ValuePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, segment) in self.0.iter().enumerate() {
            match segment {
                Segment::Index(index) => write!(f, "[{index}]")?,
                Segment::Key(key) if !is_plain(key) => {
                    write!(f, "[{}]", serde_json::Value::from(key.as_str()))?;
                }
                Segment::Key(key) if position == 0 => f.write_str(key)?,
                Segment::Key(key) => write!(f, ".{key}")?,
            }
        }
        Ok(())
    }
}

/// Splits the first segment off `text`.
fn first_segment(text: &str) -> Option<(Segment, &str)> {
    let Some(inside) = text.strip_prefix('[') else {
        let (key, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
        return (!key.is_empty()).then(|| (key.into(), rest));
    };
    if inside.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(inside).into_iter::<String>();
        let key = strings.next()?.ok()?;
        return Some((Segment::Key(key), inside[strings.byte_offset()..].strip_prefix(']')?));
    }
    let (index, rest) = inside.split_once(']')?;
    Some((Segment::Index(index.parse().ok()?), rest))
}

impl FromStr for ValuePath {
    type Err = SimError;

    fn from_str(text: &str) -> Result<Self, SimError> {
        let mut segments = Vec::new();
        let mut rest = text;
        loop {
            let Some((segment, after)) = first_segment(rest) else {
                return Err(SimError::invalid(format!(
                    "`{text}` is not a path; write one like `buildings[3].items`"
                )));
            };
            segments.push(segment);
            if after.is_empty() {
                return Ok(Self(segments));
            }
            rest = after.strip_prefix('.').unwrap_or(after);
        }
    }
}

impl Serialize for ValuePath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
