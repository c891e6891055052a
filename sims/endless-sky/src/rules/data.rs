//! Everything that the data files define.

use std::collections::BTreeMap;
use std::sync::Arc;

use sametick_core::UnknownName;
use schemars::JsonSchema;
use serde::Serialize;

use super::event::Event;
use super::fleet::Capacity;
use super::origin::Origin;
use crate::name::{Name, NameMap};
use crate::{Assignments, Date, Galaxy, Mission, Notice};

/// The game's data with its plugins, before any event. See [`files`](crate::files) for readers.
#[derive(Clone, Debug, Default)]
pub struct GameData {
    pub(crate) galaxy: Arc<Galaxy>,
    /// In name order.
    pub(crate) missions: Vec<Arc<Mission>>,
    pub(crate) events: NameMap<Event>,
    /// The ordinary commodities, in order of first definition.
    pub(crate) commodities: Vec<Name>,
    pub(crate) ordinary_items: NameMap<Vec<Name>>,
    pub(crate) special_items: NameMap<Vec<Name>>,
    pub(crate) outfits: NameMap<Capacity>,
    pub(crate) start: Option<Start>,
    pub(crate) plugins: Vec<Name>,
    /// The lines that write each condition, wherever they are.
    pub(crate) writers: NameMap<Vec<Writer>>,
    /// What missions name that nothing defines, with the first line that does.
    pub(crate) undefined: BTreeMap<(Thing, Name), Origin>,
    /// Those that a plugin names, of kinds of which the game's own files seem to be all here.
    pub(crate) dangling: Vec<Dangling>,
    pub(crate) notices: Vec<Notice>,
    pub(crate) notices_before_plugins: usize,
}

/// A line that names what nothing defines.
#[derive(Clone, Debug)]
pub(crate) struct Dangling {
    pub(crate) kind: Thing,
    pub(crate) name: Name,
    pub(crate) origin: Origin,
    /// The mission that has the line, if one does.
    pub(crate) mission: Option<Name>,
}

/// What a `start` gives a new pilot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Start {
    pub(crate) date: Option<Date>,
    pub(crate) planet: Option<Name>,
    pub(crate) credits: i64,
    pub(crate) assignments: Assignments,
}

/// A kind of thing that the data defines by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Thing {
    /// A `mission`.
    Mission,
    /// An `event`.
    Event,
    /// A `conversation`.
    Conversation,
    /// A `start`.
    Start,
    /// An `outfit`.
    Outfit,
    /// A `ship`.
    Ship,
    /// A `fleet`.
    Fleet,
    /// A `phrase`.
    Phrase,
}

impl std::fmt::Display for Thing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// A line that changes a condition or the map.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Writer {
    /// What the line belongs to.
    pub kind: Thing,
    /// That thing's name.
    pub name: Arc<str>,
    /// Where the line is.
    #[serde(flatten)]
    pub origin: Origin,
    /// The line.
    pub text: Arc<str>,
}

impl GameData {
    /// The map before any event.
    pub fn galaxy(&self) -> &Galaxy {
        &self.galaxy
    }

    /// The missions, in name order.
    pub fn missions(&self) -> impl ExactSizeIterator<Item = &Mission> {
        self.missions.iter().map(|mission| &**mission)
    }

    /// The mission of this name.
    pub fn mission(&self, name: &str) -> Result<&Mission, UnknownName> {
        self.shared_mission(name).map(|mission| &**mission)
    }

    /// What the files use that the rules leave out, apart from missions and events, which have
    /// their own.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    pub(crate) fn find_mission(&self, name: &str) -> Option<&Arc<Mission>> {
        let index = self.missions.binary_search_by(|mission| mission.name().cmp(name)).ok()?;
        Some(&self.missions[index])
    }

    pub(crate) fn shared_mission(&self, name: &str) -> Result<&Arc<Mission>, UnknownName> {
        self.find_mission(name)
            .ok_or_else(|| UnknownName::new("mission", name, self.missions().map(Mission::name)))
    }
}
