//! The first difference between two traces.

use std::io::Read;

use serde::Serialize;

use super::trail::Trail;
use super::{Divergence, DivergenceKind, Reply, TraceInfo};
use crate::trace::{Reader, Step, TraceError};
use crate::{Keys, Value, ValuePath};

/// The result of comparing two traces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// The two headers.
    pub traces: [TraceInfo; 2],
    /// The steps that matched.
    pub steps: u64,
    /// The draws of those steps.
    pub draws: u64,
    /// The steps among them in which one trace observed something that the other did not.
    pub partly_compared_steps: u64,
    /// The first difference, with the first trace as `expected`.
    pub divergence: Option<Box<Divergence>>,
}

/// One of the two traces cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct DiffError {
    /// 0 for the first trace, 1 for the second.
    pub side: usize,
    /// Why.
    pub error: TraceError,
}

/// Compares two traces of any sim, without running it.
///
/// The sim, setup, inputs and draws must be equal. Observations are compared where both traces
/// have them. Names, descriptions and grades play no part.
pub fn diff(first: impl Read, second: impl Read) -> Result<Diff, DiffError> {
    let on = |side: usize| move |error: TraceError| DiffError { side, error };
    let (header_a, mut a) = Reader::open(first).map_err(on(0))?;
    let (header_b, mut b) = Reader::open(second).map_err(on(1))?;
    let mut divergence =
        different_input("sim", [&header_a.sim.as_str().into(), &header_b.sim.as_str().into()])
            .or_else(|| different_input("setup", [&header_a.setup, &header_b.setup]))
            .map(|found| Box::new(Divergence { line: a.line(), ..found }));
    let traces = [header_a, header_b].map(TraceInfo::of);
    let mut trail = Trail::default();
    let mut partly_compared_steps = 0;
    while divergence.is_none() {
        match (a.next_step().map_err(on(0))?, b.next_step().map_err(on(1))?) {
            (None, None) => break,
            (Some(step_a), Some(step_b)) => {
                let partly = crate::compare(&step_a.out, &step_b.out, Keys::All).is_some();
                if let Some(found) = different_step(&step_a, step_b) {
                    divergence = Some(trail.place(found, Some(step_a), &mut a));
                } else {
                    partly_compared_steps += u64::from(partly);
                    trail.matched(step_a, a.line());
                }
            }
            (step_a, step_b) => {
                let path = ValuePath::default().within("in");
                let found = Divergence::new(DivergenceKind::DifferentLength, path).between(
                    step_a.as_ref().map(|step| &step.op),
                    step_b.as_ref().map(|step| &step.op),
                );
                divergence = Some(trail.place(found, step_a, &mut a));
            }
        }
    }
    Ok(Diff { traces, steps: trail.steps, draws: trail.draws, partly_compared_steps, divergence })
}

fn different_input(key: &str, sides: [&Value; 2]) -> Option<Divergence> {
    Divergence::of_values(DivergenceKind::DifferentInput, key, sides, Keys::All)
}

fn different_step(a: &Step, b: Step) -> Option<Divergence> {
    different_input("skip", [&a.skip.into(), &b.skip.into()])
        .or_else(|| different_input("in", [&a.op, &b.op]))
        .or_else(|| {
            let reply = Reply { draws: b.draws, out: b.out, ..Reply::default() };
            Divergence::of_results(a, &reply, Keys::Shared)
        })
}
