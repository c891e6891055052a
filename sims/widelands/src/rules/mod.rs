//! The rules: typed state and methods, with no I/O.

mod curriculum;
mod definition;
mod economy;
mod error;
mod ground;
mod names;
mod pairing;
mod productivity;
mod program;
mod site;
mod site_type;
mod skills;
mod syntax;
mod training_type;

pub(crate) use curriculum::Curriculum;
pub use definition::{Input, SiteDefinition, WorkerDefinition};
pub use economy::{Economy, Policy, WarehouseId};
pub use error::{DefinitionError, RuleError, SyntaxError};
pub use ground::GroundNode;
pub use names::{ItemId, ProgramId, ResourceId, WorkerTypeId};
pub use pairing::{Priority, Request, Round, Supply, balance};
pub use productivity::Productivity;
pub use program::{
    Action, Condition, Construct, Ending, Group, Mine, Percent, Program, Reaction, Test, Vessel,
};
pub(crate) use site::SchoolPhase;
pub use site::{
    Event, EventKind, Frame, Preference, Shore, Site, SiteSetup, SoldierRequest, Task,
    TrainingSite, Worker, step_ms,
};
pub use site_type::SiteType;
pub use skills::{Course, Levels, Skill};
#[cfg(feature = "lua")]
pub(crate) use syntax::{LineReader, Role};
pub use training_type::{TrainingDefinition, TrainingType};
