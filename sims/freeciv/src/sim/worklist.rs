//! The sim `freeciv.worklist` (spec section 9).

use std::collections::BTreeMap;
use std::fmt;

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::worklist::{Buildable, Notice, Policy, Reason, Target, Worklist};

const LONGEST_NAME: usize = 200;
/// The work of reporting one entry.
const ENTRY_WORK: u64 = 200;

/// The name of a unit or a building, in any letter case.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct TargetName(String);

impl TryFrom<String> for TargetName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if name.len() > LONGEST_NAME {
            return Err(format!("a name is longer than the limit of {LONGEST_NAME} bytes"));
        }
        Ok(Self(name))
    }
}

impl PartialEq for TargetName {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl fmt::Display for TargetName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// `freeciv.worklist`: how a city picks its next product.
#[derive(Clone, Debug)]
pub struct WorklistSim(Worklist<TargetName>);

/// The starting state of `freeciv.worklist`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WorklistSetup {
    production: Target<TargetName>,
    #[serde(default)]
    worklist: Vec<Target<TargetName>>,
    #[serde(default)]
    policy: Policy,
}

type Answers = BTreeMap<String, Buildable<TargetName>>;

/// An operation of `freeciv.worklist`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct WorklistOp(Operation);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
enum Operation {
    /// Replaces any part of the state.
    Set {
        production: Option<Target<TargetName>>,
        worklist: Option<Vec<Target<TargetName>>>,
        policy: Option<Policy>,
    },
    /// The city has finished a product. The maps answer for each entry and all its successors.
    Scan {
        /// Whether the owner knows, or has the prerequisites for, the ruleset's first tech.
        #[serde(default)]
        first_tech_open: bool,
        #[serde(default)]
        units: Answers,
        #[serde(default)]
        buildings: Answers,
    },
}

/// The state after a step, and what a scan did.
#[derive(Debug, Serialize, JsonSchema)]
pub struct WorklistObservation {
    #[serde(skip_serializing_if = "Option::is_none")]
    chosen: Option<bool>,
    production: Target<TargetName>,
    worklist: Vec<Target<TargetName>>,
    events: Vec<WorklistEvent>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
enum WorklistEvent {
    Upgraded { target: TargetName, to: TargetName },
    Postponed { target: TargetName },
    Purged { target: TargetName },
    UnitCantBeBuilt { target: TargetName, reason: Obstacle },
    BuildingCantBeBuilt { target: TargetName, reason: Obstacle },
    NowBuilding { target: TargetName },
    WorklistEmpty,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Obstacle {
    Never,
    #[serde(untagged)]
    ForNow(Reason),
}

/// A notice to the owner, and perhaps a signal to scripts.
fn events_of(notice: Notice<TargetName>) -> impl Iterator<Item = WorklistEvent> {
    let name = |target: &Target<TargetName>| target.name().clone();
    let signal = |target, reason| match target {
        Target::Unit(target) => WorklistEvent::UnitCantBeBuilt { target, reason },
        Target::Building(target) => WorklistEvent::BuildingCantBeBuilt { target, reason },
    };
    let (notice, signal) = match notice {
        Notice::Upgraded { target, to } => {
            (WorklistEvent::Upgraded { target: name(&target), to: name(&to) }, None)
        }
        Notice::Postponed { target, reason } => (
            WorklistEvent::Postponed { target: name(&target) },
            reason.map(|reason| signal(target, Obstacle::ForNow(reason))),
        ),
        Notice::Purged(target) => {
            (WorklistEvent::Purged { target: name(&target) }, Some(signal(target, Obstacle::Never)))
        }
        Notice::NowBuilding(target) => (WorklistEvent::NowBuilding { target: name(&target) }, None),
        Notice::WorklistEmpty => (WorklistEvent::WorklistEmpty, None),
    };
    std::iter::once(notice).chain(signal)
}

fn in_lower_case(answers: Answers) -> Answers {
    answers.into_iter().map(|(name, answer)| (name.to_ascii_lowercase(), answer)).collect()
}

impl Sim for WorklistSim {
    const INFO: SimInfo = super::info("freeciv.worklist", "A city's choice from its worklist")
        .evidence(&[Evidence::Called])
        .example(include_str!("../../scenarios/worklist.toml"));
    type Setup = WorklistSetup;
    type Op = WorklistOp;
    type Observation = WorklistObservation;
    type State = Worklist<TargetName>;

    fn new(setup: WorklistSetup, _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self(Worklist::new(setup.production, setup.worklist, setup.policy)))
    }

    fn apply(
        &mut self,
        op: WorklistOp,
        context: &mut Context<'_>,
    ) -> Result<WorklistObservation, SimError> {
        let state = &mut self.0;
        context.spend(ENTRY_WORK * state.entries.len() as u64)?;
        let scan = match op.0 {
            Operation::Set { production, worklist, policy } => {
                state.production = production.unwrap_or_else(|| state.production.clone());
                state.entries = worklist.unwrap_or_else(|| std::mem::take(&mut state.entries));
                state.policy = policy.unwrap_or(state.policy);
                None
            }
            Operation::Scan { first_tech_open, units, buildings } => {
                let answers = units.values().chain(buildings.values());
                let most_techs = answers.map(|it| it.tech_numbers.len()).max().unwrap_or(0);
                let chain = (units.len() + buildings.len()).min(Self::State::MOST_SUCCESSORS);
                context.spend(
                    ((10 * chain + most_techs) as u64).saturating_mul(state.entries.len() as u64),
                )?;
                let units = in_lower_case(units);
                let buildings = in_lower_case(buildings);
                let answer = |target: &Target<TargetName>| match target {
                    Target::Unit(name) => units.get(&name.0.to_ascii_lowercase()),
                    Target::Building(name) => buildings.get(&name.0.to_ascii_lowercase()),
                };
                Some(state.scan(first_tech_open, answer).map_err(SimError::invalid)?)
            }
        };
        Ok(WorklistObservation {
            chosen: scan.as_ref().map(|scan| scan.chosen),
            production: state.production.clone(),
            worklist: state.entries.clone(),
            events: scan.into_iter().flat_map(|scan| scan.notices).flat_map(events_of).collect(),
        })
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        None
    }

    fn rng_setup(_: u64) -> Option<Value> {
        None
    }

    fn save(&self) -> Self::State {
        self.0.clone()
    }

    fn restore(state: Self::State, _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self(state))
    }
}
