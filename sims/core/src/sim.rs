//! The trait through which every tool drives every simulation.

use std::fmt;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::snapshot::{OlderState, SnapshotError};
use crate::{Budget, Ledger, OverBudget, SimError, Value};

/// A simulation as traces, scenarios and the line protocol see it: one operation in, draws and
/// observations out. The [crate's front page](crate) has a whole implementation.
///
/// An implementation is a thin adapter over its game's rules. No input may make it panic or run
/// without paying its [`Context`].
pub trait Sim: Clone + Send + 'static {
    /// The sim's name, original and example.
    const INFO: SimInfo;

    /// The layout of [`State`](Self::State), which a snapshot records. Raise it whenever the
    /// layout changes, and read the earlier ones in [`upgrade`](Self::upgrade).
    const STATE_VERSION: u32 = 1;

    /// A trace header's `setup`.
    type Setup: DeserializeOwned + JsonSchema;
    /// A step's `in`: an enum with `#[serde(tag = "op", deny_unknown_fields)]`.
    type Op: DeserializeOwned + JsonSchema;
    /// A step's `out`. It serialises as an object, with its maps in a fixed order and its
    /// fractions as `f32`.
    type Observation: Serialize + JsonSchema;
    /// What a snapshot holds. It is written with `bincode`, which tagged, untagged, flattened and
    /// conditionally skipped fields do not survive.
    type State: Serialize + DeserializeOwned;

    /// Builds the starting state.
    fn new(setup: Self::Setup, context: &mut Context<'_>) -> Result<Self, SimError>;

    /// Performs one operation and reports everything that a trace of this step could hold,
    /// except what the context does not [want](Context::wants). After an error the state may be
    /// partly changed; callers that go on keep a clone.
    fn apply(
        &mut self,
        op: Self::Op,
        context: &mut Context<'_>,
    ) -> Result<Self::Observation, SimError>;

    /// The sim's generator, or `None` if it has none.
    fn generator(&mut self) -> Option<&mut dyn Generator>;

    /// The `setup.rng` for one run of a sweep, or `None` if the sim has no generator. A generator
    /// with a narrower seed takes the low bits.
    fn rng_setup(seed: u64) -> Option<Value>;

    /// The whole state, for a snapshot.
    fn save(&self) -> Self::State;

    /// Resumes from a snapshot. The state comes from a file: refuse one that the rules could not
    /// have reached and that would make them panic or loop.
    fn restore(state: Self::State, context: &mut Context<'_>) -> Result<Self, SimError>;

    /// Converts the state of a snapshot with an earlier [`STATE_VERSION`](Self::STATE_VERSION):
    /// [decode](OlderState::decode) it as that version's frozen type, and build today's state,
    /// which [`restore`](Self::restore) then checks. By default no earlier version is read.
    fn upgrade(older: OlderState<'_>) -> Result<Self::State, SnapshotError> {
        Err(older.unsupported())
    }
}

/// What the tools need from a game's random number generator.
pub trait Generator {
    /// Discards `outputs` raw outputs, which the ledger does not see.
    fn skip(&mut self, outputs: u64);

    /// The ledger that every draw passes through.
    fn ledger_mut(&mut self) -> &mut Ledger;
}

/// How a trace was obtained, strongest first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Evidence {
    /// The original's own loop ran on ordinary input, and the recorder only watched.
    Played,
    /// The original's own loop ran, and the recorder set state to reach a case.
    Staged,
    /// The original's own routine was called with chosen arguments.
    Called,
    /// Worked out from a published description. No original ran.
    Documented,
    /// Written by sametick itself: a regression record, never evidence.
    Simulated,
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What `sametick list` and `sametick example` say about a sim.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct SimInfo {
    /// `<game>.<subsystem>`, as a trace's header names it.
    pub name: &'static str,
    /// What it simulates, in a few words.
    pub about: &'static str,
    /// The original's title.
    pub game: &'static str,
    /// The original's version.
    pub version: &'static str,
    /// The grades of the traces that it passes.
    pub evidence: &'static [Evidence],
    /// A short, commented TOML scenario.
    #[serde(skip)]
    pub example: &'static str,
}

impl SimInfo {
    /// A sim with no original, evidence or example yet.
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, about, game: "", version: "", evidence: &[], example: "" }
    }

    /// Names the original.
    #[must_use]
    pub const fn original(self, game: &'static str, version: &'static str) -> Self {
        Self { game, version, ..self }
    }

    /// States the grades of its traces.
    #[must_use]
    pub const fn evidence(self, evidence: &'static [Evidence]) -> Self {
        Self { evidence, ..self }
    }

    /// Gives its example scenario.
    #[must_use]
    pub const fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }
}

/// Which implementation runs, for a sim that has two. Both give the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The fast one.
    #[default]
    Tuned,
    /// The readable reference.
    Plain,
}

/// The observations that a caller will look at.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Wanted<'a> {
    /// Everything that a trace of the step could hold.
    All,
    /// These top-level keys of `out`.
    Keys(&'a [&'a str]),
}

/// What a [`Sim`] may know of its caller.
#[derive(Debug)]
pub struct Context<'a> {
    budget: &'a mut Budget,
    engine: Engine,
    wanted: Wanted<'a>,
    warnings: Vec<String>,
}

impl<'a> Context<'a> {
    /// A context that charges `budget`.
    pub fn new(budget: &'a mut Budget, engine: Engine, wanted: Wanted<'a>) -> Self {
        Self { budget, engine, wanted, warnings: Vec::new() }
    }

    /// Pays for work; see [`Budget`].
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), OverBudget> {
        self.budget.spend(units)
    }

    /// The budget, for rules that pay as they go.
    pub fn budget(&mut self) -> &mut Budget {
        self.budget
    }

    /// The implementation that the caller chose.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Whether the caller will look at this top-level key of `out`. A sim may leave out a costly
    /// observation that is not wanted; the state must not depend on it.
    pub fn wants(&self, key: &str) -> bool {
        match self.wanted {
            Wanted::All => true,
            Wanted::Keys(keys) => keys.contains(&key),
        }
    }

    /// Tells the user what was left out, ignored or guessed. A warning is no observation: traces
    /// do not hold it, and `verify` does not compare it.
    pub fn warn(&mut self, warning: impl fmt::Display) {
        self.warnings.push(warning.to_string());
    }

    /// The warnings that the sim gave, oldest first.
    pub fn into_warnings(self) -> Vec<String> {
        self.warnings
    }
}
