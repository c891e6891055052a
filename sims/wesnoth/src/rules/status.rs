//! Statuses.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Something that is true of a unit until it is cured or lifted.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// No strike hits it.
    Invulnerable,
    /// Turned to stone.
    Petrified,
    /// Poisoned, which does no harm during a fight.
    Poisoned,
    /// It deals half damage.
    Slowed,
    /// Drain gains nothing from it.
    Undrainable,
    /// It cannot be petrified.
    Unpetrifiable,
    /// Plague and feeding gain nothing from it.
    Unplagueable,
    /// It cannot be poisoned.
    Unpoisonable,
    /// It cannot be slowed.
    Unslowable,
}

impl Status {
    const NAMES: [(Self, &'static str); 9] = [
        (Self::Invulnerable, "invulnerable"),
        (Self::Petrified, "petrified"),
        (Self::Poisoned, "poisoned"),
        (Self::Slowed, "slowed"),
        (Self::Undrainable, "undrainable"),
        (Self::Unpetrifiable, "unpetrifiable"),
        (Self::Unplagueable, "unplagueable"),
        (Self::Unpoisonable, "unpoisonable"),
        (Self::Unslowable, "unslowable"),
    ];

    /// The game's word for it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.into_iter().map(|(status, _)| status)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|status| status.name() == name)
    }

    pub(crate) fn bit(self) -> u16 {
        1 << self as u16
    }
}
