//! A site's definition as it is written (spec section 2).

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What defines a production site, with its programs still as text.
/// [`SiteType::new`](crate::SiteType::new) checks and compiles it.
///
/// ```
/// use sametick_widelands::{SiteDefinition, SiteType};
/// let mill = SiteDefinition::new("mill")
///     .with_input("wheat", 6)
///     .with_position("miller")
///     .with_program("main", ["consume=wheat", "sleep=duration:10s", "produce=flour"]);
/// assert!(SiteType::new(mill).is_ok());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SiteDefinition {
    /// The building's name.
    pub name: String,
    /// Its queues in queue order: wares, then workers.
    #[serde(default)]
    pub inputs: Vec<Input>,
    /// The worker type of each slot.
    pub positions: Vec<String>,
    /// The action lines of each program. `main` must exist.
    pub programs: BTreeMap<String, Vec<String>>,
    /// How each worker type learns. A type that is left out does not.
    #[serde(default)]
    pub worker_types: BTreeMap<String, WorkerDefinition>,
    /// For each hull of a `construct` line, its wares in the order in which they are tried.
    #[serde(default)]
    pub hulls: BTreeMap<String, Vec<String>>,
}

/// One input queue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Input {
    /// The ware or worker type.
    pub name: String,
    /// The capacity, from 1.
    pub amount: u8,
    /// Whether it is a queue of workers.
    #[serde(default)]
    pub worker: bool,
}

/// How a type of worker learns: both fields, or neither.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WorkerDefinition {
    /// The points at which he is promoted.
    pub experience: Option<u32>,
    /// The type that he then turns into.
    pub becomes: Option<String>,
}

impl WorkerDefinition {
    /// More points than he can earn before the game's clock runs out.
    pub(crate) const NEVER: u32 = u32::MAX;
}

impl SiteDefinition {
    /// A definition that has only its name.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Adds a queue of wares.
    #[must_use]
    pub fn with_input(mut self, ware: &str, amount: u8) -> Self {
        self.inputs.push(Input { name: ware.to_owned(), amount, worker: false });
        self
    }

    /// Adds a queue of workers.
    #[must_use]
    pub fn with_worker_input(mut self, worker: &str, amount: u8) -> Self {
        self.inputs.push(Input { name: worker.to_owned(), amount, worker: true });
        self
    }

    /// Adds a slot for a worker of this type.
    #[must_use]
    pub fn with_position(mut self, worker: &str) -> Self {
        self.positions.push(worker.to_owned());
        self
    }

    /// Adds or replaces a program.
    #[must_use]
    pub fn with_program(
        mut self,
        name: &str,
        lines: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        self.programs.insert(name.to_owned(), lines.into_iter().map(Into::into).collect());
        self
    }

    /// Lets `worker` turn into `becomes` at `experience` points.
    #[must_use]
    pub fn with_promotion(mut self, worker: &str, experience: u32, becomes: &str) -> Self {
        let learns =
            WorkerDefinition { experience: Some(experience), becomes: Some(becomes.to_owned()) };
        self.worker_types.insert(worker.to_owned(), learns);
        self
    }
}
