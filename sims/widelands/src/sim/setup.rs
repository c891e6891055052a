//! The `setup` of `widelands.production` (spec section 8).

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use sametick_core::{SimError, UnknownName};
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::files::Catalog;
use crate::{GroundNode, ItemId, Rng, Site, SiteDefinition, SiteSetup, SiteType, WorkerTypeId};

/// How the generator starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RngSetup {
    /// Seeded as the game does.
    Seed(u32),
    /// With these two words.
    State([u32; 2]),
}

/// A shipped site's name, or a whole definition.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged)]
#[non_exhaustive]
pub enum SiteChoice {
    /// One of the game's own sites.
    Shipped(String),
    /// Any site.
    Defined(SiteDefinition),
}

impl<'de> Deserialize<'de> for SiteChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        name_or_table(deserializer, Self::Shipped, Self::Defined)
    }
}

/// Serde's `untagged` would lose the place and the cause of a mistake in a definition.
pub(super) fn name_or_table<'de, D: Deserializer<'de>, Table: Deserialize<'de>, Choice>(
    deserializer: D,
    named: fn(String) -> Choice,
    defined: fn(Table) -> Choice,
) -> Result<Choice, D::Error> {
    struct Either<Table, Choice>(fn(String) -> Choice, fn(Table) -> Choice);

    impl<'de, Table: Deserialize<'de>, Choice> Visitor<'de> for Either<Table, Choice> {
        type Value = Choice;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a shipped site's name or a definition")
        }

        fn visit_str<E>(self, name: &str) -> Result<Choice, E> {
            Ok(self.0(name.to_owned()))
        }

        fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Choice, M::Error> {
            Table::deserialize(MapAccessDeserializer::new(map)).map(self.1)
        }
    }

    deserializer.deserialize_any(Either(named, defined))
}

/// A slot's worker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct WorkerRecord {
    /// His type.
    #[serde(rename = "type")]
    pub kind: String,
    /// His points.
    #[serde(default)]
    pub experience: u32,
}

/// A site at the start of a trace or scenario.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ProductionSetup {
    /// The game's generator.
    pub rng: RngSetup,
    /// The clock, in milliseconds.
    #[serde(default)]
    pub time: u32,
    /// The building.
    pub site: SiteChoice,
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

pub(super) fn input_id(kind: &SiteType, name: &str) -> Result<ItemId, UnknownName> {
    let names = || kind.inputs().map(|(_, input)| input.name.as_str());
    (kind.inputs().find(|(_, input)| input.name == name).map(|(id, _)| id))
        .ok_or_else(|| UnknownName::new("input", name, names()))
}

pub(super) fn worker_type_id(kind: &SiteType, name: &str) -> Result<WorkerTypeId, UnknownName> {
    kind.worker_type_id(name).ok_or_else(|| {
        UnknownName::new("worker type", name, kind.worker_types().map(|(_, name)| name))
    })
}

/// The part of a setup that is the same for any kind of site.
pub(super) struct Start {
    pub(super) rng: RngSetup,
    pub(super) time: u32,
    pub(super) slope: i8,
    pub(super) workers: Option<Vec<Option<WorkerRecord>>>,
    pub(super) ground: Vec<GroundNode>,
}

impl Start {
    pub(super) fn for_type(self, kind: &SiteType) -> Result<SiteSetup, SimError> {
        let mut setup = SiteSetup::staffed(kind);
        setup.rng = match self.rng {
            RngSetup::Seed(seed) => Rng::new(seed),
            RngSetup::State(state) => Rng::from_state(state),
        };
        setup.time_ms = self.time;
        setup.slope = self.slope;
        setup.ground = self.ground;
        if let Some(workers) = self.workers {
            let resolve = |worker: WorkerRecord| {
                worker_type_id(kind, &worker.kind).map(|id| (id, worker.experience))
            };
            setup.workers = (workers.into_iter().map(|worker| worker.map(resolve).transpose()))
                .collect::<Result<_, _>>()?;
        }
        Ok(setup)
    }
}

pub(super) fn stock(site: &mut Site, inputs: BTreeMap<String, u8>) -> Result<(), SimError> {
    for (name, count) in inputs {
        let item = input_id(site.kind(), &name).map_err(|e| SimError::from(e).within("inputs"))?;
        site.set_input(item, count.into())?;
        if site.input(item) < count {
            let cause = format!("the queue holds at most {}", site.input(item));
            return Err(SimError::invalid(cause).within(name.as_str()).within("inputs"));
        }
    }
    Ok(())
}

impl ProductionSetup {
    pub(super) fn build(self) -> Result<Site, SimError> {
        let Self { rng, time, site, slope, inputs, workers, ground } = self;
        let kind = match site {
            SiteChoice::Shipped(name) => Catalog::shipped().find(&name)?.kind.clone(),
            SiteChoice::Defined(definition) => Arc::new(
                SiteType::new(definition).map_err(|error| SimError::from(error).within("site"))?,
            ),
        };
        let start = Start { rng, time, slope, workers, ground }.for_type(&kind)?;
        let mut site = Site::new(kind, start)?;
        stock(&mut site, inputs)?;
        Ok(site)
    }
}
