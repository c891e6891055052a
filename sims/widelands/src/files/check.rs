//! What the game would do with some add-ons (add-on spec, section 9).

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::units::Units;
use super::{BuildingEntry, FileError, Members, SiteEntry, WareEntry, WorkerEntry};

/// Whether a new game starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It starts, with all the add-ons.
    Loads,
    /// It stops with an error.
    Refused,
    /// Some add-on cannot be enabled, for want of a valid manifest. The game starts without it.
    NotOffered,
}

/// What the game would do with some add-ons. See [`AddOns::check`](super::AddOns::check).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Check {
    /// The add-ons, in the player's order.
    pub enabled: Vec<String>,
    /// Whether the game starts.
    pub outcome: Outcome,
    /// For a refusal, the add-on's file that the game would name, by its path in the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line that it would name: that of the call, where `message` may have the word's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// Unless it loads, the place and the cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The same, with the text of the file.
    #[serde(skip)]
    pub error: Option<FileError>,
    /// What the scripts printed. `preload.lua` and `register.lua` run twice, as in the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub printed: Vec<String>,
    /// What the add-ons that load have changed.
    #[serde(flatten)]
    pub changes: Option<Changes>,
    /// What loads but cannot work, or has no effect.
    pub warnings: Vec<String>,
}

/// The loaded units that are new or differ from the game's own, each whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Changes {
    /// Production sites.
    pub sites: BTreeMap<String, SiteEntry>,
    /// Training sites.
    pub training_sites: BTreeMap<String, SiteEntry>,
    /// Buildings of any kind.
    pub buildings: BTreeMap<String, BuildingEntry>,
    /// Workers.
    pub workers: BTreeMap<String, WorkerEntry>,
    /// Wares.
    pub wares: BTreeMap<String, WareEntry>,
    /// Tribes.
    pub tribes: BTreeMap<String, TribeChange>,
}

impl Changes {
    /// The game's own units of the same names, where it has them.
    pub fn originals(&self) -> Self {
        fn pick<T: Clone>(
            names: &BTreeMap<String, T>,
            all: &BTreeMap<String, T>,
        ) -> BTreeMap<String, T> {
            names.keys().filter_map(|name| Some((name.clone(), all.get(name)?.clone()))).collect()
        }
        let shipped = Units::shipped();
        Self {
            sites: pick(&self.sites, &shipped.sites),
            training_sites: pick(&self.training_sites, &shipped.sites),
            buildings: pick(&self.buildings, &shipped.buildings),
            workers: pick(&self.workers, &shipped.workers),
            wares: pick(&self.wares, &shipped.wares),
            tribes: BTreeMap::new(),
        }
    }
}

/// How a tribe has changed. No add-on takes a unit from one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TribeChange {
    /// The units that it has gained.
    pub gains: Members,
}
