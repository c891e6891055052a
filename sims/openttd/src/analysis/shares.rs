//! A route at every feeder share.

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::{AnalysisError, Route};
use crate::Money;

/// What a route gives at one feeder share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ShareOutcome {
    /// The setting, in per cent.
    pub feeder_share: u8,
    /// Each leg's profit, in order.
    pub profits: Vec<Money>,
    /// What the company gets.
    pub company: Money,
    /// The income that it does not get, because a delivery broke even.
    pub unpaid: Money,
}

impl ShareOutcome {
    /// The least of the vehicles' profits.
    pub fn least_profit(&self) -> Money {
        self.profits.iter().copied().min().unwrap_or_default()
    }

    /// Whether no vehicle shows a loss and the company is paid in full.
    pub fn is_safe(&self) -> bool {
        self.least_profit() >= Money::ZERO && self.unpaid == Money::ZERO
    }
}

/// A route's outcome at each feeder share from 0 to 100.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShareComparison(Vec<ShareOutcome>);

impl ShareComparison {
    /// The outcomes, indexed by feeder share.
    pub fn outcomes(&self) -> &[ShareOutcome] {
        &self.0
    }

    /// The first and last share of each run of [safe](ShareOutcome::is_safe) ones.
    pub fn safe_ranges(&self) -> Vec<[u8; 2]> {
        let runs = self.0.split(|outcome| !outcome.is_safe());
        runs.filter_map(|run| Some([run.first()?.feeder_share, run.last()?.feeder_share])).collect()
    }

    /// The safe share at which the least profitable vehicle does best; the lowest, if several tie.
    pub fn most_even(&self) -> Option<&ShareOutcome> {
        let safe = self.0.iter().rev().filter(|outcome| outcome.is_safe());
        safe.max_by_key(|outcome| outcome.least_profit())
    }
}

impl Route {
    /// Runs the route at every feeder share.
    pub fn compare_shares(&self, budget: &mut Budget) -> Result<ShareComparison, AnalysisError> {
        let inflation = self.game.indices();
        let mut outcomes = Vec::new();
        for feeder_share in 0..=100 {
            let before = budget.left();
            let ledger = self.ledger_at(feeder_share, inflation, budget)?;
            if feeder_share == 0 {
                // The other hundred runs cost the same, so a route that is too long fails now.
                budget
                    .clone()
                    .spend((before - budget.left()).saturating_mul(100))
                    .map_err(AnalysisError::OverBudget)?;
            }
            let profits = ledger.legs.iter().map(|leg| leg.profit).collect();
            let company = ledger.company;
            let unpaid = ledger.unpaid;
            outcomes.push(ShareOutcome { feeder_share, profits, company, unpaid });
        }
        Ok(ShareComparison(outcomes))
    }
}
