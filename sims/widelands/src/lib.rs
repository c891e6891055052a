#![doc = include_str!("../README.md")]

pub mod analysis;
pub mod files;
mod rng;
mod rules;
pub mod sim;

use sametick_core::SimKind;
pub use sametick_core::{Budget, Draw, Generator, Ledger, OverBudget, UnknownName};

pub use rng::Rng;
pub use rules::{
    Action, Condition, Construct, DefinitionError, Economy, Ending, Event, EventKind, Frame,
    GroundNode, Group, Input, ItemId, Mine, Percent, Policy, Priority, Productivity, Program,
    ProgramId, Reaction, Request, ResourceId, Round, RuleError, Shore, Site, SiteDefinition,
    SiteSetup, SiteType, Supply, SyntaxError, Task, Test, Vessel, WarehouseId, Worker,
    WorkerDefinition, WorkerTypeId, balance, step_ms,
};

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] =
    &[SimKind::of::<sim::ProductionSim>(), SimKind::of::<sim::DemandSim>()];
