//! A divergence as data.

use std::collections::VecDeque;

use serde::Serialize;

use super::Reply;
use crate::trace::{Reader, Step};
use crate::{Keys, Value, ValuePath, compare};

/// Draws shown on each side of a wrong one.
pub(super) const NEIGHBOUR_DRAWS: usize = 3;
const NEIGHBOUR_STEPS: usize = 3;
const EXCERPT_CHARACTERS: usize = 600;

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
            decides: None,
            draws: Vec::new(),
            enclosing: None,
            steps: Vec::new(),
        }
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
                path: outer.within(key),
            })
        });
        Some(Self {
            expected: expected.at(&path).cloned(),
            actual: actual.at(&path).cloned(),
            enclosing,
            ..Self::new(kind, path.within(key))
        })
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

/// The steps that have matched: their totals, and the last few.
#[derive(Default)]
pub(super) struct Trail {
    pub(super) steps: u64,
    pub(super) draws: u64,
    recent: VecDeque<(StepSummary, Value)>,
}

impl Trail {
    fn entry(number: u64, line: u64, step: Step) -> (StepSummary, Value) {
        let (skip, draws) = (step.skip, step.draws.len());
        // The text of `input` is made only if there is a divergence to show.
        (StepSummary { step: number, line, skip, input: String::new(), draws }, step.op)
    }

    pub(super) fn matched(&mut self, step: Step, line: u64) {
        self.steps += 1;
        self.draws += step.draws.len() as u64;
        if self.recent.len() == NEIGHBOUR_STEPS {
            self.recent.pop_front();
        }
        self.recent.push_back(Self::entry(self.steps, line, step));
    }

    /// Places a divergence at the step just read, and reads on a little for its neighbours.
    pub(super) fn place(
        &mut self,
        divergence: Divergence,
        step: Option<Step>,
        reader: &mut Reader<'_>,
    ) -> Box<Divergence> {
        let (number, line) = (self.steps + 1, reader.line());
        let op = step.as_ref().and_then(|step| step.op.get("op")?.as_str()).map(str::to_owned);
        let mut next = step;
        for number in (number..).take(1 + NEIGHBOUR_STEPS) {
            let Some(step) = next else { break };
            self.recent.push_back(Self::entry(number, reader.line(), step));
            next = reader.next_step().ok().flatten();
        }
        let steps = (self.recent.drain(..))
            .map(|(summary, op)| StepSummary { input: op.excerpt(EXCERPT_CHARACTERS), ..summary })
            .collect();
        Box::new(Divergence { step: number, line, op, steps, ..divergence })
    }
}
