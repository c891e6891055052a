//! The things that happen to a city in a forecast.

use schemars::JsonSchema;
use serde::Serialize;

/// Something that happens to the city, and the rule responsible.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Happening {
    /// The turn.
    pub turn: u32,
    /// What kind of thing it is.
    pub kind: HappeningKind,
    /// The size that it leaves.
    pub size: u8,
    /// It in a few words, such as `reaches size 5`.
    pub what: String,
    /// The rule responsible, with its numbers.
    pub rule: String,
}

/// The kinds of [`Happening`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HappeningKind {
    /// A building of the plan starts to count.
    Built,
    /// The city grows.
    Grew,
    /// It would grow, but is at its size cap.
    Capped,
    /// It has no surplus, so nothing changes.
    NoSurplus,
    /// The plague takes a citizen.
    Plague,
    /// It would grow, but the plague has just struck.
    BlockedByPlague,
    /// A supported unit starves.
    UnitLost,
    /// The stock runs out, but a unit that cannot be removed shields the city.
    UnitSpared,
    /// Famine takes a citizen.
    Famine,
    /// Famine takes the last citizen.
    Destroyed,
    /// A government of the plan starts to count.
    Revolution,
}

impl HappeningKind {
    /// Whether it costs a citizen or a unit.
    pub fn is_loss(self) -> bool {
        matches!(self, Self::Plague | Self::UnitLost | Self::Famine | Self::Destroyed)
    }

    /// Whether the city keeps its size for as long as nothing else changes.
    pub fn is_stall(self) -> bool {
        matches!(self, Self::Capped | Self::NoSurplus | Self::UnitSpared)
    }

    /// It in a few words, for a city that it leaves at `size`.
    pub(super) fn words(self, size: u8) -> String {
        match self {
            Self::Built => "gains a building".to_owned(),
            Self::Revolution => "changes government".to_owned(),
            Self::Grew if size == 0 => "wraps to size 0".to_owned(),
            Self::Grew => format!("reaches size {size}"),
            Self::Capped => format!("stalls at its cap of {size}"),
            Self::NoSurplus => format!("stalls at size {size}"),
            Self::Plague => format!("falls to size {size} by plague"),
            Self::BlockedByPlague => "cannot grow after plague".to_owned(),
            Self::UnitLost => "loses a unit".to_owned(),
            Self::UnitSpared => "runs out of food unharmed".to_owned(),
            Self::Famine => format!("starves to size {size}"),
            Self::Destroyed => "starves and is destroyed".to_owned(),
        }
    }
}
