//! The optional record of what a site does.

use std::sync::Arc;

use super::{Site, State};
use crate::rules::{Ending, ItemId, Levels, ProgramId, Skill};

/// Something that a site did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// When.
    pub time_ms: u32,
    /// What.
    pub kind: EventKind,
}

/// What an [`Event`] was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// A turn reached the action with this index.
    Step(ProgramId, usize),
    /// A program ended, perhaps with no result.
    End(ProgramId, Option<Ending>),
    /// A worker put a ware on the flag.
    Drop(ItemId),
    /// A fetched ware entered its queue.
    Fetched(ItemId),
    /// A recruit set out.
    Recruit(ItemId),
    /// A worker went away to run this program of his own.
    Field(Arc<str>),
    /// A soldier of this level was trained in a skill.
    Train(Skill, u8),
    /// A soldier was sent out.
    Leave(Levels),
}

impl Site {
    /// Starts or stops keeping events, and forgets those kept. A new or restored site keeps none.
    /// More than a million that have not been drained are an error.
    pub fn record_events(&mut self, on: bool) {
        self.state.log = on.then(Vec::new);
    }

    /// Removes the kept events, oldest first.
    pub fn drain_events(&mut self) -> impl Iterator<Item = Event> {
        self.state.log.iter_mut().flat_map(|log| log.drain(..))
    }
}

impl State {
    pub(super) fn note(&mut self, kind: EventKind) {
        if let Some(log) = &mut self.log {
            log.push(Event { time_ms: self.clock.now_ms, kind });
        }
    }
}
