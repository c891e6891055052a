//! The rules as traces, scenarios and the line protocol see them.

mod corridors;
mod turns;

use sametick_core::{SimError, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use corridors::{CorridorsObservation, CorridorsOp, CorridorsSetup, CorridorsSim};
pub use turns::observation::TurnsObservation;
pub use turns::op::TurnsOp;
pub use turns::setup::TurnsSetup;
pub use turns::{TurnsSim, TurnsState};

use crate::RuleError;

const GAME: &str = "NetHack";
const VERSION: &str = "3.6.7";

/// The generator's starting state.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "IsaacSeed")]
struct Seed {
    /// The seed of ISAAC-64.
    seed: u64,
}

fn rng_setup(seed: u64) -> Option<Value> {
    Value::of(&Seed { seed }).ok()
}

impl From<RuleError> for SimError {
    fn from(error: RuleError) -> Self {
        Self::invalid(error)
    }
}

/// Places a refusal under a key of the input.
fn under<E: Into<SimError>>(key: &'static str) -> impl Fn(E) -> SimError {
    move |error| error.into().within(key)
}
