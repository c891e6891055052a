//! Why a question has no answer.

use std::error::Error;
use std::fmt;

use sametick_core::{OverBudget, UnknownName};

use crate::RuleError;
use crate::files::Building;

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnalysisError {
    /// A name in the question means nothing here.
    UnknownName(UnknownName),
    /// A site cannot be run.
    #[non_exhaustive]
    Site {
        /// Its name.
        site: String,
        /// What stopped it.
        cause: RuleError,
    },
    /// What is asked for cannot be done.
    Impossible(String),
    /// The work does not fit the budget.
    OverBudget(OverBudget),
}

impl AnalysisError {
    pub(super) fn in_site(building: &Building) -> impl Fn(RuleError) -> Self {
        |cause| Self::Site { site: building.name().to_owned(), cause }
    }
}

impl fmt::Display for AnalysisError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownName(unknown) => unknown.fmt(f),
            Self::Site { site, cause } => write!(f, "{site}: {cause}"),
            Self::Impossible(cause) => f.write_str(cause),
            Self::OverBudget(refusal) => refusal.fmt(f),
        }
    }
}

impl Error for AnalysisError {
    /// The message holds the cause, so only what lies behind that is passed on. It is how
    /// [`OverBudget::is_cause_of`] knows a refusal of work.
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            Self::Site { cause, .. } => cause.source(),
            Self::OverBudget(refusal) => refusal.source(),
            Self::UnknownName(_) | Self::Impossible(_) => None,
        }
    }
}

impl From<UnknownName> for AnalysisError {
    fn from(unknown: UnknownName) -> Self {
        Self::UnknownName(unknown)
    }
}

impl From<OverBudget> for AnalysisError {
    fn from(refusal: OverBudget) -> Self {
        Self::OverBudget(refusal)
    }
}
