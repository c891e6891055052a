//! What the `sametick openttd` commands compute.
//!
//! | for | use |
//! | --- | --- |
//! | the price of one delivery, explained | [`Quote`] |
//! | the least time of a trip | [`TravelTime`] |
//! | a vehicle's year, and the distance that pays best | [`Service`] |
//! | a feeder chain's ledger | [`Route`] |
//! | a saved game's losing legs, loads and waiting cargo | [`Survey`], [`NextStop`] |

mod error;
mod game;
mod journey;
mod ledger;
mod next_stop;
mod notation;
mod quote;
mod route;
mod route_year;
mod service;
mod shares;
mod survey;
mod travel_time;

pub use error::AnalysisError;
pub use game::{Game, Overrides, SavedPrices};
pub use ledger::{Finding, LegLedger, RouteLedger};
pub use next_stop::{Lot, NextStop, Totals};
pub use notation::{Duration, ShownSpeed, Trip, VehicleWord};
pub use quote::{Quote, StageStart};
pub use route::{Leg, Place, Route, Timing};
pub use route_year::{LegYear, RouteYear};
pub use service::{Estimate, Payoff, Service, Turnaround};
pub use shares::{ShareComparison, ShareOutcome};
pub use survey::{Cause, LoadValue, Loss, PileSummary, Survey};
pub use travel_time::{Bound, TravelTime};
