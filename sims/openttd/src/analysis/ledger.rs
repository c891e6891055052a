//! Who gets what on a route.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Age, Money, Ticks, Tiles, Units};

/// The books of a [`Route`](super::Route) once all its cargo is delivered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RouteLedger {
    /// What the company gets.
    pub company: Money,
    /// The income that it does not get, because a delivery broke even.
    pub unpaid: Money,
    /// The legs, in order.
    pub legs: Vec<LegLedger>,
    /// What a player would be surprised by.
    pub findings: Vec<Finding>,
    /// The deliveries and credits whose price wrapped at 32 bits.
    pub wrapped_payments: u64,
}

/// One leg's entries, over all its trips.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LegLedger {
    /// The vehicle's name.
    pub vehicle: String,
    /// Where it loads.
    pub from: String,
    /// Where it unloads.
    pub to: String,
    /// Whether it delivers, rather than transfers.
    pub delivers: bool,
    /// The units that it carries.
    pub units: Units,
    /// The trips that it needs.
    pub trips: u32,
    /// The time from leaving to arriving, on each trip.
    pub travel_ticks: Ticks,
    /// The time spent loading and unloading, over all trips.
    pub stop_ticks: Ticks,
    /// The least and the greatest distance for which its cargo is priced: the whole way so far.
    pub distance: [Tiles; 2],
    /// The least and the greatest age of its cargo on arrival.
    pub age: [Age; 2],
    /// The credit that earlier legs got for this cargo.
    pub earlier_credit: Money,
    /// Its own transfer credit.
    pub credit: Money,
    /// The price of its deliveries.
    pub income: Money,
    /// The part of that price that reaches the company.
    pub cash: Money,
    /// The vehicle's profit, before running costs.
    pub profit: Money,
}

/// Something about one leg that needs explaining. `leg` is its position, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "finding", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finding {
    /// The delivery pays less than earlier legs were credited, so the vehicle shows a loss.
    NegativeLastLeg {
        /// The delivering leg.
        leg: usize,
    },
    /// The cargo is worth less than earlier legs were credited, so the credit is negative.
    NegativeCredit {
        /// The transferring leg.
        leg: usize,
    },
    /// A delivery pays exactly what earlier legs were credited, so the company gets none of it.
    BreakEven {
        /// The delivering leg.
        leg: usize,
        /// What the company loses.
        unpaid: Money,
    },
}

impl Finding {
    /// The position of the leg that it is about.
    pub fn leg(self) -> usize {
        let (Self::NegativeLastLeg { leg }
        | Self::NegativeCredit { leg }
        | Self::BreakEven { leg, .. }) = self;
        leg
    }
}
