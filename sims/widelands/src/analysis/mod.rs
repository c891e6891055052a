//! The questions that modders and players ask: true cycles, balance tables and chains.
//!
//! Every figure comes from running a [`Site`](crate::Site) under stated [`Assumptions`].

mod assumptions;
mod chain;
mod mine;
mod recipes;
mod runner;
mod settle;
mod simplex;
mod study;
mod table;
mod timeline;

use std::collections::BTreeMap;

use sametick_core::{OverBudget, UnknownName};

pub use assumptions::{Assumptions, FieldTimes, Needed};
pub use chain::{Chain, Goal, Stage, chain};
pub use mine::{Exhausted, MineYield};
pub use runner::Cause;
pub use study::{FieldTrip, ProgramEnds, SiteReport, study};
pub use table::{Change, Comparison, compare, table};
pub use timeline::{Span, Timeline, timeline};

use crate::RuleError;

/// An amount or a rate of each item, by name.
pub type Amounts = BTreeMap<String, f64>;

const MINUTE_MS: f64 = 60_000.0;
const HOUR_MS: u64 = 3_600_000;

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// A name in the question means nothing here.
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    /// A site cannot be run.
    #[error("{site}: {cause}")]
    #[non_exhaustive]
    Site {
        /// Its name.
        site: String,
        /// What stopped it.
        cause: RuleError,
    },
    /// What is asked for cannot be done.
    #[error("{0}")]
    Impossible(String),
    /// The work does not fit the budget.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
}

impl AnalysisError {
    fn in_site(building: &crate::files::Building) -> impl Fn(RuleError) -> Self {
        |cause| Self::Site { site: building.name().to_owned(), cause }
    }
}

fn scaled(amounts: &Amounts, factor: f64) -> Amounts {
    amounts.iter().map(|(item, amount)| (item.clone(), amount * factor)).collect()
}

fn add_scaled(total: &mut Amounts, amounts: &Amounts, factor: f64) {
    for (item, amount) in amounts {
        *total.entry(item.clone()).or_default() += amount * factor;
    }
}

/// The valid name that `name` is, in any letter case.
fn known<'a>(
    what: &'static str,
    name: &str,
    valid: impl Iterator<Item = &'a str> + Clone,
) -> Result<&'a str, UnknownName> {
    (valid.clone().find(|other| other.eq_ignore_ascii_case(name)))
        .ok_or_else(|| UnknownName::new(what, name, valid))
}
