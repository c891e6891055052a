//! The trace format's comparison of values.

use std::collections::BTreeMap;

use crate::{Value, ValuePath};

/// Which keys of two objects have to agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keys {
    /// Those of the expected object: a key that a trace leaves out was not observed.
    Expected,
    /// Those that both have, as when two traces observed different things.
    Shared,
    /// Those of either, as for inputs.
    All,
}

/// The path of the first place where `actual` departs from `expected`, or `None` if they match.
///
/// Integers are exact, fractions compare by their binary32 bits, and an integer never equals a
/// fraction. Arrays match in length and order; the order of keys plays no part. The path may exist
/// on one side only.
///
/// ```
/// use sametick_core::{Keys, Value, compare};
/// let recorded: Value = r#"{"belt": [0.08, 0.16]}"#.parse()?;
/// let computed: Value = r#"{"time": 2.0, "belt": [0.08, 0.16000001]}"#.parse()?;
/// assert_eq!(compare(&recorded, &computed, Keys::Expected).unwrap().to_string(), "belt[1]");
/// # Ok::<(), sametick_core::SimError>(())
/// ```
pub fn compare(expected: &Value, actual: &Value, keys: Keys) -> Option<ValuePath> {
    match (expected, actual) {
        (Value::Array(expected), Value::Array(actual)) => {
            let mut pairs = expected.iter().zip(actual).enumerate();
            pairs.find_map(|(index, (e, a))| Some(compare(e, a, keys)?.within(index))).or_else(
                || {
                    let shorter = expected.len().min(actual.len());
                    (expected.len() != actual.len()).then(|| ValuePath::default().within(shorter))
                },
            )
        }
        (Value::Object(expected), Value::Object(actual)) => compare_objects(expected, actual, keys),
        _ => (expected != actual).then(ValuePath::default),
    }
}

fn compare_objects(
    expected: &[(String, Value)],
    actual: &[(String, Value)],
    keys: Keys,
) -> Option<ValuePath> {
    let in_actual = Lookup::new(actual);
    for (key, value) in expected {
        let below = match in_actual.get(key) {
            Some(other) => compare(value, other, keys),
            None => (keys != Keys::Shared).then(ValuePath::default),
        };
        if let Some(path) = below {
            return Some(path.within(key.as_str()));
        }
    }
    if keys != Keys::All {
        return None;
    }
    let in_expected = Lookup::new(expected);
    let (extra, _) = actual.iter().find(|(key, _)| in_expected.get(key).is_none())?;
    Some(ValuePath::default().within(extra.as_str()))
}

/// Scanning is fastest for the usual handful of keys, but quadratic for a large map.
enum Lookup<'a> {
    Scan(&'a [(String, Value)]),
    Index(BTreeMap<&'a str, &'a Value>),
}

impl<'a> Lookup<'a> {
    fn new(entries: &'a [(String, Value)]) -> Self {
        if entries.len() <= 64 {
            return Self::Scan(entries);
        }
        Self::Index(entries.iter().map(|(key, value)| (key.as_str(), value)).collect())
    }

    fn get(&self, key: &str) -> Option<&'a Value> {
        match self {
            Self::Scan(entries) => entries.iter().find(|(name, _)| name == key).map(|(_, v)| v),
            Self::Index(index) => index.get(key).copied(),
        }
    }
}
