//! The rules behind core's [`Sim`](sametick_core::Sim) trait, as traces and scenarios name them.

mod demand;
mod observation;
mod ops;
mod production;
mod setup;
mod training;

use sametick_core::SimError;

pub use demand::{DemandObservation, DemandOp, DemandSetup, DemandSim};
pub use observation::{EventRecord, ProductionObservation, SiteView};
pub use ops::{ProductionOp, TrainingOp};
pub use production::ProductionSim;
pub use setup::{ProductionSetup, RngSetup, SiteChoice, WorkerRecord};
pub use training::{TrainingChoice, TrainingObservation, TrainingSetup, TrainingSim};

use crate::{DefinitionError, RuleError};

const GAME: &str = "Widelands";
const VERSION: &str = "1.3.1";

impl From<RuleError> for SimError {
    fn from(error: RuleError) -> Self {
        match error {
            RuleError::OverBudget(error) => error.into(),
            other => Self::invalid(other),
        }
    }
}

impl From<DefinitionError> for SimError {
    fn from(error: DefinitionError) -> Self {
        match error {
            DefinitionError::Line { program, index, error } => {
                let cause = format!("column {}: {error}", error.span.start + 1);
                Self::invalid(cause).within(index).within(program.as_str()).within("programs")
            }
            DefinitionError::Part { key, cause } => Self::invalid(cause).within(key),
        }
    }
}
