//! A mission whose route, load and pay are fixed (spec 9.2).

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Mission, Trigger};
use crate::Date;
use crate::name::Name;

/// A made mission's place in the order of making.
pub(crate) type Serial = u64;

/// A mission that is on offer or under way. Copies share all that cannot change.
#[derive(Clone, Debug)]
pub struct MadeMission {
    pub(crate) definition: Arc<Mission>,
    pub(crate) terms: Arc<Terms>,
    pub(crate) progress: Arc<Progress>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) serial: Serial,
    /// The system that its actions' `distance` is counted from. A pilot file's missions have none.
    pub(crate) made_in: Option<Name>,
    pub(crate) destination: Name,
    pub(crate) cargo: Option<Name>,
    pub(crate) tons: i32,
    pub(crate) passengers: i32,
    pub(crate) jumps: i32,
    pub(crate) deadline: Option<Date>,
    /// One for each of the definition's actions.
    pub(crate) actions: Vec<ActionTerms>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ActionTerms {
    pub(crate) payment: i64,
    /// One for each of the action's events.
    pub(crate) delays: Vec<i32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) waypoints: BTreeSet<Name>,
    pub(crate) stopovers: BTreeSet<Name>,
    pub(crate) stopovers_done: BTreeSet<Name>,
    /// The `on enter` and `on land` actions that have run.
    pub(crate) actions_run: BTreeSet<usize>,
    pub(crate) failed: bool,
}

impl MadeMission {
    /// What it was made from.
    pub fn definition(&self) -> &Mission {
        &self.definition
    }

    /// The definition's name.
    pub fn name(&self) -> &str {
        self.definition.name()
    }

    /// The planet where it ends.
    pub fn destination(&self) -> &str {
        &self.terms.destination
    }

    /// The systems still to enter, in name order.
    pub fn waypoints(&self) -> impl Iterator<Item = &str> {
        self.progress.waypoints.iter().map(|name| &**name)
    }

    /// The planets still to land on, in name order.
    pub fn stopovers(&self) -> impl Iterator<Item = &str> {
        self.progress.stopovers.iter().map(|name| &**name)
    }

    /// What it carries, if that has a name.
    pub fn cargo(&self) -> Option<&str> {
        self.terms.cargo.as_deref()
    }

    /// The tons of cargo.
    pub fn tons(&self) -> i32 {
        self.terms.tons
    }

    /// The number of passengers.
    pub fn passengers(&self) -> i32 {
        self.terms.passengers
    }

    /// The jumps that its pay and deadline were worked out for. A leg with no route counts -1.
    pub fn jumps(&self) -> i32 {
        self.terms.jumps
    }

    /// The last day on which it can be completed.
    pub fn deadline(&self) -> Option<Date> {
        self.terms.deadline
    }

    /// What `on complete` pays.
    pub fn payment(&self) -> i64 {
        let action = self.definition.action_on(Trigger::Complete);
        action.map_or(0, |index| self.terms.actions[index].payment)
    }

    /// Whether it is marked as failed. It then ends at the next landing.
    pub fn is_marked_failed(&self) -> bool {
        self.progress.failed
    }

    pub(crate) fn progress_mut(&mut self) -> &mut Progress {
        Arc::make_mut(&mut self.progress)
    }
}
