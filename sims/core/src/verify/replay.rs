//! Replaying a trace against an implementation.

use std::io::Read;

use super::divergence::{NEIGHBOUR_DRAWS, Trail};
use super::{Divergence, DivergenceKind, Status, TraceInfo, Verdict};
use crate::trace::{Header, Reader, TraceError};
use crate::{Keys, Options, Session, SimError, SimKind, Value, ValuePath, Wanted};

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
}

/// An implementation under test. It is told what to look at, never what the trace saw.
pub trait Subject {
    /// Performs one step. The reply needs the `wanted` observations and the first `keep_draws`
    /// draws, and may have more.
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
        Ok(Reply { draws, decides, out: outcome.out, refusal: None })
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
    let status = subject
        .and_then(|mut subject| replay(&mut subject, &mut reader, &mut trail))
        .unwrap_or_else(|error| Status::Unusable { error });
    Verdict { trace, steps: trail.steps, draws: trail.draws, status }
}

fn replay(
    subject: &mut dyn Subject,
    reader: &mut Reader<'_>,
    trail: &mut Trail,
) -> Result<Status, TraceError> {
    while let Some(step) = reader.next_step()? {
        let keys: Vec<&str> = step.out.entries().iter().map(|(key, _)| key.as_str()).collect();
        // One more than the trace has shows an extra draw; the rest are its neighbours.
        let keep_draws = step.draws.len() + 1 + NEIGHBOUR_DRAWS;
        let reply = (subject.reply(step.skip, &step.op, Wanted::Keys(&keys), keep_draws))
            .map_err(|error| error.on_line(reader.line()))?;
        let found = match reply.refusal {
            Some(message) => Some(Divergence {
                actual: Some(Value::String(message)),
                ..Divergence::new(DivergenceKind::Refusal, ValuePath::default().within("in"))
            }),
            None => Divergence::of_results(&step, &reply, Keys::Expected),
        };
        if let Some(found) = found {
            return Ok(Status::Diverged { divergence: trail.place(found, Some(step), reader) });
        }
        trail.matched(step, reader.line());
    }
    Ok(Status::Passed)
}
