//! Why the rules cannot go on.

use sametick_core::{OverBudget, UnknownName};

use super::notice::Notice;
use super::origin::Origin;

/// An operation that the game would not allow, or whose result the spec does not establish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// A planet, system, mission or job that does not exist.
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    /// More work than the game's budget allows.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
    /// An operation that the pilot cannot perform as things stand.
    #[error("{0}")]
    Impossible(String),
    /// A condition that the game computes from things outside these rules.
    #[error("the game computes `{0}` from things outside these rules: supply its value")]
    NeedsValue(String),
    /// A line whose effect the spec does not describe.
    #[error("{}: {}", .0.origin, .0.kind.subject())]
    Undescribed(Notice),
    /// A calculation whose result the spec does not describe.
    #[error("{}the game's result for {what} is not known", origin.iter().map(|it| format!("{it}: ")).collect::<String>())]
    #[non_exhaustive]
    Arithmetic {
        /// The calculation.
        what: String,
        /// The line that asks for it.
        origin: Option<Origin>,
    },
}

impl RuleError {
    pub(crate) fn arithmetic(what: impl Into<String>) -> Self {
        Self::Arithmetic { what: what.into(), origin: None }
    }

    /// Gives a calculation its line, unless it has a closer one.
    pub(crate) fn at(mut self, line: &Origin) -> Self {
        if let Self::Arithmetic { origin, .. } = &mut self {
            origin.get_or_insert_with(|| line.clone());
        }
        self
    }

    pub(crate) fn impossible(cause: impl Into<String>) -> Self {
        Self::Impossible(cause.into())
    }
}
