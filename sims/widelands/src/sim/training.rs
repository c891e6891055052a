//! `widelands.training` (training spec, part E).

use std::collections::BTreeMap;
use std::sync::Arc;

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::production::{observe, perform, prepare};
use super::setup::{Start, name_or_table, stock};
use super::{
    GAME, ProductionObservation, ProductionSim, RngSetup, TrainingOp, VERSION, WorkerRecord,
};
use crate::files::Catalog;
use crate::{
    GroundNode, Levels, Skill, SoldierRequest, TrainingDefinition, TrainingSite, TrainingType,
};

/// A shipped training site's name, or a whole definition.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged)]
#[non_exhaustive]
pub enum TrainingChoice {
    /// One of the game's own training sites.
    Shipped(String),
    /// Any training site.
    Defined(TrainingDefinition),
}

impl<'de> Deserialize<'de> for TrainingChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        name_or_table(deserializer, Self::Shipped, Self::Defined)
    }
}

/// A training site at the start of a trace or scenario. It has no soldiers.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TrainingSetup {
    /// The game's generator.
    pub rng: RngSetup,
    /// The clock, in milliseconds.
    #[serde(default)]
    pub time: u32,
    /// The building.
    pub site: TrainingChoice,
    /// The flag's height minus the building's.
    #[serde(default)]
    pub slope: i8,
    /// The content of each queue that is not empty.
    #[serde(default)]
    pub inputs: BTreeMap<String, u8>,
    /// Each slot's worker, or null. If left out, each slot has a new worker of its own type.
    #[serde(default)]
    pub workers: Option<Vec<Option<WorkerRecord>>>,
    /// For a site that mines, the hexagon of its largest radius, in rows from the north-west.
    #[serde(default)]
    pub ground: Vec<GroundNode>,
}

/// What can be seen after a step.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TrainingObservation {
    /// All that a production site shows.
    #[serde(flatten)]
    pub production: ProductionObservation,
    /// The soldiers, in the order of their arrival.
    pub soldiers: Vec<Levels>,
    /// How many soldiers the player allows.
    pub capacity: u32,
    /// The soldiers that the site asks for.
    pub request: Option<SoldierRequest>,
    /// The stall counts, by skill and level.
    pub stalls: BTreeMap<Skill, BTreeMap<String, u16>>,
}

/// The sim `widelands.training`: one [`TrainingSite`].
#[derive(Clone, Debug)]
pub struct TrainingSim(TrainingSite);

impl TrainingSim {
    /// The site.
    pub fn site(&self) -> &TrainingSite {
        &self.0
    }
}

impl Sim for TrainingSim {
    const INFO: SimInfo =
        SimInfo::new("widelands.training", "One training site, its soldiers and its request")
            .original(GAME, VERSION)
            .evidence(&[Evidence::Played, Evidence::Staged])
            .example(include_str!("../../scenarios/training.toml"));

    type Setup = TrainingSetup;
    type Op = TrainingOp;
    type Observation = TrainingObservation;
    type State = TrainingSite;

    fn new(setup: TrainingSetup, _: &mut Context<'_>) -> Result<Self, SimError> {
        let TrainingSetup { rng, time, site, slope, inputs, workers, ground } = setup;
        let kind = match site {
            TrainingChoice::Shipped(name) => Catalog::shipped().find_school(&name)?.kind.clone(),
            TrainingChoice::Defined(definition) => Arc::new(
                TrainingType::new(definition).map_err(|e| SimError::from(e).within("site"))?,
            ),
        };
        let start = Start { rng, time, slope, workers, ground }.for_type(kind.site())?;
        let mut site = TrainingSite::new(kind, start)?;
        stock(site.site_mut(), inputs)?;
        Ok(Self(site))
    }

    fn apply(
        &mut self,
        op: TrainingOp,
        context: &mut Context<'_>,
    ) -> Result<TrainingObservation, SimError> {
        let site = &mut self.0;
        prepare(site.site_mut(), context)?;
        let mut valid = None;
        match op {
            TrainingOp::SoldierArrives { levels } => site.soldier_arrives(levels)?,
            TrainingOp::SupplySoldiers { levels, every } => site.schedule_soldiers(levels, every),
            TrainingOp::SetCapacity { count } => site.set_capacity(count),
            TrainingOp::Expel { at } => _ = site.expel(at)?,
            TrainingOp::Coming { on } => site.set_coming(on),
            other => {
                let op = other.for_production().expect("the ops about soldiers are handled above");
                valid = perform(site.site_mut(), op, context.budget())?;
            }
        }
        let mut stalls: BTreeMap<Skill, BTreeMap<String, u16>> = BTreeMap::new();
        for (skill, level, count) in site.stalls() {
            stalls.entry(skill).or_default().insert(level.to_string(), count);
        }
        Ok(TrainingObservation {
            production: observe(site.site_mut(), valid, context)?,
            soldiers: site.soldiers().to_vec(),
            capacity: site.capacity(),
            request: site.request().cloned(),
            stalls,
        })
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Some(self.0.site_mut().rng_mut())
    }

    fn rng_setup(seed: u64) -> Option<Value> {
        ProductionSim::rng_setup(seed)
    }

    fn save(&self) -> TrainingSite {
        self.0.clone()
    }

    /// Reading a [`TrainingSite`] has checked it.
    fn restore(site: TrainingSite, _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self(site))
    }
}
