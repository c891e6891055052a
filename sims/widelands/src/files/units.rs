//! The units of a game, in the form of the fact tables (add-on spec, section 1).

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Course, Levels, Skill};

/// How many of each ware or worker something costs.
pub type Cost = BTreeMap<String, i64>;

/// The `experience` of a worker who was given `becomes` alone. He gains no points.
pub(crate) const NEVER_PROMOTED: i64 = 65_535;

/// A production or training site as the game holds it. Unlike a
/// [`SiteDefinition`](crate::SiteDefinition), it may have what only `modify_unit` lets through.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SiteEntry {
    /// The building's name.
    pub name: String,
    /// Its queues in queue order.
    pub inputs: Vec<QueueEntry>,
    /// The worker type of each slot.
    pub positions: Vec<String>,
    /// The action lines of each program.
    pub programs: BTreeMap<String, Vec<String>>,
    /// Of a training site, the most soldiers that it holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub capacity: Option<i64>,
    /// Of a training site, how long a soldier may wait for wares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patience: Option<i64>,
    /// How each type that can work there learns.
    pub worker_types: BTreeMap<String, Learning>,
    /// For each hull of a `construct` line, its wares.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub hulls: BTreeMap<String, Vec<String>>,
}

/// One input queue of a [`SiteEntry`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct QueueEntry {
    /// The ware or worker type.
    pub name: String,
    /// The capacity.
    pub amount: i64,
    /// Whether it is a queue of workers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub worker: bool,
}

/// How a type of worker learns, if he does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Learning {
    /// The points at which he is promoted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub experience: Option<i64>,
    /// The type that he then turns into.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub becomes: Option<String>,
}

/// What any building has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct BuildingEntry {
    /// Such as `productionsite` or `warehouse`.
    #[serde(rename = "type")]
    pub kind: String,
    /// `small`, `medium`, `big`, `mine` or `port`.
    pub size: String,
    /// Whether it can be built on empty land.
    pub buildable: bool,
    /// What that costs.
    pub buildcost: Cost,
    /// The building that it can be enhanced into.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enhancement: Option<String>,
    /// The cost of enhancing another building into this one.
    pub enhancement_cost: Cost,
    /// The names of its animations.
    pub animations: BTreeSet<String>,
}

/// A type of worker.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WorkerEntry {
    /// `worker`, `carrier`, `soldier` or `ferry`.
    #[serde(rename = "type")]
    pub kind: String,
    /// Whether a warehouse can make him.
    pub buildable: bool,
    /// What it makes him from.
    pub buildcost: Cost,
    /// The stock of him that an economy aims for.
    pub target: Option<i64>,
    /// The lines of each of his jobs.
    pub programs: BTreeMap<String, Vec<String>>,
    /// How he learns.
    #[serde(flatten)]
    pub learning: Learning,
}

/// A ware.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WareEntry {
    /// The stock of it that each tribe's economy aims for.
    pub targets: BTreeMap<String, i64>,
}

/// Units that belong to a tribe.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Members {
    /// Its wares.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub wares: BTreeSet<String>,
    /// Its workers.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub workers: BTreeSet<String>,
    /// Its buildings.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub buildings: BTreeSet<String>,
}

/// What a soldier fights with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Strength {
    /// His hit points.
    pub health: i64,
    /// His weakest blow.
    pub min_attack: i64,
    /// His strongest blow.
    pub max_attack: i64,
    /// His defense.
    pub defense: i64,
    /// His evade.
    pub evade: i64,
}

/// A tribe's type of soldier.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Soldier {
    /// The worker type's name.
    pub name: String,
    /// The highest level of each skill.
    pub max_levels: Levels,
    pub(super) base: Strength,
    pub(super) per_level: BTreeMap<Skill, i64>,
}

impl Soldier {
    /// What he fights with at these levels.
    pub fn strength(&self, levels: Levels) -> Strength {
        let gain = |skill| self.per_level.get(&skill).unwrap_or(&0) * i64::from(levels[skill]);
        Strength {
            health: self.base.health + gain(Skill::Health),
            min_attack: self.base.min_attack + gain(Skill::Attack),
            max_attack: self.base.max_attack + gain(Skill::Attack),
            defense: self.base.defense + gain(Skill::Defense),
            evade: self.base.evade + gain(Skill::Evade),
        }
    }
}

/// Everything that is known of a game's units, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub(super) struct Units {
    pub(super) tribes: BTreeMap<String, Members>,
    pub(super) wares: BTreeMap<String, WareEntry>,
    pub(super) workers: BTreeMap<String, WorkerEntry>,
    pub(super) buildings: BTreeMap<String, BuildingEntry>,
    /// The names of each other kind of unit.
    pub(super) others: BTreeMap<String, BTreeSet<String>>,
    /// Each training site's `trainingsites_max_percent`, where it has one.
    pub(super) shares: BTreeMap<String, i64>,
    /// Production and training sites.
    pub(super) sites: BTreeMap<String, SiteEntry>,
    /// What the training sites teach. One that is missing teaches what its programs say.
    pub(super) courses: BTreeMap<String, Vec<Course>>,
    /// By tribe.
    pub(super) soldiers: BTreeMap<String, Soldier>,
}

impl Units {
    /// Those of a game with all five tribes and no add-on.
    pub(super) fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Units> = LazyLock::new(|| {
            const VALID: &str = "the fact tables are valid";
            let read = |text| serde_json::from_str::<Units>(text).expect(VALID);
            let mut units = read(include_str!("../../data/units.json"));
            let mut training = read(include_str!("../../data/training.json"));
            units.sites = serde_json::from_str(include_str!("../../data/sites.json")).expect(VALID);
            units.sites.append(&mut training.sites);
            units.soldiers = training.soldiers;
            units
        });
        &SHIPPED
    }

    pub(super) fn tribe_of(&self, building: &str) -> Option<&str> {
        let mut tribes = self.tribes.iter();
        tribes.find(|(_, members)| members.buildings.contains(building)).map(|(name, _)| &**name)
    }

    /// What it takes to have a building on empty land: to build it or, failing that, to build the
    /// nearest one that leads to it and enhance that.
    pub(super) fn cost_from_scratch(&self, building: &str) -> Option<Cost> {
        const LONGEST_LINE: usize = 32;
        let mut total = Cost::new();
        let mut name = building;
        for _ in 0..LONGEST_LINE {
            let entry = self.buildings.get(name)?;
            let cost = if entry.buildable { &entry.buildcost } else { &entry.enhancement_cost };
            for (ware, count) in cost {
                *total.entry(ware.clone()).or_default() += count;
            }
            if entry.buildable {
                return Some(total);
            }
            let before = self.buildings.iter().filter(|b| b.1.enhancement.as_deref() == Some(name));
            name = before.min_by_key(|(_, entry)| !entry.buildable)?.0;
        }
        None
    }
}
