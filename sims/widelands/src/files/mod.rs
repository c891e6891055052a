//! The game's own sites and, with the feature `lua`, those of any data folder or add-on.

mod add_ons;
mod catalog;
mod check;
mod compile;
mod error;
mod jobs;
#[cfg(feature = "lua")]
mod lua;
mod units;

pub use add_ons::AddOns;
#[cfg(feature = "questions")]
pub(crate) use add_ons::Loaded;
pub use catalog::{Building, Catalog, School};
pub use check::{Changes, Check, Outcome, TribeChange};
pub use error::{FileError, FileErrorKind, Place};
pub use jobs::FieldJob;
pub use units::{
    BuildingEntry, Cost, Learning, Members, QueueEntry, SiteEntry, Soldier, Strength, WareEntry,
    WorkerEntry,
};
