#![doc = include_str!("../README.md")]

pub mod analysis;
pub mod files;
#[cfg(feature = "questions")]
pub mod questions;
mod rng;
mod rules;
pub mod sim;

use sametick_core::SimKind;
pub use sametick_core::{Budget, Draw, Generator, Ledger, OverBudget, UnknownName};

#[cfg(feature = "questions")]
pub use questions::GAME;
pub use rng::Rng;
pub use rules::{
    Action, Condition, Construct, Course, DefinitionError, Economy, Ending, Event, EventKind,
    Frame, GroundNode, Group, Input, ItemId, Levels, Mine, Percent, Policy, Preference, Priority,
    Productivity, Program, ProgramId, Reaction, Request, ResourceId, Round, RuleError, Shore, Site,
    SiteDefinition, SiteSetup, SiteType, Skill, SoldierRequest, Supply, SyntaxError, Task, Test,
    TrainingDefinition, TrainingSite, TrainingType, Vessel, WarehouseId, Worker, WorkerDefinition,
    WorkerTypeId, balance, step_ms,
};

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[
    SimKind::of::<sim::ProductionSim>(),
    SimKind::of::<sim::DemandSim>(),
    SimKind::of::<sim::TrainingSim>(),
];
