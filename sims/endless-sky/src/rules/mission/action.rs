//! What a mission does at each turn of its life (spec 8).

use std::collections::BTreeMap;

use crate::name::Name;
use crate::rules::origin::{Quote, Written};
use crate::{Assignments, Filter};

/// In the order in which their actions are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trigger {
    Complete,
    Offer,
    Accept,
    Decline,
    Fail,
    Abort,
    Defer,
    Visit,
    Stopover,
    Waypoint,
    Daily,
    Disabled,
}

/// In the order in which actions are made. Each variant is one of the spec's groups (9.2).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum When {
    On(Trigger),
    Entering(Name),
    Landing(Name),
    /// The general actions, by their line.
    EnteringAny(usize),
    LandingAny(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub(crate) when: When,
    pub(crate) heading: Quote,
    pub(crate) payment: Option<Written<Payment>>,
    pub(crate) events: BTreeMap<Name, Written<Delay>>,
    pub(crate) fails_itself: bool,
    pub(crate) fails: Vec<Name>,
    pub(crate) asks: bool,
    pub(crate) survives_failure: bool,
    pub(crate) outfits: Vec<Written<OutfitDemand>>,
    pub(crate) system_filter: Filter,
    pub(crate) planet_filter: Filter,
    pub(crate) assignments: Assignments,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Payment {
    pub(crate) base: i64,
    pub(crate) rate: i64,
}

impl Payment {
    /// QUIRK: with no route the jumps are -1, so that the rate pays nothing (9.2).
    pub(crate) fn for_trip(self, jumps: i32, tons: i32, passengers: i32) -> i64 {
        let load = i64::from(tons) + 10 * i64::from(passengers);
        let by_distance = (i64::from(jumps) + 1).wrapping_mul(load).wrapping_mul(self.rate);
        self.base.wrapping_add(by_distance)
    }
}

/// Days, with `least <= most`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Delay {
    pub(crate) least: i32,
    pub(crate) most: i32,
}

#[derive(Clone, Debug)]
pub(crate) enum OutfitDemand {
    /// A count of 0 demands that no ship has any.
    Require(Name, i32),
    /// A negative count is taken away.
    Give(Name, i32),
}

impl Action {
    pub(crate) fn new(when: When, heading: Quote) -> Self {
        Self {
            when,
            heading,
            payment: None,
            events: BTreeMap::new(),
            fails_itself: false,
            fails: Vec::new(),
            asks: false,
            survives_failure: false,
            outfits: Vec::new(),
            system_filter: Filter::default(),
            planet_filter: Filter::default(),
            assignments: Assignments::default(),
        }
    }

    pub(crate) fn payment(&self) -> Payment {
        self.payment.as_ref().map(|payment| payment.value).unwrap_or_default()
    }
}
