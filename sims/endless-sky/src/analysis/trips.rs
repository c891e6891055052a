//! Where a mission leads, and what it pays.

use schemars::JsonSchema;
use serde::Serialize;

use super::odds::tidy;
use super::probe::Probe;
use super::routes::Route;
use crate::{Mission, Reason, RuleError};

/// A planet, the jumps to it, the payment, and the days to the deadline if there is one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Destination(pub String, pub i32, pub i64, pub Option<i32>);

/// Every way in which a mission can be made on one planet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Trips {
    /// The smallest cargo, which the payments are for.
    pub tons: i32,
    /// The fewest passengers, which the payments are for.
    pub passengers: i32,
    /// All are equally likely. Where stops are picked too, each is by its shortest way. It is empty
    /// if the mission cannot be made.
    pub destinations: Vec<Destination>,
    /// The same by their longest ways, if picked stops make those differ.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub longest: Vec<Destination>,
    /// Whether the ways to pick the stops were too many, so that a fixed sample stands for them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_sampled: bool,
    /// The destinations where some leg has no route. The game counts such a leg as -1 jumps.
    pub unreachable: Vec<String>,
    /// The averages, if it can be made.
    pub expected: Option<Expected>,
    /// Why it cannot be made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped: Option<Reason>,
}

/// Averages over a mission's destinations and loads.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Expected {
    /// The tons of cargo.
    pub tons: f64,
    /// The passengers.
    pub passengers: f64,
    /// The jumps.
    pub jumps: f64,
    /// What `on complete` pays.
    pub payment: f64,
    /// The mean payment over the mean jumps, of the destinations that have a route. There is none
    /// if the mission goes nowhere, or `on complete` has no `payment`.
    pub pay_per_jump: Option<f64>,
}

impl Probe {
    pub(super) fn trips(
        &mut self,
        mission: &Mission,
        most_tours: usize,
    ) -> Result<Trips, RuleError> {
        let (tons, passengers) = (mission.tons.value.base, mission.passengers.value.base);
        self.game.forget_search();
        let picks = match self.picks(mission, false)? {
            Ok(picks) => picks,
            Err(reason) => {
                return Ok(Trips { tons, passengers, dropped: Some(reason), ..Trips::default() });
            }
        };
        let found = self.routes(mission, &picks, most_tours)?;
        let routes = found.routes.iter();
        let row = |route: &Route, jumps| {
            let days = mission.deadline.value.days(jumps);
            Destination(route.destination.to_string(), jumps, least_payment(mission, jumps), days)
        };
        let varies = routes.clone().any(|route| route.fewest_jumps != route.most_jumps);
        Ok(Trips {
            tons,
            passengers,
            destinations: routes.clone().map(|route| row(route, route.fewest_jumps)).collect(),
            longest: routes
                .clone()
                .filter(|_| varies)
                .map(|route| row(route, route.most_jumps))
                .collect(),
            is_sampled: found.is_sampled,
            unreachable: routes
                .filter(|it| it.has_gap)
                .map(|it| it.destination.to_string())
                .collect(),
            expected: Some(expected(mission, &found.routes)),
            dropped: None,
        })
    }
}

/// What `on complete` pays for the smallest load.
pub(super) fn least_payment(mission: &Mission, jumps: i32) -> i64 {
    let (tons, passengers) = (mission.tons.value.base, mission.passengers.value.base);
    mission.completion_payment().map_or(0, |line| line.value.for_trip(jumps, tons, passengers))
}

/// The load is drawn apart from the route, so the mean of their product is that of their means.
fn expected(mission: &Mission, routes: &[Route]) -> Expected {
    let (tons, passengers) = (mission.tons.value.mean(), mission.passengers.value.mean());
    let line = mission.completion_payment().map(|line| line.value);
    let pay = |jumps: f64| {
        line.map_or(0.0, |it| {
            it.base as f64 + (jumps + 1.0) * (tons + 10.0 * passengers) * it.rate as f64
        })
    };
    let mean_jumps = |with_gaps: bool| {
        let counted = routes.iter().filter(|route| with_gaps || !route.has_gap);
        counted.clone().map(|route| route.mean_jumps).sum::<f64>() / counted.count() as f64
    };
    let (jumps, flown) = (mean_jumps(true), mean_jumps(false));
    Expected {
        tons: tidy(tons),
        passengers: tidy(passengers),
        jumps: tidy(jumps),
        payment: tidy(pay(jumps)),
        pay_per_jump: (line.is_some() && flown > 0.0).then(|| tidy(pay(flown) / flown)),
    }
}
