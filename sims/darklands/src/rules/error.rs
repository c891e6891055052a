//! The typed stops.

use crate::{Point, Slot, Theatre};

/// A stop: the rules reached something that is unknown, unmodelled or missing.
///
/// The operation that stops changes nothing, the generator and its ledger included.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The selector is outside families 7, 8 and 9.
    #[error(
        "selector {selector} asks the `{generator}` generator for a layout that is not modelled; \
         the modelled selectors are 21, 22, 28, 29, 31, 33, 41, 42, 44, 45, 106 and 107"
    )]
    UnsupportedGenerator {
        /// The normalised selector.
        selector: i16,
        /// The generator that it picks.
        generator: Theatre,
    },
    /// A file or row that the rules need was not supplied.
    #[error("{0} is needed and was not supplied")]
    MissingTable(Missing),
    /// A table holds a value with which the original would read or write out of bounds.
    #[error("{what} is {value}, and must be {allowed}")]
    BadTable {
        /// What the value is.
        what: &'static str,
        /// The value.
        value: i32,
        /// What it may be.
        allowed: &'static str,
    },
    /// The operation makes no sense in this state.
    #[error("{0}")]
    BadRequest(&'static str),
    /// A position is outside the grid, or a probe is in its outer ring.
    #[error("at {0} the original would read past its grid")]
    OffGrid(Point),
    /// The party's anchor is outside the range that is known to be safe.
    #[error("the party's anchor {0} is outside x 32 to 1232, y 16 to 616")]
    AnchorDomain(Point),
    /// See [`Assumptions::last_furniture`](crate::Assumptions::last_furniture).
    #[error(
        "a wall's decoration depends on a value that the original never sets; \
         `assume.last_furniture` supplies one"
    )]
    StaleFurniture,
    /// See [`Assumptions::clip_point`](crate::Assumptions::clip_point).
    #[error(
        "a line of sight depends on two words that the original never sets; \
         `assume.clip_point` supplies them, and [0, 0] fits the published emulator results"
    )]
    ClipResidue,
    /// See [`Assumptions::keep_relaxation`](crate::Assumptions::keep_relaxation).
    #[error(
        "furniture was cleared to fit the party, and the sources disagree on whether it \
         returns; `assume.keep_relaxation` decides"
    )]
    RelaxationFate,
    /// Selector 29 started at a marker whose rank has no known enemy positions.
    #[error("selector 29 is only known for start markers of rank 1 to 4, and this is rank {0}")]
    MarkerRank(i32),
    /// A waking member found no free spot.
    #[error("member {0} has no room to wake in, and the sources disagree on what follows")]
    NoRoom(Slot),
    /// The original would divide by zero.
    #[error("the time for a blow of fighter {0} is 0, and the original would divide by it")]
    DivideError(Slot),
}

impl RuleError {
    /// The stop's name in the spec and in traces, such as `off_grid`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::UnsupportedGenerator { .. } => "unsupported_generator",
            Self::MissingTable(_) => "missing_table",
            Self::BadTable { .. } => "bad_table",
            Self::BadRequest(_) => "bad_request",
            Self::OffGrid(_) => "off_grid",
            Self::AnchorDomain(_) => "anchor_domain",
            Self::StaleFurniture => "stale_furniture",
            Self::ClipResidue => "clip_residue",
            Self::RelaxationFate => "relaxation_fate",
            Self::MarkerRank(_) => "marker_rank",
            Self::NoRoom(_) => "no_room",
            Self::DivideError(_) => "divide_error",
        }
    }

    pub(crate) fn bad_table(
        what: &'static str,
        value: impl Into<i32>,
        allowed: &'static str,
    ) -> Self {
        Self::BadTable { what, value: value.into(), allowed }
    }
}

/// The part of the [`Tables`](crate::Tables) that was needed and absent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Missing {
    /// `DARKLAND.ENM`.
    #[error("the enemy table, DARKLAND.ENM,")]
    Enemies,
    /// The map with this number.
    #[error("the map icity.{0}")]
    Map(u16),
    /// The row of this weapon type.
    #[error("the `weapons` row of type {0}")]
    Weapon(i8),
    /// The value of this armour type.
    #[error("the `armour` value of type {0}")]
    Armour(i8),
    /// The weight of this item.
    #[error("the `weights` entry of item {0}")]
    Weight(i8),
    /// The size of the sprite with this code.
    #[error("the `sprites` entry of `{0}`")]
    Sprite(String),
}

impl From<Missing> for RuleError {
    fn from(missing: Missing) -> Self {
        Self::MissingTable(missing)
    }
}
