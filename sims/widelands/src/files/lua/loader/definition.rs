//! What a `new_..._type` call says, and the same for the game's own units from the fact tables.

use std::collections::BTreeMap;

use super::kinds::{BUILDING, IMMOVABLE, Kind, TRIBE, WORKER};
use crate::files::lua::script::Origin;
use crate::files::units::Units;
use crate::files::{BuildingEntry, Cost, SiteEntry, Soldier, WorkerEntry};

/// The keys of a tribe's table that name one of its workers.
pub(super) const SPECIAL_WORKERS: [&str; 4] = ["builder", "geologist", "soldier", "ferry"];

#[derive(Clone)]
pub(super) struct Definition {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) descname: Option<String>,
    /// `None` for the game's own.
    pub(super) origin: Option<Origin>,
    pub(super) body: Body,
}

#[derive(Clone)]
pub(super) enum Body {
    /// Nothing of it bears on production.
    Plain,
    /// With the wares that it is built from, if it is a hull.
    Immovable(Cost),
    Worker(Box<WorkerEntry>, Option<Soldier>),
    Building(Box<BuildingTable>),
    Tribe(TribeTable),
}

#[derive(Clone, Default)]
pub(super) struct BuildingTable {
    /// Without its enhancement, and the cost of enhancing into it.
    pub(super) entry: BuildingEntry,
    pub(super) returns: Cost,
    pub(super) enhancement: Option<Enhancement>,
    /// Its inputs are in the order written, and none is marked as a worker yet.
    pub(super) site: Option<SiteEntry>,
    pub(super) share: Option<i64>,
}

#[derive(Clone)]
pub(super) struct Enhancement {
    pub(super) name: String,
    pub(super) cost: Cost,
    pub(super) returns: Cost,
}

#[derive(Clone, Default)]
pub(super) struct TribeTable {
    pub(super) immovables: Vec<String>,
    /// Each with its target, if it has one.
    pub(super) wares: Vec<(String, Option<i64>)>,
    pub(super) workers: Vec<(String, Option<i64>)>,
    pub(super) buildings: Vec<String>,
    /// Its `ship`, `port`, `soldier` and so on.
    pub(super) specials: BTreeMap<&'static str, String>,
}

impl Definition {
    pub(super) fn shipped(name: &str, kind: Kind) -> Self {
        let units = Units::shipped();
        let body = if TRIBE.has(kind) {
            Body::Tribe(shipped_tribe(units, name))
        } else if BUILDING.has(kind) {
            Body::Building(Box::new(shipped_building(units, name)))
        } else if WORKER.has(kind) {
            // His target comes with his tribe.
            let entry = WorkerEntry { target: None, ..units.workers[name].clone() };
            Body::Worker(Box::new(entry), units.soldiers.values().find(|s| s.name == name).cloned())
        } else if IMMOVABLE.has(kind) {
            Body::Immovable(Cost::new())
        } else {
            Body::Plain
        };
        Self { name: name.to_owned(), kind, descname: None, origin: None, body }
    }
}

fn shipped_building(units: &Units, name: &str) -> BuildingTable {
    let mut entry = units.buildings[name].clone();
    entry.enhancement_cost.clear();
    let enhancement = entry.enhancement.take().map(|name| {
        let cost = units.buildings[&name].enhancement_cost.clone();
        Enhancement { name, cost, returns: Cost::new() }
    });
    BuildingTable {
        entry,
        returns: Cost::new(),
        enhancement,
        site: units.sites.get(name).cloned(),
        share: units.shares.get(name).copied(),
    }
}

fn shipped_tribe(units: &Units, tribe: &str) -> TribeTable {
    let members = &units.tribes[tribe];
    let ware = |name: &String| (name.clone(), units.wares[name].targets.get(tribe).copied());
    let worker = |name: &String| (name.clone(), units.workers[name].target);
    let specials = SPECIAL_WORKERS.into_iter().chain(["ship", "port"]);
    TribeTable {
        immovables: Vec::new(),
        wares: members.wares.iter().map(ware).collect(),
        workers: members.workers.iter().map(worker).collect(),
        buildings: members.buildings.iter().cloned().collect(),
        specials: specials.map(|role| (role, format!("{tribe}_{role}"))).collect(),
    }
}
