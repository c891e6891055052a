#![doc = include_str!("../README.md")]

mod budget;
mod compare;
mod error;
mod folder;
mod ledger;
mod names;
mod path;
mod seeds;
mod session;
mod sim;
pub mod snapshot;
pub mod trace;
mod value;
pub mod verify;

pub use budget::{Budget, OverBudget};
pub use compare::{Keys, compare};
pub use error::{SimError, SimErrorKind};
pub use folder::{DiskFolder, EntryKind, Folder, MemoryFolder, ReadLog};
pub use ledger::{Draw, Ledger};
pub use names::{UnknownName, nearest};
pub use path::{Segment, ValuePath};
pub use seeds::{nth_seed, seeds_from};
pub use session::{Options, Outcome, Schemas, Session, SimKind};
pub use sim::{Context, Engine, Evidence, Generator, Sim, SimInfo, Wanted};
pub use value::Value;
