//! How a city picks its next product from its worklist (spec section 9).
//!
//! What can be built is the rest of the game's business, so a scan asks the caller. Units and
//! buildings are named by any type `T` that the caller likes.
//!
//! ```
//! use sametick_freeciv::worklist::{Buildable, Policy, Target, Worklist};
//!
//! let (temple, phalanx) = (Target::Building("Temple"), Target::Unit("Phalanx"));
//! let entries = vec![temple, phalanx];
//! let mut worklist = Worklist::new(Target::Unit("Settlers"), entries, Policy::AlwaysPostpone);
//!
//! let (now, later) = (Buildable::new(true, true, true), Buildable::new(false, false, true));
//! let scan = worklist.scan(false, |target| Some(if *target == temple { &later } else { &now }))?;
//! assert!(scan.chosen);
//! assert_eq!((worklist.production, worklist.entries), (phalanx, vec![temple]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod reason;
mod scan;

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Requirement;
pub use reason::Reason;

/// Something to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Target<T> {
    /// A kind of unit.
    Unit(T),
    /// A kind of building.
    Building(T),
}

impl<T> Target<T> {
    /// The unit's or the building's name.
    pub fn name(&self) -> &T {
        let (Self::Unit(name) | Self::Building(name)) = self;
        name
    }

    fn of_same_kind(&self, name: T) -> Self {
        match self {
            Self::Unit(_) => Self::Unit(name),
            Self::Building(_) => Self::Building(name),
        }
    }
}

impl<T: fmt::Display> fmt::Display for Target<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unit(name) => write!(f, "unit `{name}`"),
            Self::Building(name) => write!(f, "building `{name}`"),
        }
    }
}

/// What a city does with an entry that it cannot build yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Policy {
    /// The first unmet requirement decides.
    #[default]
    Smart,
    /// It is removed.
    AlwaysPurge,
    /// It is kept.
    AlwaysPostpone,
}

/// The rest of the game's answers about one target.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Buildable<T> {
    /// Its requirements are met.
    pub direct: bool,
    /// It can be built now: it is `direct`, and not obsolete.
    pub now: bool,
    /// It may become buildable.
    pub later: bool,
    /// The unit that makes it obsolete, or the building that replaces it.
    pub successor: Option<T>,
    /// Those of its build requirements that do not hold, in order.
    #[serde(default)]
    pub unmet: Vec<Requirement>,
    /// For a unit, the position from 1 in the ruleset of each tech that its requirements mention.
    #[serde(default)]
    pub tech_numbers: Vec<u32>,
}

impl<T> Buildable<T> {
    /// Answers with no successor, unmet requirement or tech.
    pub fn new(direct: bool, now: bool, later: bool) -> Self {
        Self { direct, now, later, successor: None, unmet: Vec::new(), tech_numbers: Vec::new() }
    }
}

/// What a city builds, and what it has been told to build next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Worklist<T> {
    /// The current product.
    pub production: Target<T>,
    /// The entries, in order.
    pub entries: Vec<Target<T>>,
    /// The city's policy.
    pub policy: Policy,
}

impl<T> Worklist<T> {
    /// A city's worklist.
    pub fn new(production: Target<T>, entries: Vec<Target<T>>, policy: Policy) -> Self {
        Self { production, entries, policy }
    }
}

/// What a [scan](Worklist::scan) did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scan<T> {
    /// Whether it found something to build.
    pub chosen: bool,
    /// What happened, in order.
    pub notices: Vec<Notice<T>>,
}

/// One thing that a scan did.
///
/// QUIRK: a notice of the original that names two obsolete or redundant buildings shows one name
/// twice (section 11, `worklist-civ2civ3`). Traces leave the garbled name unobserved, and
/// [`Upgraded`](Self::Upgraded) has the two that the game acts on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice<T> {
    /// An entry is announced as upgraded.
    Upgraded {
        /// The entry.
        target: Target<T>,
        /// Its upgrade.
        to: Target<T>,
    },
    /// An entry is kept for later.
    Postponed {
        /// The entry.
        target: Target<T>,
        /// What scripts are told, if anything.
        reason: Option<Reason>,
    },
    /// An entry is removed, and scripts are told `never`.
    Purged(Target<T>),
    /// The city's product changed.
    NowBuilding(Target<T>),
    /// The last entry is gone.
    WorklistEmpty,
}

/// Why a scan could not be made. The worklist is then unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScanError<T> {
    /// The caller has no answers for a target.
    #[error("there are no answers for the {0}")]
    Unanswered(Target<T>),
    /// A chain of successors does not end.
    #[error("the successors of the {0} form a circle, or number more than 256")]
    EndlessSuccessors(Target<T>),
    /// The policy `smart` met a requirement for which the original's choice is not established.
    #[error("what `smart` does with the {0} is not established for its unmet `{1}`")]
    UnknownRequirement(Target<T>, String),
}
