//! JSON as the trace format reads it.

mod of;
mod parse;
mod size;
mod typed;

use std::fmt;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Serialize, Serializer};

use crate::{Segment, SimError, ValuePath};

/// A JSON value with the trace format's numbers: exact 64-bit integers, and binary32 fractions.
///
/// Objects keep their order, and one that repeats a key is refused when it is parsed. `==`
/// compares fractions by their bits and objects in order; [`compare`](crate::compare) is the trace
/// format's comparison.
///
/// ```
/// use sametick_core::Value;
/// let value: Value = r#"{"seed": 18446744073709551615, "y": [0.1]}"#.parse()?;
/// assert_eq!(value.get("seed"), Some(&Value::Integer(u64::MAX.into())));
/// assert_eq!(value.at(&"y[0]".parse()?), Some(&Value::Float(0.1)));
/// # Ok::<(), sametick_core::SimError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub enum Value {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number with no fraction or exponent, from `i64::MIN` to `u64::MAX`.
    Integer(i128),
    /// A number with a fraction or an exponent.
    Float(f32),
    /// Text.
    String(String),
    /// An array.
    Array(Vec<Value>),
    /// An object's entries, in order.
    Object(Vec<(String, Value)>),
}

impl Value {
    /// An object with these entries.
    pub fn object<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        Self::Object(entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }

    /// Converts anything that serialises as JSON.
    pub fn of<T: Serialize + ?Sized>(typed: &T) -> Result<Self, SimError> {
        typed.serialize(of::Builder)
    }

    /// Reads the value as a `T`. An error has the path of the offending key or value.
    pub fn to<T: DeserializeOwned>(&self) -> Result<T, SimError> {
        T::deserialize(self).map_err(|error| error.located_in(self))
    }

    /// The entry under `key`, if this is an object that has one.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entries().iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// Like [`get`](Self::get), to change the entry.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        let Self::Object(entries) = self else { return None };
        entries.iter_mut().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The entries of an object. Any other value has none.
    pub fn entries(&self) -> &[(String, Value)] {
        match self {
            Self::Object(entries) => entries,
            _ => &[],
        }
    }

    /// The value at `path`.
    pub fn at(&self, path: &ValuePath) -> Option<&Value> {
        path.segments().iter().try_fold(self, |value, segment| match (value, segment) {
            (Self::Array(items), Segment::Index(index)) => items.get(*index),
            (_, Segment::Key(key)) => value.get(key),
            _ => None,
        })
    }

    /// The text, if this is a string.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// Compact JSON, cut after `most` characters.
    pub fn excerpt(&self, most: usize) -> String {
        shortened(&self.to_string(), most)
    }

    /// The first place whose key and value satisfy `is_it`.
    pub(crate) fn find(
        &self,
        is_it: &dyn Fn(Option<&String>, &Value) -> bool,
    ) -> Option<ValuePath> {
        let look = |key, value: &Value| {
            if is_it(key, value) { Some(ValuePath::default()) } else { value.find(is_it) }
        };
        match self {
            Self::Array(items) => (items.iter().enumerate())
                .find_map(|(index, item)| Some(look(None, item)?.within(index))),
            _ => (self.entries().iter())
                .find_map(|(key, value)| Some(look(Some(key), value)?.within(key.as_str()))),
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::String(a), Self::String(b)) => a == b,
            (Self::Array(a), Self::Array(b)) => a == b,
            (Self::Object(a), Self::Object(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Value {}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self::Integer(number.into())
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Integer(number.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.to_owned())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Integer(number) => serializer.serialize_i128(*number),
            Self::Float(number) => serializer.serialize_f32(*number),
            Self::String(text) => serializer.serialize_str(text),
            Self::Array(items) => serializer.collect_seq(items),
            Self::Object(entries) => serializer.collect_map(entries.iter().map(|(k, v)| (k, v))),
        }
    }
}

/// Compact JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Value {
    type Err = SimError;

    fn from_str(json: &str) -> Result<Self, SimError> {
        serde_json::from_str(json).map_err(SimError::invalid)
    }
}

/// At most `most` characters of `text`, so that a huge input does not become a huge message.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
