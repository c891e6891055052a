//! Why the rules refuse a line, a definition or an operation.

use std::fmt::Display;
use std::ops::Range;

use sametick_core::OverBudget;

/// Why an action line does not load.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct SyntaxError {
    /// The bytes of the line that are at fault. It is empty where a word is missing.
    pub span: Range<usize>,
    /// What is wrong with them.
    pub cause: String,
}

/// Why a [`SiteDefinition`](crate::SiteDefinition) does not load.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DefinitionError {
    /// An action line is wrong.
    #[error("program `{program}`, action {}, column {}: {error}", index + 1, error.span.start + 1)]
    #[non_exhaustive]
    Line {
        /// The program that has the line.
        program: String,
        /// The line's place in it, from 0.
        index: usize,
        /// The word at fault, and the cause.
        error: SyntaxError,
    },
    /// Another part is wrong.
    #[error("{key}: {cause}")]
    #[non_exhaustive]
    Part {
        /// The field of the definition.
        key: &'static str,
        /// What is wrong with it.
        cause: String,
    },
}

impl DefinitionError {
    pub(super) fn part(key: &'static str, cause: impl Display) -> Self {
        Self::Part { key, cause: cause.to_string() }
    }
}

/// Why a site or an economy refuses to go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The request is impossible in the game.
    #[error("{0}")]
    Invalid(String),
    /// The original has no defined behaviour here (spec section 10).
    #[error("the game has no defined behaviour when {0}")]
    Undefined(&'static str),
    /// Programs call each other without end.
    #[error(
        "program `{program}` is called more than {limit} levels deep; do programs call each other \
         for ever?"
    )]
    #[non_exhaustive]
    CallDepth {
        /// The program that was about to start.
        program: String,
        /// The most frames that a stack holds.
        limit: usize,
    },
    /// The site has to start a program that it lacks. The game stops there.
    #[error("the site has to start the program `{program}`, which it does not have")]
    #[non_exhaustive]
    NoProgram {
        /// Its name.
        program: String,
    },
    /// Something has grown past a fixed limit.
    #[error("there are more than {limit} {what}")]
    #[non_exhaustive]
    TooMany {
        /// What has grown.
        what: &'static str,
        /// How many are allowed.
        limit: usize,
    },
    /// The work does not fit the budget.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
}

impl RuleError {
    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }
}
