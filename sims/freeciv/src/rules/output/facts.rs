//! What a ruleset says about land and output (saves spec section 4).

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::effect_type::OutputEffect;
use crate::rules::error::check_range;
use crate::{Effect, RuleError};

/// The parts of a ruleset that govern output, by name. They add to its [`Facts`](crate::Facts). A
/// triple is `[food, shield, trade]`. The default is what the game assumes of files that say
/// nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OutputFacts {
    /// What a citizen eats.
    pub food_cost: i32,
    /// The amount that counts as one unit of output.
    pub granularity: i32,
    /// The least size at which a city can celebrate.
    pub celebrate_size: i32,
    /// The least that a city's own tile gives.
    pub centre_minimum: [i32; 3],
    /// The terrains.
    pub terrains: Vec<Terrain>,
    /// The extras: resources, roads, rivers, irrigation and so on.
    pub extras: Vec<Extra>,
    /// What each kind of unit eats, where that is not 0.
    pub unit_food: BTreeMap<String, i32>,
    /// The counters that each city keeps.
    pub counters: Vec<Counter>,
    /// The policies that each player sets.
    pub multipliers: Vec<Multiplier>,
    /// The effects of each type, in file order.
    pub effects: BTreeMap<OutputEffect, Vec<Effect>>,
}

impl Default for OutputFacts {
    fn default() -> Self {
        Self {
            food_cost: 2,
            granularity: 1,
            celebrate_size: 3,
            centre_minimum: [0; 3],
            terrains: Vec::new(),
            extras: Vec::new(),
            unit_food: BTreeMap::new(),
            counters: Vec::new(),
            multipliers: Vec::new(),
            effects: OutputEffect::ALL.iter().map(|&kind| (kind, Vec::new())).collect(),
        }
    }
}

impl OutputFacts {
    pub(crate) const FOOD_COSTS: RangeInclusive<i32> = 0..=10_000;
    /// A requirement on land keeps an answer for each terrain, and a tile may list every extra.
    const MOST_KINDS: i32 = 1024;

    /// The effects of one type.
    pub fn effects_of(&self, kind: OutputEffect) -> &[Effect] {
        self.effects.get(&kind).map_or(&[], Vec::as_slice)
    }

    /// Refuses numbers that no ruleset file can give.
    pub(super) fn check(&self) -> Result<(), RuleError> {
        check_range("food_cost", self.food_cost, Self::FOOD_COSTS)?;
        for least in self.centre_minimum {
            check_range("an entry of centre_minimum", least, 0..=i32::MAX)?;
        }
        let kinds = 0..=Self::MOST_KINDS;
        check_range("the number of terrains", self.terrains.len(), kinds.clone())?;
        check_range("the number of extras", self.extras.len(), kinds.clone())?;
        check_range("the number of counters", self.counters.len(), kinds.clone())?;
        check_range("the number of multipliers", self.multipliers.len(), kinds)
    }
}

/// A kind of land or water.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Terrain {
    /// Its rule name.
    pub name: String,
    /// `Land` or `Oceanic`.
    pub class: String,
    /// Its flags, sorted by their lower-case spelling.
    pub flags: Vec<String>,
    /// What it gives bare.
    pub output: [i32; 3],
    /// The food that full irrigation adds.
    pub irrigation: i32,
    /// The shields that a full mine adds.
    pub mining: i32,
    /// The percentage of a road's `scaled` that counts here.
    pub road_pct: [i32; 3],
    /// Those of `CanIrrigate`, `CanMine` and `CanRoad` that apply.
    pub alterations: Vec<String>,
    /// The resources that count on it. Any other is dormant.
    pub resources: Vec<String>,
}

/// Something that a tile can have besides its terrain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Extra {
    /// Its rule name.
    pub name: String,
    /// What it adds, if it is a resource.
    pub resource: Option<[i32; 3]>,
    /// What it adds, if it is a road or a river.
    pub road: Option<Road>,
}

/// JSON leaves out the parts that are absent. A binary format cannot.
impl Serialize for Extra {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_resource = self.resource.is_some() || !serializer.is_human_readable();
        let has_road = self.road.is_some() || !serializer.is_human_readable();
        let length = 1 + usize::from(has_resource) + usize::from(has_road);
        let mut fields = serializer.serialize_struct("Extra", length)?;
        fields.serialize_field("name", &self.name)?;
        if has_resource {
            fields.serialize_field("resource", &self.resource)?;
        }
        if has_road {
            fields.serialize_field("road", &self.road)?;
        }
        fields.end()
    }
}

/// What a road or a river adds to a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Road {
    /// On any terrain.
    pub flat: [i32; 3],
    /// Scaled by the terrain's `road_pct`.
    pub scaled: [i32; 3],
    /// A percentage of the tile's output.
    pub bonus: [i32; 3],
}

/// A number that each city keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Counter {
    /// Its rule name.
    pub name: String,
    /// The value from which a requirement on it holds.
    pub checkpoint: i32,
}

/// A policy, which scales the effects that name it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Multiplier {
    /// Its rule name.
    pub name: String,
    /// Added to the player's value.
    pub offset: i32,
    /// The percentage that one step is worth.
    pub factor: i32,
}

impl Default for Multiplier {
    fn default() -> Self {
        Self { name: String::new(), offset: 0, factor: 100 }
    }
}

impl Multiplier {
    /// The percentage of an effect's value that counts for a player who has set `value`.
    pub(crate) fn percent(&self, value: i32) -> i32 {
        value.wrapping_add(self.offset).wrapping_mul(self.factor)
    }
}
