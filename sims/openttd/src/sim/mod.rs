//! The three sims, as traces, scenarios and the line protocol see them (spec 9).
//!
//! Each is a thin adapter over the rules. Drive one through [`SIMS`](crate::SIMS) and JSON values;
//! for typed access use the rules themselves.

mod income;
mod network;
mod observation;
mod packets;

use sametick_core::{SimError, Value};
use schemars::JsonSchema;
use serde::Deserialize;

pub use income::{IncomeObservation, IncomeOp, IncomeSetup, IncomeSim};
pub use network::{NetworkOp, NetworkSetup, NetworkSim};
pub use observation::NetworkObservation;
pub use packets::{PacketsObservation, PacketsOp, PacketsSetup, PacketsSim};

use crate::{Rng, RuleError};

const GAME: &str = "OpenTTD";
const VERSION: &str = "15.1";

/// The generator's seed, or its state in the middle of a game.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum RngSetup {
    Seed(u32),
    State([u32; 2]),
}

impl RngSetup {
    fn start(self) -> Rng {
        match self {
            Self::Seed(seed) => Rng::new(seed),
            Self::State(state) => Rng::from_state(state),
        }
    }

    fn for_sweep(seed: u64) -> Option<Value> {
        Some(Value::object([("seed", (seed & u64::from(u32::MAX)).into())]))
    }
}

/// The work of up to `months` of inflation, which stands still long before `u16::MAX` of them.
fn inflation_work(months: u32) -> u64 {
    months.min(u16::MAX.into()).into()
}

/// The work of reporting one packet, part or industry as JSON.
const REPORT_WORK: u64 = 100;

impl From<RuleError> for SimError {
    fn from(error: RuleError) -> Self {
        match error {
            RuleError::OverBudget(error) => error.into(),
            RuleError::Entry { list, index, cause } => {
                Self::from(*cause).within(index).within(list)
            }
            other => Self::invalid(other),
        }
    }
}
