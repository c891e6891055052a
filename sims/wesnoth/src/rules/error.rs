//! Why the rules refuse a request.

use sametick_core::{OverBudget, UnknownName};

/// A request that the rules cannot carry out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// A type, variation, trait, terrain, weapon or faction that does not exist.
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    /// A number outside what the rules take.
    #[error("{what} must be from {least} to {most}, and is {found}")]
    #[non_exhaustive]
    OutOfRange {
        /// What the number stands for.
        what: String,
        /// The number.
        found: i64,
        /// The least that it may be.
        least: i64,
        /// The most that it may be.
        most: i64,
    },
    /// No unit has this place in the board's list, or it has died.
    #[error("there is no unit {0} on the board")]
    NoUnit(usize),
    /// The unit has no weapon at this place in its list.
    #[error("{0} has no weapon {1}; weapons count from 0")]
    NoWeapon(String, usize),
    /// A unit of this type is to attack, and has no weapon on offer.
    #[error("{0} has no weapon to attack with")]
    Unarmed(String),
    /// Two units on the hex with this `x` and `y`.
    #[error("there is a unit at {0},{1} already")]
    Occupied(i32, i32),
    /// The two units cannot fight from where they stand.
    #[error("units {0} and {1} are not neighbours")]
    NotNeighbours(usize, usize),
    /// The two units are of one side, or allies.
    #[error("units {0} and {1} are not enemies")]
    NotEnemies(usize, usize),
    /// A unit of this type advances, and its owner has not said to which of these.
    #[error("{0} advances, and needs a choice among {options}", options = .1.join(", "))]
    NoChoice(String, Vec<String>),
    /// The catalog has a type of this name.
    #[error("there is a unit type `{0}` already")]
    DuplicateType(String),
    /// One fight has too many outcomes to work out in about a second.
    #[error("this fight has too many outcomes to work out")]
    TooManyOutcomes,
    /// The caller's budget has run out.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
}

/// Refuses a number outside `least..=most`.
pub(crate) fn check_range(
    what: impl std::fmt::Display,
    found: impl TryInto<i64>,
    least: i64,
    most: i64,
) -> Result<(), RuleError> {
    let found = found.try_into().unwrap_or(i64::MAX);
    if (least..=most).contains(&found) {
        return Ok(());
    }
    Err(RuleError::OutOfRange { what: what.to_string(), found, least, most })
}
