//! A route that is run over and over for a year.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Route, RouteLedger, Timing};
use crate::{Money, Speed};

/// A year of a [`Route`], with one vehicle on each leg and cargo always waiting. The legs work at
/// the same time, so the busiest sets the pace. A year is [the game's](crate::Travel::year).
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RouteYear {
    /// How often the ledger's cargo goes through.
    pub runs: f64,
    /// The position of the busiest leg, from 0.
    pub busiest_leg: usize,
    /// What the company is paid.
    pub income: Money,
    /// What all the vehicles cost to run.
    pub running_cost: Money,
    /// Their difference.
    pub profit: Money,
    /// The legs, in order.
    pub legs: Vec<LegYear>,
}

/// One vehicle's part in a [`RouteYear`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LegYear {
    /// The speed for which `days` is a lower bound, in the game's own unit, if it was given one.
    pub speed: Option<Speed>,
    /// The days from leaving to arriving.
    pub days: f64,
    /// The days from one loading to the next.
    pub round_trip_days: f64,
    /// The part of the year for which it is needed, up to 1.
    pub busy: f64,
    /// What it costs to run.
    pub running_cost: Money,
    /// What it books, less that cost.
    pub profit: Money,
}

impl Route {
    /// Scales this route's [ledger](Self::ledger) to a year.
    pub fn year(&self, ledger: &RouteLedger) -> RouteYear {
        let legs = || self.legs().zip(&ledger.legs);
        let days_a_run: Vec<f64> = legs()
            .map(|(leg, entry)| match leg.round_trip {
                Some(given) => f64::from(entry.trips) * given.days(),
                None => {
                    f64::from(entry.trips) * 2.0 * entry.travel_ticks.days()
                        + entry.stop_ticks.days()
                }
            })
            .collect();
        let longest = days_a_run.iter().copied().fold(0.0, f64::max);
        let runs = self.game.travel.year().days() / longest;
        let yearly = |once: Money| Money((once.0 as f64 * runs) as i64);

        let years = legs().zip(&days_a_run).map(|((leg, entry), days)| LegYear {
            speed: match leg.timing {
                Some(Timing::Speed(speed)) => Some(speed),
                _ => None,
            },
            days: entry.travel_ticks.days(),
            round_trip_days: days / f64::from(entry.trips),
            busy: days / longest,
            running_cost: leg.running_cost,
            profit: yearly(entry.profit) - leg.running_cost,
        });
        let income = yearly(ledger.company);
        let running_cost = self.legs().map(|leg| leg.running_cost).sum();
        RouteYear {
            runs,
            busiest_leg: days_a_run.iter().position(|&days| days == longest).unwrap_or(0),
            income,
            running_cost,
            profit: income - running_cost,
            legs: years.collect(),
        }
    }
}
