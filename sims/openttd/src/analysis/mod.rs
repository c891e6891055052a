//! What the `sametick openttd` commands compute: a [`Quote`] explains the price of one delivery,
//! and a [`Route`] gives the [`RouteLedger`] of a feeder chain.

mod error;
mod game;
mod journey;
mod ledger;
mod quote;
mod route;
mod shares;

pub use error::AnalysisError;
pub use game::{Game, Overrides};
pub use ledger::{Finding, LegLedger, RouteLedger};
pub use quote::{Quote, StageStart};
pub use route::{Leg, Place, Route};
pub use shares::{ShareComparison, ShareOutcome};
