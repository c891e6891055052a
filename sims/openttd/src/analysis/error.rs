//! Why a route is refused.

use crate::{OverBudget, RuleError};

pub(super) const MOST_LEGS: usize = 64;

/// Why a route cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// It has no legs, or too many.
    #[error("a route has from 1 to {MOST_LEGS} legs, not {0}")]
    LegCount(usize),
    /// One leg is at fault.
    #[error("leg {}: {cause}", index + 1)]
    #[non_exhaustive]
    Leg {
        /// Its position, from 0.
        index: usize,
        /// What is wrong with it.
        cause: RuleError,
    },
    /// The rules refuse its settings or its cargo.
    #[error(transparent)]
    Rule(RuleError),
    /// The work would exceed the budget.
    #[error(transparent)]
    OverBudget(OverBudget),
}

impl From<RuleError> for AnalysisError {
    fn from(error: RuleError) -> Self {
        match error {
            RuleError::OverBudget(error) => Self::OverBudget(error),
            other => Self::Rule(other),
        }
    }
}
