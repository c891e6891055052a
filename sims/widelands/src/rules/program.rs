//! Programs as typed actions (spec sections 2 and 4).

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ItemId, ProgramId, ResourceId, Skill};

/// A named list of actions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// Its name.
    pub name: String,
    /// One action per line.
    pub actions: Vec<Action>,
}

/// How a program ends. An end with no result is `None` wherever this is optional.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// It could not do its work.
    Failed,
    /// It did its work.
    Completed,
    /// Its work was not wanted.
    Skipped,
}

/// A share in hundredths of a percent, from 0 to 10000.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percent(pub u16);

/// One action line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// `return=`: ends the program, if its conditions say so.
    Return {
        /// The program's result.
        ending: Ending,
        /// It ends if no condition holds (`unless`), and not if all do (`when`).
        unless: bool,
        /// With none, it always ends.
        conditions: Vec<Condition>,
    },
    /// `call=`: runs another program.
    Call {
        /// The program.
        program: ProgramId,
        /// The `on` clause.
        on: Option<(Ending, Reaction)>,
    },
    /// `callworker=`: sends the main worker into the field.
    CallWorker {
        /// The worker's own program.
        job: Arc<str>,
        /// How the site's program ends if he fails.
        on_failure: Ending,
    },
    /// `sleep=`.
    Sleep {
        /// The wait.
        duration_ms: u32,
    },
    /// `animate=`.
    Animate {
        /// The animation's name.
        animation: String,
        /// The wait.
        duration_ms: u32,
    },
    /// `consume=`.
    Consume(Vec<Group>),
    /// `produce=`: wares and their counts, as written.
    Produce(Vec<(ItemId, u32)>),
    /// `recruit=`: worker types and their counts, as written.
    Recruit(Vec<(ItemId, u32)>),
    /// `mine=`.
    Mine(Mine),
    /// `construct=`.
    Construct(Construct),
    /// `playsound=`, which only takes its turn.
    PlaySound,
    /// `script=`, which only takes its turn.
    Script,
    /// `checksoldier=`: skips unless some soldier has just this level.
    CheckSoldier {
        /// The skill.
        skill: Skill,
        /// The level.
        level: u8,
    },
    /// `train=`: trains a soldier of the level that was checked last.
    Train {
        /// The skill.
        skill: Skill,
        /// His new level.
        level: u8,
    },
    /// `call=` of a program that the site lacks, which only `modify_unit` lets through. Running it
    /// is an error.
    CallMissing(String),
}

impl Action {
    /// The duration that the line itself states, if it is `sleep` or `animate`.
    pub fn written_ms(&self) -> Option<u32> {
        match self {
            Self::Sleep { duration_ms } | Self::Animate { duration_ms, .. } => Some(*duration_ms),
            _ => None,
        }
    }
}

/// What the `on` clause of a `call` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    /// `fail`, `complete` or `skip`, which all end the caller with no result.
    End,
    /// `repeat`.
    Repeat,
}

/// A count to be taken from any of some inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// The inputs, in queue order and each once.
    pub items: Vec<ItemId>,
    /// The written count, modulo 256.
    pub count: u8,
}

/// One condition of a `return`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// Whether an odd number of `not` stands before it.
    pub negated: bool,
    /// What it asks.
    pub test: Test,
}

/// What a [`Condition`] asks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Test {
    /// `economy needs ITEM`.
    EconomyNeeds(ItemId),
    /// `site has GROUP`.
    SiteHas(Group),
    /// `workers need experience`.
    WorkersNeedExperience,
    /// `fleet needs ship` or `fleet needs ferry`.
    FleetNeeds(Vessel),
}

/// What a fleet is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Vessel {
    /// Ships.
    Ship,
    /// Ferries.
    Ferry,
}

/// A `mine` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mine {
    /// What it digs for.
    pub resource: ResourceId,
    /// The radius of its hexagon.
    pub radius: u32,
    /// `yield`: the share of the ground's initial amount that it can dig.
    pub reach: Percent,
    /// The chance of a find once that share is dug.
    pub when_empty: Percent,
    /// The chance that a depleted mine's failure trains the workers.
    pub experience_on_fail: Percent,
}

/// A `construct` line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Construct {
    /// The hull's name.
    pub hull: String,
    /// The worker's own program.
    pub job: Arc<str>,
    /// The inputs that the hull is built from, in the order in which they are tried.
    pub wares: Arc<[ItemId]>,
}
