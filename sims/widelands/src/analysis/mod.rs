//! The questions that modders and players ask: true cycles, balance tables, chains and soldiers.
//!
//! Every figure comes from running a [`Site`](crate::Site) under stated [`Assumptions`].

mod assumptions;
mod chain;
mod error;
mod mine;
mod runner;
mod settle;
mod soldier;
mod study;
mod table;
mod timeline;

use std::collections::BTreeMap;

use sametick_core::UnknownName;

pub use assumptions::{Assumptions, FieldTimes, Needed};
pub use chain::{Chain, Goal, Stage, Upkeep, chain};
pub use error::AnalysisError;
pub use mine::{Exhausted, MineYield};
pub use runner::Cause;
pub use soldier::{Career, Recruiting, Steady, Visit, career, soldier_chain};
pub use study::{FieldTrip, ProgramEnds, SiteReport, study};
pub use table::{Change, Comparison, compare, table};
pub use timeline::{Span, Timeline, timeline};

/// An amount or a rate of each item, by name.
pub type Amounts = BTreeMap<String, f64>;

const MINUTE_MS: f64 = 60_000.0;
const HOUR_MS: u64 = 3_600_000;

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
