//! Why a sim refuses a setup, an operation or a saved state.

use std::fmt;

use serde::de::{Expected, Unexpected};

use crate::value::shortened;
use crate::{OverBudget, Segment, UnknownName, Value, ValuePath};

/// The class of a [`SimError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SimErrorKind {
    /// The input is malformed, impossible in the game, or past a fixed limit.
    Invalid,
    /// An object has a key that means nothing there. The path ends in that key.
    UnknownKey,
    /// The input asks for more work than the [`Budget`](crate::Budget) allows.
    OverBudget,
}

/// What to look for in the input, below the path, to find the exact place.
#[derive(Clone, Debug, PartialEq)]
enum Culprit {
    Key(String),
    Value(Value),
}

#[derive(Clone, Debug, PartialEq)]
struct Details {
    kind: SimErrorKind,
    cause: String,
    path: ValuePath,
    culprit: Option<Culprit>,
}

/// A refusal, with its cause and its place in the input.
///
/// An [`UnknownName`] or [`OverBudget`] converts with `?`. An unknown name needs no path: the
/// caller finds it in the input.
///
/// ```
/// use sametick_core::SimError;
/// let error = SimError::invalid("the tile is taken").within(3).within("buildings");
/// assert_eq!(error.to_string(), "buildings[3]: the tile is taken");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SimError(Box<Details>);

impl SimError {
    fn new(kind: SimErrorKind, cause: impl fmt::Display, culprit: Option<Culprit>) -> Self {
        let path = ValuePath::default();
        Self(Box::new(Details { kind, cause: cause.to_string(), path, culprit }))
    }

    /// Input that cannot be used, for the given cause.
    pub fn invalid(cause: impl fmt::Display) -> Self {
        Self::new(SimErrorKind::Invalid, cause, None)
    }

    /// Says that the error lies under this key or index. Call it innermost first.
    #[must_use]
    pub fn within(mut self, outer: impl Into<Segment>) -> Self {
        self.0.path = std::mem::take(&mut self.0.path).within(outer);
        self
    }

    /// The class of the error.
    pub fn kind(&self) -> SimErrorKind {
        self.0.kind
    }

    /// The cause, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The place in the input, as exactly as it is known.
    pub fn path(&self) -> &ValuePath {
        &self.0.path
    }

    /// Lengthens the path to the offending key or value. Serde reads a tagged enum from a buffer
    /// and so loses the place, but it does say what it met.
    pub(crate) fn located_in(mut self, input: &Value) -> Self {
        let Some(culprit) = self.0.culprit.take() else { return self };
        let inner = input.at(&self.0.path).and_then(|below| {
            below.find(&|key, value| match &culprit {
                Culprit::Key(name) => key == Some(name),
                Culprit::Value(Value::String(name)) if key == Some(name) => true,
                Culprit::Value(met) => value == met,
            })
        });
        if let Some(inner) = inner {
            self.0.path = self.0.path.segments().iter().chain(inner.segments()).cloned().collect();
        }
        self
    }

    fn unexpected(met: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let value = match met {
            Unexpected::Bool(flag) => Some(Value::Bool(flag)),
            Unexpected::Unsigned(number) => Some(Value::Integer(number.into())),
            Unexpected::Signed(number) => Some(Value::Integer(number.into())),
            Unexpected::Float(number) => Some(Value::Float(number as f32)),
            Unexpected::Str(text) => Some(Value::String(text.to_owned())),
            Unexpected::Unit => Some(Value::Null),
            _ => None,
        };
        let found = match (&value, met) {
            (Some(value), _) => value.excerpt(80),
            (None, Unexpected::Seq) => "an array".to_owned(),
            (None, Unexpected::Map) => "an object".to_owned(),
            (None, other) => other.to_string(),
        };
        let cause = format!("expected {}, found {found}", plain_words(&expected.to_string()));
        Self::new(SimErrorKind::Invalid, cause, value.map(Culprit::Value))
    }
}

/// Serde describes what it expects in Rust's terms, which mean little to a scenario's author.
fn plain_words(expected: &str) -> String {
    let range = |low: i128, high: i128| format!("an integer from {low} to {high}");
    match expected {
        "u8" => range(0, u8::MAX.into()),
        "u16" => range(0, u16::MAX.into()),
        "u32" => range(0, u32::MAX.into()),
        "u64" | "usize" => range(0, u64::MAX.into()),
        "i8" => range(i8::MIN.into(), i8::MAX.into()),
        "i16" => range(i16::MIN.into(), i16::MAX.into()),
        "i32" => range(i32::MIN.into(), i32::MAX.into()),
        "i64" => range(i64::MIN.into(), i64::MAX.into()),
        "f32" | "f64" => "a number".to_owned(),
        "a sequence" => "an array".to_owned(),
        "a map" => "an object".to_owned(),
        "variant identifier" => "a name".to_owned(),
        other if other.starts_with("struct ") || other.starts_with("internally tagged") => {
            "an object".to_owned()
        }
        other => other.to_owned(),
    }
}

impl fmt::Display for SimError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.path.segments().is_empty() {
            write!(f, "{}: ", shortened(&self.0.path.to_string(), 200))?;
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for SimError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        (self.0.kind == SimErrorKind::OverBudget).then_some(&crate::budget::Spent)
    }
}

impl From<OverBudget> for SimError {
    fn from(error: OverBudget) -> Self {
        Self::new(SimErrorKind::OverBudget, error, None)
    }
}

impl From<UnknownName> for SimError {
    fn from(error: UnknownName) -> Self {
        let culprit = Culprit::Value(Value::String(error.name().to_owned()));
        Self::new(SimErrorKind::Invalid, error, Some(culprit))
    }
}

impl serde::de::Error for SimError {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::invalid(cause)
    }

    fn invalid_type(met: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::unexpected(met, expected)
    }

    fn invalid_value(met: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::unexpected(met, expected)
    }

    fn unknown_variant(name: &str, valid: &'static [&'static str]) -> Self {
        UnknownName::new("name", name, valid.iter().copied()).into()
    }

    fn unknown_field(key: &str, valid: &'static [&'static str]) -> Self {
        let cause = UnknownName::new("key", key, valid.iter().copied());
        Self::new(SimErrorKind::UnknownKey, cause, Some(Culprit::Key(key.to_owned())))
    }

    fn missing_field(key: &'static str) -> Self {
        Self::invalid(format!("the key `{key}` is missing"))
    }
}
