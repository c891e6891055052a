//! The rules as traces, scenarios and the line protocol see them (spec sections 7, 8.1 and 9,
//! and section 9 of the saves spec).

mod city;
mod fields;
mod observation;
mod output;
mod output_fields;
mod secfile;
mod unit_fields;
mod worklist;

use sametick_core::{SimError, SimInfo};

pub use city::{CityOp, CitySetup, CitySim};
pub use observation::CityObservation;
pub use output::{OutputObservation, OutputOp, OutputSetup, OutputSim, OutputState};
pub use secfile::{SecfileObservation, SecfileOp, SecfileSetup, SecfileSim};
pub use worklist::{WorklistObservation, WorklistOp, WorklistSetup, WorklistSim};

use crate::RuleError;

const fn info(name: &'static str, about: &'static str) -> SimInfo {
    SimInfo::new(name, about).original("Freeciv", "3.2.6")
}

impl From<RuleError> for SimError {
    fn from(error: RuleError) -> Self {
        match error {
            RuleError::OverBudget(error) => error.into(),
            RuleError::UnknownName(error) => error.into(),
            other => Self::invalid(other),
        }
    }
}

/// Says under which key an error lies.
trait Within<T> {
    fn within(self, key: impl Into<sametick_core::Segment>) -> Result<T, SimError>;
}

impl<T, E: Into<SimError>> Within<T> for Result<T, E> {
    fn within(self, key: impl Into<sametick_core::Segment>) -> Result<T, SimError> {
        self.map_err(|error| error.into().within(key))
    }
}
