//! What sametick's game crates share.

mod budget;
mod error;
mod ledger;
mod names;
mod path;
mod session;
mod sim;
pub mod snapshot;
mod value;

pub use budget::{Budget, OverBudget};
pub use error::{SimError, SimErrorKind};
pub use ledger::{Draw, Ledger};
pub use names::{UnknownName, nearest};
pub use path::{Segment, ValuePath};
pub use session::{Options, Outcome, Schemas, Session, SimKind};
pub use sim::{Context, Engine, Evidence, Generator, Sim, SimInfo, Wanted};
pub use value::Value;
