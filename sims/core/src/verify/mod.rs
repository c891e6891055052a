//! Replaying a trace and finding its first divergence.
//!
//! [`verify`] checks a trace against a registered sim, [`verify_with`] against any other
//! implementation, and [`diff`] against another trace. Each streams, and returns its finding as
//! data.

mod diff;
mod divergence;
mod replay;
mod trail;

use serde::{Serialize, Serializer};

pub use diff::{Diff, DiffError, diff};
pub use divergence::{Divergence, DivergenceKind, DrawPair, Enclosing, StepSummary};
pub use replay::{Reply, Subject, verify, verify_with};

use crate::Evidence;
use crate::trace::{Header, Original, TraceError};
use crate::value::shortened;

/// A report on many files holds every header's text, which a line would let take megabytes.
const HEADER_TEXT_CHARACTERS: usize = 10_000;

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
        let Header { mut sim, mut name, mut about, evidence, mut original, .. } = header;
        let Original { game, version, build } = &mut original;
        for text in [&mut sim, &mut name, &mut about, game, version, build] {
            *text = shortened(text, HEADER_TEXT_CHARACTERS);
        }
        Self { sim, name, about, evidence, original }
    }

    /// The part of the sim's name before the dot.
    pub fn game(&self) -> &str {
        self.sim.split_once('.').map_or(&self.sim, |(game, _)| game)
    }
}

/// How a replay ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// Every draw and observation matched, and the trace is whole.
    Passed,
    /// Something differed, or the trace is [incomplete](Verdict::is_incomplete).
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

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// `Status` was released exhaustive, so only its JSON has room for `incomplete`.
        #[derive(Serialize)]
        #[serde(tag = "status", rename_all = "lowercase")]
        enum Json<'a> {
            Passed,
            Diverged { divergence: &'a Divergence },
            Incomplete { divergence: &'a Divergence },
            Unusable { error: &'a TraceError },
        }
        let json = match self {
            Self::Passed => Json::Passed,
            Self::Diverged { divergence } => match divergence.kind {
                DivergenceKind::NotImplemented => Json::Incomplete { divergence },
                _ => Json::Diverged { divergence },
            },
            Self::Unusable { error } => Json::Unusable { error },
        };
        json.serialize(serializer)
    }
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

    /// Whether everything matched up to a step or setup that the implementation says it lacks.
    pub fn is_incomplete(&self) -> bool {
        let Status::Diverged { divergence } = &self.status else { return false };
        divergence.kind == DivergenceKind::NotImplemented
    }
}
