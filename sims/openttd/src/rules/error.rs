//! Why the rules refuse something.

use sametick_core::OverBudget;

use crate::{UnknownCargo, VehicleId};

/// A request that the game could not make, or that is past a limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// A number is outside its range.
    #[error("{what} must be from {least} to {most}, not {value}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number means.
        what: &'static str,
        /// The number.
        value: i64,
        /// The least that it may be.
        least: i64,
        /// The most that it may be.
        most: i64,
    },
    /// Nothing has this id or index.
    #[error("there is no {what} {id}")]
    #[non_exhaustive]
    Unknown {
        /// What was looked for, such as `"station"`.
        what: &'static str,
        /// The id or index.
        id: u64,
    },
    /// Two things have the same id.
    #[error("{what} {id} exists already")]
    #[non_exhaustive]
    Duplicate {
        /// What they are.
        what: &'static str,
        /// The id.
        id: u64,
    },
    /// A list is too long or too short.
    #[error("{what}: expected {expected}, found {found}")]
    #[non_exhaustive]
    Length {
        /// The list, and what its length follows from.
        what: &'static str,
        /// The length that it must have.
        expected: usize,
        /// Its length.
        found: usize,
    },
    /// Text does not have the right form.
    #[error("expected {expected}")]
    #[non_exhaustive]
    Malformed {
        /// The right form.
        expected: &'static str,
    },
    /// The climate has no such cargo.
    #[error(transparent)]
    UnknownCargo(#[from] UnknownCargo),
    /// A vehicle cannot arrive before it has left.
    #[error("vehicle {0} is still at a station; advance until it departs, or make it leave")]
    AtStation(VehicleId),
    /// A vehicle cannot leave before it has arrived.
    #[error("vehicle {0} is not at a station")]
    Travelling(VehicleId),
    /// No further packet may exist.
    #[error("the packet limit is reached")]
    PacketLimit,
    /// The game cannot be in this state.
    #[error("{0}")]
    Impossible(&'static str),
    /// What the game does here is not established, and is not guessed.
    #[error("out of scope: {0}")]
    OutOfScope(&'static str),
    /// One entry of a [`NetworkSpec`](crate::NetworkSpec) is at fault.
    #[error("{list}[{index}]: {cause}")]
    #[non_exhaustive]
    Entry {
        /// `"stations"`, `"industries"` or `"vehicles"`.
        list: &'static str,
        /// The position in that list.
        index: usize,
        /// What is wrong with the entry.
        cause: Box<RuleError>,
    },
    /// The work would exceed the budget.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
}

impl RuleError {
    #[inline]
    pub(crate) fn unless_within(
        what: &'static str,
        value: impl TryInto<i64>,
        least: i64,
        most: i64,
    ) -> Result<(), Self> {
        match value.try_into().unwrap_or(i64::MAX) {
            value if (least..=most).contains(&value) => Ok(()),
            value => Err(Self::OutOfRange { what, value, least, most }),
        }
    }

    pub(crate) fn unless_length(
        what: &'static str,
        found: usize,
        expected: usize,
    ) -> Result<(), Self> {
        if found == expected { Ok(()) } else { Err(Self::Length { what, expected, found }) }
    }

    pub(crate) fn unknown(what: &'static str, id: impl TryInto<u64>) -> Self {
        Self::Unknown { what, id: id.try_into().unwrap_or(u64::MAX) }
    }
}
