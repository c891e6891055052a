//! Cities and players (spec section 7.1).

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    AssumptionId, BuildingId, EffectType, GovernmentId, NationId, PlayerId, TechId, TerrainFlagId,
};

/// The state and inputs of one city. What other cities can see of it (its owner, buildings, trade
/// partners and units) is set through the [`World`](crate::World).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct City {
    /// The number of citizens.
    pub size: u8,
    /// The food stock.
    pub food: i32,
    /// The consecutive turns of celebration.
    pub rapture: i32,
    /// The turn in which the plague last struck.
    pub last_plague: Option<i32>,
    /// Whether the last turn cost a citizen to famine.
    pub had_famine: bool,
    /// The citizens of each other nationality. The rest are the owner's.
    pub foreign: BTreeMap<PlayerId, u8>,
    /// The specialists of each type, in the ruleset's order. Missing counts are 0.
    pub specialists: Vec<u8>,
    /// Input: food per turn, net of all consumption.
    pub surplus: Surplus,
    /// Input: whether the city celebrates.
    pub celebrating: bool,
    /// Input: the city's pollution.
    pub pollution: i32,
    /// Input: the building under construction.
    pub producing: Option<BuildingId>,
    /// Input: the flags of the terrain under the city.
    pub terrain_flags: BTreeSet<TerrainFlagId>,
    /// Input: the truth of conditions that the rules cannot judge.
    pub assume: BTreeMap<AssumptionId, bool>,
    /// Input: totals that replace those of the ruleset's effects.
    pub overrides: BTreeMap<EffectType, i32>,
}

impl City {
    /// A city with this size, stock and surplus, and nothing else.
    pub fn new(size: u8, food: i32, surplus: impl Into<Surplus>) -> Self {
        Self {
            size,
            food,
            rapture: 0,
            last_plague: None,
            had_famine: false,
            foreign: BTreeMap::new(),
            specialists: Vec::new(),
            surplus: surplus.into(),
            celebrating: false,
            pollution: 0,
            producing: None,
            terrain_flags: BTreeSet::new(),
            assume: BTreeMap::new(),
            overrides: BTreeMap::new(),
        }
    }

    pub(crate) fn current_surplus(&self) -> i32 {
        self.surplus.at(self.size)
    }

    pub(crate) fn cap_food(&mut self, most: i32) {
        self.food = self.food.min(most);
    }
}

/// Food per turn, net of all consumption. The rest of the game decides it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Surplus {
    /// The same at every size.
    Flat(i32),
    /// By size, from size 1. The last entry repeats, and an empty list gives 0.
    BySize(Vec<i32>),
}

impl Surplus {
    /// The surplus of a city of `size`.
    pub fn at(&self, size: u8) -> i32 {
        match self {
            Self::Flat(surplus) => *surplus,
            Self::BySize(list) => {
                list.get(usize::from(size.saturating_sub(1))).or(list.last()).copied().unwrap_or(0)
            }
        }
    }
}

impl From<i32> for Surplus {
    fn from(surplus: i32) -> Self {
        Self::Flat(surplus)
    }
}

impl From<Vec<i32>> for Surplus {
    fn from(by_size: Vec<i32>) -> Self {
        Self::BySize(by_size)
    }
}

/// What effects can ask about a city's owner.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// The government. With `None`, the player is under none that a requirement names.
    pub government: Option<GovernmentId>,
    /// The nation, if it is one that a requirement names.
    pub nation: Option<NationId>,
    /// The known technologies.
    pub techs: BTreeSet<TechId>,
}
