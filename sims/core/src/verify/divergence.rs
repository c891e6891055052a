//! A divergence as data.

use serde::Serialize;

use super::Reply;
use crate::trace::Step;
use crate::value::shortened;
use crate::{Keys, Segment, Value, ValuePath, compare};

/// Draws shown on each side of a wrong one.
pub(super) const NEIGHBOUR_DRAWS: usize = 3;
pub(super) const EXCERPT_CHARACTERS: usize = 600;
/// A report on many files holds every divergence, so each keeps only this much of a value.
pub(super) const KEPT_VALUE_BYTES: usize = 256 << 10;

/// What differed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DivergenceKind {
    /// A draw has the right bound and another value.
    WrongDraw,
    /// A draw has another bound.
    WrongBound,
    /// The trace has a draw that was not made.
    MissingDraw,
    /// A draw was made that the trace does not have.
    ExtraDraw,
    /// An observation differs, or is missing.
    WrongObservation,
    /// The implementation under test answered with an error.
    Refusal,
    /// Two traces differ in their sim, setup, `skip` or `in`.
    DifferentInput,
    /// One of two traces has more steps.
    DifferentLength,
    /// The implementation under test says that it lacks the operation or the setup. The trace is
    /// [incomplete](super::Verdict::is_incomplete): nothing differed as far as it went.
    NotImplemented,
}

/// One position in a step's draws, on both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DrawPair {
    /// The position within the step, from 0.
    pub index: usize,
    /// The trace's `[bound, value]`.
    pub expected: Option<[u64; 2]>,
    /// The other side's `[bound, value]`.
    pub actual: Option<[u64; 2]>,
    /// What the sim's draw at this position decides.
    pub decides: Option<&'static str>,
}

/// The innermost object around a differing value, which usually says what the value belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Enclosing {
    /// The object's place.
    pub path: ValuePath,
    /// The start of the trace's object, as JSON text.
    pub expected: String,
    /// The start of the other side's.
    pub actual: String,
}

/// A step of the trace near a divergence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StepSummary {
    /// The step, from 1.
    pub step: u64,
    /// Its line in the file.
    pub line: u64,
    /// Its `skip`.
    pub skip: u64,
    /// The start of its `in`, as JSON text.
    pub input: String,
    /// The number of its draws.
    pub draws: usize,
}

/// The first place where two sides differ. `expected` is the trace, or the first of two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Divergence {
    /// What differed.
    pub kind: DivergenceKind,
    /// The step, from 1; 0 is the header.
    pub step: u64,
    /// Its line in the file.
    pub line: u64,
    /// The name of the step's operation.
    pub op: Option<String>,
    /// The place within the line, such as `draws[2]` or `out.buildings[4].rear`.
    pub path: ValuePath,
    /// The trace's value, if it has one there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected: Option<Value>,
    /// The other side's value, if it has one there. For a refusal, its message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actual: Option<Value>,
    /// Whether `expected` or `actual` is only the start of a value of thousands of parts.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub abridged: bool,
    /// The start of the reply as it was sent, if it did not have the protocol's shape.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<String>,
    /// For a draw, what it decides.
    pub decides: Option<&'static str>,
    /// For a draw, that draw and its neighbours within the step.
    pub draws: Vec<DrawPair>,
    /// For a value inside a nested object, that object.
    pub enclosing: Option<Enclosing>,
    /// The step and its neighbours in the trace.
    pub steps: Vec<StepSummary>,
}

impl Divergence {
    /// A divergence at `path`, not yet placed in a trace.
    pub(super) fn new(kind: DivergenceKind, path: ValuePath) -> Self {
        Self {
            kind,
            step: 0,
            line: 0,
            op: None,
            path,
            expected: None,
            actual: None,
            abridged: false,
            reply: None,
            decides: None,
            draws: Vec::new(),
            enclosing: None,
            steps: Vec::new(),
        }
    }

    /// The implementation gave a message in place of the results for one `key` of a line.
    pub(super) fn of_message(kind: DivergenceKind, key: &str, message: &str) -> Self {
        let message = Value::from(message);
        Self::new(kind, ValuePath::default().within(key)).between(None, Some(&message))
    }

    /// Sets the two sides' values.
    pub(super) fn between(mut self, expected: Option<&Value>, actual: Option<&Value>) -> Self {
        self.expected = expected.map(|value| value.start(KEPT_VALUE_BYTES));
        self.actual = actual.map(|value| value.start(KEPT_VALUE_BYTES));
        self.abridged = self.expected.as_ref() != expected || self.actual.as_ref() != actual;
        self
    }

    /// Compares the two sides' values for one `key` of a line.
    pub(super) fn of_values(
        kind: DivergenceKind,
        key: &str,
        [expected, actual]: [&Value; 2],
        keys: Keys,
    ) -> Option<Self> {
        let path = compare(expected, actual, keys)?;
        let enclosing = (1..path.segments().len()).rev().find_map(|length| {
            let outer: ValuePath = path.segments()[..length].iter().cloned().collect();
            let object = expected.at(&outer).filter(|value| matches!(value, Value::Object(_)))?;
            Some(Enclosing {
                expected: object.excerpt(EXCERPT_CHARACTERS),
                actual: actual.at(&outer)?.excerpt(EXCERPT_CHARACTERS),
                path: with_short_keys(&outer).within(key),
            })
        });
        let found = Self { enclosing, ..Self::new(kind, with_short_keys(&path).within(key)) };
        Some(found.between(expected.at(&path), actual.at(&path)))
    }

    /// Compares a step's draws and then its observations, since a wrong draw is the usual cause
    /// of a wrong observation.
    pub(super) fn of_results(step: &Step, reply: &Reply, keys: Keys) -> Option<Self> {
        Self::of_draws(&step.draws, reply).or_else(|| {
            Self::of_values(DivergenceKind::WrongObservation, "out", [&step.out, &reply.out], keys)
        })
    }

    fn of_draws(recorded: &[[u64; 2]], reply: &Reply) -> Option<Self> {
        let pair = |index: usize| DrawPair {
            index,
            expected: recorded.get(index).copied(),
            actual: reply.draws.get(index).copied(),
            decides: reply.decides.get(index).copied(),
        };
        let longer = recorded.len().max(reply.draws.len());
        let wrong = (0..longer).map(pair).find(|pair| pair.expected != pair.actual)?;
        let kind = match (wrong.expected, wrong.actual) {
            (_, None) => DivergenceKind::MissingDraw,
            (None, _) => DivergenceKind::ExtraDraw,
            (Some([a, _]), Some([b, _])) if a != b => DivergenceKind::WrongBound,
            _ => DivergenceKind::WrongDraw,
        };
        let as_value = |draw: [u64; 2]| Value::Array(draw.map(Value::from).into());
        let first = wrong.index.saturating_sub(NEIGHBOUR_DRAWS);
        Some(Self {
            expected: wrong.expected.map(as_value),
            actual: wrong.actual.map(as_value),
            decides: wrong.decides,
            draws: (first..longer.min(wrong.index + NEIGHBOUR_DRAWS + 1)).map(pair).collect(),
            ..Self::new(kind, ValuePath::default().within(wrong.index).within("draws"))
        })
    }
}

fn with_short_keys(path: &ValuePath) -> ValuePath {
    let short = |segment: &Segment| match segment {
        Segment::Key(key) => Segment::Key(shortened(key, EXCERPT_CHARACTERS)),
        index => index.clone(),
    };
    path.segments().iter().map(short).collect()
}
