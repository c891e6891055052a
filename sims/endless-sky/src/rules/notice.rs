//! What a file uses that the rules leave out, and what the game itself passes over.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::origin::Origin;

/// A line that is not taken at its word.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Notice {
    /// What the line does.
    pub kind: NoticeKind,
    /// Where it is.
    #[serde(flatten)]
    pub origin: Origin,
}

/// The kinds of [`Notice`]. Each prints as a sentence that says what follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NoticeKind {
    /// A mission's `npc`.
    Npc,
    /// A mission's `timer`.
    Timer,
    /// A conversation that pays, sets conditions or schedules events.
    Conversation,
    /// A phrase, which draws.
    Phrase,
    /// An action that gives, takes or requires outfits.
    Outfit,
    /// An action that gives or takes a ship.
    Ship,
    /// A fine, a debt or an illegal load.
    Fine,
    /// A `blocked` message.
    Blocked,
    /// A port's `to access`, `to service` or `to bribe`.
    PortCondition,
    /// A government's `enforces`.
    Enforcement,
    /// A planet's `landscape` in an event.
    Landscape,
    /// A pilot's mortgages, maintenance or income.
    Finances,
    /// A pilot's dominated planets.
    Domination,
    /// A pilot's mission loads on absent ships.
    AbsentLoad,
    /// A pilot's scheduled event that has no name.
    NamelessEvent,
    /// A pilot's active mission that names a place which is not valid.
    SetAside,
    /// An event in the pilot's past that the data does not define.
    UnknownPast,
    /// A second definition of a mission.
    DuplicateMission,
    /// A line of a filter that the game skips.
    SkippedLine,
    /// A line of an action or event that the game drops.
    DroppedLine,
    /// A line of a mission whose first word is not known here.
    UnknownLine,
    /// A file whose lines end in carriage returns alone.
    CarriageReturns,
    /// `remove object` with children.
    RemoveObject,
    /// `remove` or `clear` in an `outfitter`, `trade` or `government`.
    Removal,
    /// `overwrite` of a system or wormhole.
    Overwrite,
    /// A number that does not fit.
    HugeNumber,
    /// Bytes that are not UTF-8.
    NotUtf8,
}

impl NoticeKind {
    /// Whether the spec does not say what the game does. A strict [`Game`](crate::Game) stops.
    pub fn is_undescribed(self) -> bool {
        use NoticeKind::*;
        matches!(self, RemoveObject | Removal | Overwrite | HugeNumber | NotUtf8)
    }

    pub(crate) fn subject(self) -> &'static str {
        self.sentence().0
    }

    #[rustfmt::skip]
    fn sentence(self) -> (&'static str, &'static str) {
        match self {
            Self::Npc => ("NPCs are not simulated", "they can pay, fail a mission or hold up its end"),
            Self::Timer => ("timers are not simulated", "they can hold up a mission's end"),
            Self::Conversation => ("conversations are not run", "what they pay or set is not counted"),
            Self::Phrase => ("phrases are not drawn", "the odds hold, but the game's stream of draws differs"),
            Self::Outfit => ("outfits are only counted", "their size and their effect on a ship are left out"),
            Self::Ship => ("ships are not given or taken", "the pilot is taken to have any that is asked for"),
            Self::Fine => ("fines and debts are not simulated", "they are not taken from the pay"),
            Self::Blocked => ("`blocked` messages are not looked for", "the game's stream of draws can differ"),
            Self::PortCondition => ("a port's conditions are not tested", "its services count as open"),
            Self::Enforcement => ("`enforces` is not read", "inspections may draw where the game's do not"),
            Self::Landscape => ("an event's `landscape` is not drawn", "the game's stream of draws differs"),
            Self::Finances => ("mortgages, maintenance and income are not paid", "only salaries change the credits each day"),
            Self::Domination => ("dominated planets are not cleared", "landing there goes by reputation"),
            Self::AbsentLoad => ("loads on absent ships are not read", "they count as being with the pilot"),
            Self::NamelessEvent => ("a scheduled event has no name", "it is left out"),
            Self::SetAside => ("an active mission names a place that is not on the map", "it is set aside, as in the game"),
            Self::UnknownPast => ("an event in the pilot's past is not in the data", "its changes to the map are missing"),
            Self::DuplicateMission => ("a mission is defined again", "the game ignores this definition, unless `overwrite` comes before it"),
            Self::SkippedLine => ("this is no line of a filter", "the game skips it"),
            Self::DroppedLine => ("this is neither an action nor an assignment", "the game drops it"),
            Self::UnknownLine => ("no line of a mission is known to start like this", "it has no effect here, and may be misspelt or wrongly indented"),
            Self::CarriageReturns => ("lines end in carriage returns alone", "the game reads the whole file as one line"),
            Self::RemoveObject => ("the effect of `remove object` with children is not known", "only a planet that it names is removed"),
            Self::Removal => ("the effect of `remove` or `clear` here is not known", "the line is skipped"),
            Self::Overwrite => ("the effect of overwriting a system or wormhole is not known", "it starts from nothing"),
            Self::HugeNumber => ("the game's reading of so large a number is not known", "the nearest that fits is used"),
            Self::NotUtf8 => ("the game's reading of text that is not UTF-8 is not known", "such bytes are read as U+FFFD"),
        }
    }
}

impl fmt::Display for NoticeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (subject, consequence) = self.sentence();
        write!(f, "{subject}: {consequence}")
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.origin, self.kind)
    }
}
