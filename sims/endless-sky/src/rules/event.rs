//! An event's definition (spec 10.5).

use super::galaxy::Change;
use super::origin::{Origin, Written};
use crate::name::Name;
use crate::{Assignments, Date, Notice};

#[derive(Clone, Debug, Default)]
pub(crate) struct Event {
    pub(crate) origin: Origin,
    pub(crate) from_plugin: bool,
    /// When it happens to a new pilot.
    pub(crate) date: Option<Date>,
    pub(crate) assignments: Assignments,
    pub(crate) visits: Vec<Visit>,
    pub(crate) changes: Vec<Written<Change>>,
    /// The tokens of its changes, which measure the work of applying them.
    pub(crate) size: u64,
    pub(crate) notices: Vec<Notice>,
    pub(crate) disabled: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub(crate) place: Name,
    pub(crate) is_planet: bool,
    /// False for `unvisit`.
    pub(crate) visited: bool,
}
