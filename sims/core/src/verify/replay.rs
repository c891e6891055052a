//! Replaying a trace against an implementation.

use std::io::Read;

use super::divergence::NEIGHBOUR_DRAWS;
use super::trail::Trail;
use super::{Divergence, DivergenceKind, Status, TraceInfo, Verdict};
use crate::trace::{Header, Reader, Step, TraceError, TraceErrorKind};
use crate::{Keys, Options, Session, SimError, SimKind, Value, Wanted};

/// An implementation's answer to one step.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reply {
    /// Its draws, as `[bound, value]`.
    pub draws: Vec<[u64; 2]>,
    /// What each draw decides, as far as that is known.
    pub decides: Vec<&'static str>,
    /// Its observations.
    pub out: Value,
    /// Its message, if it refused the step.
    pub refusal: Option<String>,
    /// The start of its text, if that had an unusual shape. It is shown with a divergence.
    pub sent: Option<String>,
}

/// An implementation under test. It is told what to look at, never what the trace saw.
pub trait Subject {
    /// Performs one step. The reply needs the `wanted` observations and the first `keep_draws`
    /// draws, and may have more. An error of the kind
    /// [`NotImplemented`](TraceErrorKind::NotImplemented) leaves the trace incomplete.
    fn reply(
        &mut self,
        skip: u64,
        op: &Value,
        wanted: Wanted<'_>,
        keep_draws: usize,
    ) -> Result<Reply, TraceError>;
}

impl Subject for Session {
    fn reply(
        &mut self,
        skip: u64,
        op: &Value,
        wanted: Wanted<'_>,
        keep_draws: usize,
    ) -> Result<Reply, TraceError> {
        let outcome = self.step(skip, op, wanted, keep_draws)?;
        let (draws, decides) = outcome.draws.iter().map(|draw| (draw.pair(), draw.decides)).unzip();
        Ok(Reply { draws, decides, out: outcome.out, ..Reply::default() })
    }
}

/// Replays a trace, plain or gzipped, against whichever of `sims` it names. The
/// [crate's front page](crate) has an example.
pub fn verify(sims: &[SimKind], trace: impl Read, options: Options) -> Verdict {
    verify_with(trace, |header| {
        let kind = SimKind::find(sims, &header.sim).map_err(SimError::from)?;
        Ok(kind.start(&header.setup, options)?)
    })
}

/// Replays a trace against the implementation that `start` makes from its header.
pub fn verify_with<S: Subject>(
    trace: impl Read,
    start: impl FnOnce(&Header) -> Result<S, TraceError>,
) -> Verdict {
    let (header, mut reader) = match Reader::open(trace) {
        Ok(opened) => opened,
        Err(error) => return Verdict::unusable(error),
    };
    let subject = start(&header).map_err(|error| error.on_line(reader.line()));
    let trace = Some(TraceInfo::of(header));
    let mut trail = Trail::default();
    let status = match subject {
        Ok(mut subject) => replay(&mut subject, &mut reader, &mut trail),
        Err(error) => not_implemented("setup", error).map(|found| Status::Diverged {
            divergence: Box::new(Divergence { line: reader.line(), ..found }),
        }),
    };
    let status = status.unwrap_or_else(|error| Status::Unusable { error });
    Verdict { trace, steps: trail.steps, draws: trail.draws, status }
}

fn replay(
    subject: &mut dyn Subject,
    reader: &mut Reader<'_>,
    trail: &mut Trail,
) -> Result<Status, TraceError> {
    while let Some(step) = reader.next_step()? {
        let found = check_step(subject, &step).map_err(|error| error.on_line(reader.line()))?;
        if let Some(found) = found {
            return Ok(Status::Diverged { divergence: trail.place(found, Some(step), reader) });
        }
        trail.matched(step, reader.line());
    }
    Ok(Status::Passed)
}

fn check_step(subject: &mut dyn Subject, step: &Step) -> Result<Option<Divergence>, TraceError> {
    let keys: Vec<&str> = step.out.entries().iter().map(|(key, _)| key.as_str()).collect();
    // One more than the trace has shows an extra draw; the rest are its neighbours.
    let keep_draws = step.draws.len() + 1 + NEIGHBOUR_DRAWS;
    let reply = match subject.reply(step.skip, &step.op, Wanted::Keys(&keys), keep_draws) {
        Ok(reply) => reply,
        Err(error) => return not_implemented("in", error).map(Some),
    };
    let found = match &reply.refusal {
        Some(message) => Some(Divergence::of_message(DivergenceKind::Refusal, "in", message)),
        None => Divergence::of_results(step, &reply, Keys::Expected),
    };
    Ok(found.map(|found| Divergence { reply: reply.sent, ..found }))
}

/// Passes any other error on.
fn not_implemented(key: &str, error: TraceError) -> Result<Divergence, TraceError> {
    if error.kind != TraceErrorKind::NotImplemented {
        return Err(error);
    }
    Ok(Divergence::of_message(DivergenceKind::NotImplemented, key, &error.cause))
}
