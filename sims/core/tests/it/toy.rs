//! A sim whose generator counts upward.

use sametick_core::snapshot::{OlderState, SnapshotError};
use sametick_core::{Context, Generator, Ledger, Sim, SimError, SimInfo, SimKind, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) const SIMS: &[SimKind] = &[SimKind::of::<Counter>()];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counter {
    pub(crate) state: u64,
    pub(crate) ledger: Ledger,
}

#[derive(Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Op {
    Draw { count: u64 },
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Observation {
    state: u64,
    nested: Vec<Inner>,
}

#[derive(Serialize, JsonSchema)]
struct Inner {
    name: &'static str,
    pair: [f32; 2],
}

impl Generator for Counter {
    fn skip(&mut self, outputs: u64) {
        self.state = self.state.wrapping_add(outputs);
    }

    fn ledger_mut(&mut self) -> &mut Ledger {
        &mut self.ledger
    }
}

impl Sim for Counter {
    const INFO: SimInfo = SimInfo::new("toy.counter", "Counts");
    const STATE_VERSION: u32 = 2;
    type Setup = u64;
    type Op = Op;
    type Observation = Observation;
    type State = Self;

    fn new(state: u64, context: &mut Context<'_>) -> Result<Self, SimError> {
        if state == u64::MAX {
            context.warn("the counter is about to wrap");
        }
        Ok(Self { state, ledger: Ledger::new() })
    }

    fn apply(
        &mut self,
        Op::Draw { count }: Op,
        context: &mut Context<'_>,
    ) -> Result<Observation, SimError> {
        context.spend(count)?;
        if count == 0 {
            context.warn("nothing was drawn");
        }
        for _ in 0..count {
            self.skip(1);
            self.ledger.record(0, self.state, ["even", "odd"][(self.state % 2) as usize]);
        }
        Ok(Observation { state: self.state, nested: vec![Inner { name: "a", pair: [0.1, -0.0] }] })
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Some(self)
    }

    fn rng_setup(seed: u64) -> Option<Value> {
        Some(seed.into())
    }

    fn save(&self) -> Self {
        self.clone()
    }

    fn restore(state: Self, _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(state)
    }

    /// Version 1 had no ledger.
    fn upgrade(older: OlderState<'_>) -> Result<Self, SnapshotError> {
        match older.version() {
            1 => Ok(Self { state: older.decode()?, ledger: Ledger::new() }),
            _ => Err(older.unsupported()),
        }
    }
}

/// A whole trace of the toy, from its steps' lines.
pub(crate) fn trace(start: u64, steps: &[&str]) -> String {
    let header = sametick_core::trace::Header::simulated(&Counter::INFO, "toy", start.into());
    let draws_of = |step: &&str| match crate::parse(step).get("draws") {
        Some(Value::Array(draws)) => draws.len(),
        _ => 0,
    };
    let draws: usize = steps.iter().map(draws_of).sum();
    let footer = format!(r#"{{"end":{{"steps":{},"draws":{draws}}}}}"#, steps.len());
    [&[Value::of(&header).unwrap().to_string().as_str()], steps, &[&footer, ""]].concat().join("\n")
}
