//! What a sweep observes of one run.

use std::fmt;
use std::str::FromStr;

use sametick_core::{Segment, SimError, Value, ValuePath};

/// A path into a step's observations, perhaps inside `sum(…)` or `len(…)` or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Probe {
    path: ValuePath,
    /// Takes the length of an array or object.
    length: bool,
    /// Adds up all steps, where otherwise the last one counts.
    summed: bool,
}

fn inside<'a>(function: &str, text: &'a str) -> (bool, &'a str) {
    let argument = || text.strip_prefix(function)?.strip_prefix('(')?.strip_suffix(')');
    argument().map_or((false, text), |argument| (true, argument.trim()))
}

impl FromStr for Probe {
    type Err = SimError;

    fn from_str(text: &str) -> Result<Self, SimError> {
        let (summed, text) = inside("sum", text.trim());
        let (length, text) = inside("len", text);
        Ok(Self { path: text.parse()?, length, summed })
    }
}

impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.summed, self.length) {
            (true, true) => write!(f, "sum(len({}))", self.path),
            (true, false) => write!(f, "sum({})", self.path),
            (false, true) => write!(f, "len({})", self.path),
            (false, false) => self.path.fmt(f),
        }
    }
}

/// Like [`Value::at`], but a key also finds its value in a list of `[name, value]` pairs.
fn follow<'a>(root: &'a Value, path: &[Segment]) -> Option<&'a Value> {
    path.iter().try_fold(root, |value, segment| match (value, segment) {
        (Value::Array(items), Segment::Index(index)) => items.get(*index),
        (Value::Array(pairs), Segment::Key(key)) => pairs.iter().find_map(|pair| match pair {
            Value::Array(pair) if pair.len() == 2 && pair[0].as_str() == Some(key) => pair.last(),
            _ => None,
        }),
        (_, Segment::Key(key)) => value.get(key),
        _ => None,
    })
}

/// Integers add exactly while they fit 64 bits, and anything else as binary32.
fn add(total: &Value, term: &Value) -> Option<Value> {
    let number = |value: &Value| match *value {
        Value::Bool(flag) => Some(Ok(i128::from(flag))),
        Value::Integer(integer) => Some(Ok(integer)),
        Value::Float(fraction) => Some(Err(fraction)),
        _ => None,
    };
    Some(match (number(total)?, number(term)?) {
        (Ok(a), Ok(b)) if u64::try_from(a + b).is_ok() || i64::try_from(a + b).is_ok() => {
            Value::Integer(a + b)
        }
        (a, b) => {
            let fraction = |n: Result<i128, f32>| n.map_or_else(|f| f, |integer| integer as f32);
            Value::Float((fraction(a) + fraction(b)).clamp(f32::MIN, f32::MAX))
        }
    })
}

impl Probe {
    pub(super) fn of_key(key: &str) -> Self {
        Self { path: ValuePath::default().within(key), length: false, summed: false }
    }

    /// The top-level observation that it needs.
    pub(super) fn key(&self) -> &str {
        match self.path.segments().first() {
            Some(Segment::Key(key)) => key,
            _ => "",
        }
    }

    /// Brings `reading` up to date with a step's observations. A step without the top-level key
    /// leaves it as it is.
    pub(super) fn update(&self, reading: &mut Option<Value>, out: &Value) {
        if out.get(self.key()).is_none() {
            return;
        }
        let found = follow(out, self.path.segments()).and_then(|value| match value {
            _ if !self.length => Some(value.clone()),
            Value::Array(items) => Some((items.len() as u64).into()),
            Value::Object(entries) => Some((entries.len() as u64).into()),
            _ => None,
        });
        if !self.summed {
            *reading = found;
        } else if let Some(term) = found
            && let Some(sum) = add(reading.as_ref().unwrap_or(&Value::Integer(0)), &term)
        {
            *reading = Some(sum);
        }
    }
}
