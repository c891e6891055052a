//! The rules: typed state and methods, with no I/O.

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
mod syntax;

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
pub use site::{Event, EventKind, Frame, Shore, Site, SiteSetup, Task, Worker, step_ms};
pub use site_type::SiteType;
