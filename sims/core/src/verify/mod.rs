//! Replaying a trace and finding its first divergence.
//!
//! [`verify`] checks a trace against a registered sim, [`verify_with`] against any other
//! implementation, and [`diff`] against another trace. Each streams, and returns its finding as
//! data.

mod diff;
mod divergence;
mod replay;

use serde::Serialize;

pub use diff::{Diff, DiffError, diff};
pub use divergence::{Divergence, DivergenceKind, DrawPair, Enclosing, StepSummary};
pub use replay::{Reply, Subject, verify, verify_with};

use crate::Evidence;
use crate::trace::{Header, Original, TraceError};

/// A trace's header, without its setup.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TraceInfo {
    /// `<game>.<subsystem>`.
    pub sim: String,
    /// The trace's name for itself.
    pub name: String,
    /// What it exercises.
    pub about: String,
    /// How it was obtained.
    pub evidence: Evidence,
    /// What ran.
    pub original: Original,
}

impl TraceInfo {
    fn of(header: Header) -> Self {
        let Header { sim, name, about, evidence, original, .. } = header;
        Self { sim, name, about, evidence, original }
    }

    /// The part of the sim's name before the dot.
    pub fn game(&self) -> &str {
        self.sim.split_once('.').map_or(&self.sim, |(game, _)| game)
    }
}

/// How a replay ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Status {
    /// Every draw and observation matched, and the trace is whole.
    Passed,
    /// Something differed.
    Diverged {
        /// The first difference.
        divergence: Box<Divergence>,
    },
    /// The trace could not be checked to its end.
    Unusable {
        /// Why.
        error: TraceError,
    },
}

/// The result of replaying one trace.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The header, if it could be read.
    #[serde(flatten)]
    pub trace: Option<TraceInfo>,
    /// The steps that matched.
    pub steps: u64,
    /// The draws of those steps.
    pub draws: u64,
    /// How the replay ended.
    #[serde(flatten)]
    pub status: Status,
}

impl Verdict {
    /// The verdict on a trace that could not be opened.
    pub fn unusable(error: TraceError) -> Self {
        Self { trace: None, steps: 0, draws: 0, status: Status::Unusable { error } }
    }
}
