//! The table that was dumped from the running game.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Table;
use super::unit_type::UnitType;

pub(crate) static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../data/wesnoth-units.json"))
        .expect("the crate's own fact table is well formed")
});

#[derive(Debug, Deserialize)]
pub(crate) struct Stock {
    pub(crate) schedule: Vec<TimeOfDay>,
    pub(crate) eras: BTreeMap<String, BTreeMap<String, Faction>>,
    pub(crate) global_traits: Vec<String>,
    pub(crate) traits: BTreeMap<String, Vec<Effect>>,
    pub(crate) races: BTreeMap<String, Race>,
    pub(crate) movetypes: BTreeMap<String, Movetype>,
    pub(crate) terrains: BTreeMap<String, TerrainEntry>,
    pub(crate) types: BTreeMap<String, UnitType>,
}

/// One turn of the default day.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct TimeOfDay {
    /// Such as `dawn` or `first_watch`.
    pub id: String,
    /// The bonus of lawful units, in percent.
    pub light: i32,
}

/// The units of one side of a multiplayer era.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Faction {
    /// The types that it recruits.
    pub recruit: Vec<String>,
    /// The types that can lead it.
    pub leader: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Race {
    pub(crate) num_traits: i32,
    pub(crate) global_traits: bool,
    pub(crate) traits: Vec<String>,
    pub(crate) compulsory: Vec<String>,
    pub(crate) undead_variation: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Movetype {
    pub(crate) defense: Table,
    pub(crate) resistance: Table,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct TerrainEntry {
    pub(crate) class: Option<String>,
    pub(crate) alias: Vec<String>,
    pub(crate) village: bool,
    pub(crate) light: i32,
    pub(crate) max_light: i32,
}

/// One thing that a trait does (spec 4.1).
#[derive(Debug, Deserialize)]
#[serde(tag = "on", rename_all = "lowercase")]
pub(crate) enum Effect {
    Hp(Change),
    Xp(Change),
    Moves {},
    Damage { range: String, add: i32 },
    Defense { set: Table },
    Flag { flag: String },
}

/// A change of a limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub(crate) struct Change {
    pub(crate) add: i32,
    pub(crate) percent: i32,
    pub(crate) per_level: bool,
}

impl Change {
    pub(crate) fn applied(self, limit: i32, level: i32) -> i32 {
        // Only additions are made per level, so repeating them is a product.
        let times = if self.per_level { i64::from(level.max(0)) } else { 1 };
        let hundredths = i64::from(limit) * i64::from(self.percent);
        let share = (hundredths + 50 * hundredths.signum()) / 100;
        super::saturate(i64::from(limit) + times * i64::from(self.add) + share).max(1)
    }
}
