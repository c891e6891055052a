//! A trace's `setup` and operations.

use std::collections::BTreeMap;

use sametick_core::{Engine, SimError};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use super::configuration::{AnyConfiguration, Configuration};
use crate::{
    Block, Cliff, Config, Direction, Item, LongConfig, Placement, Power, Rules, Settings,
    StatChanges, Tile,
};

/// A map and the buildings on it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FactorySetup {
    /// The world's generator. Its draws are cosmetic.
    rng: Seed,
    /// The version of the rules; `v7` if left out.
    rules: Option<Rules>,
    /// `networks` for real power networks and the rest of Serpulo's blocks; it needs `v8`.
    #[serde(default)]
    power: Power,
    /// The map's width in tiles, up to 32,768.
    width: i32,
    /// The map's height in tiles, up to 32,768.
    height: i32,
    /// The frame time: 1 at 60 frames a second. From 0.001 to 60.
    delta: f32,
    /// The clock at the start.
    #[serde(default)]
    time: i64,
    /// Whether the crafters have been on screen.
    #[serde(default)]
    visible: bool,
    /// Replacements for the table's numbers, by block.
    #[serde(default)]
    stats: BTreeMap<Block, StatChanges>,
    /// With this the world has processors, and `seed` seeds their `rand`. It needs the v8 rules.
    logic: Option<Seed>,
    /// The walls of rock, for Erekir's drills.
    #[serde(default)]
    walls: Vec<Cliff>,
    /// Placed in this order.
    #[serde(default)]
    buildings: Vec<AnyBuilding>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Seed {
    seed: i64,
}

impl FactorySetup {
    pub(super) fn into_parts(self, engine: Engine) -> (Settings, Vec<AnyBuilding>) {
        let Self {
            rng,
            rules,
            power,
            width,
            height,
            delta,
            time,
            visible,
            stats,
            logic,
            walls,
            buildings,
        } = self;
        let logic = logic.map(|logic| logic.seed);
        let (rules, seed) = (rules.unwrap_or(Rules::V7), rng.seed);
        (
            Settings {
                rules,
                width,
                height,
                seed,
                delta,
                time,
                visible,
                stats,
                engine,
                logic,
                power,
                walls,
            },
            buildings,
        )
    }
}

/// A building to be placed, whose configuration is not long.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewBuilding {
    block: Block,
    /// Its origin's column.
    x: i32,
    /// Its origin's row.
    y: i32,
    /// 0 east, 1 north, 2 west, 3 south; 0 if left out.
    #[serde(default)]
    #[schemars(with = "u8", range(max = 3))]
    rot: Direction,
    #[serde(default)]
    config: Configuration,
    /// Its power satisfaction, from 0 to 1; 1 if left out.
    power: Option<f32>,
}

/// A building to be placed.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "NewBuilding")]
pub struct AnyBuilding {
    block: Block,
    /// Its origin's column.
    x: i32,
    /// Its origin's row.
    y: i32,
    /// 0 east, 1 north, 2 west, 3 south; 0 if left out.
    #[serde(default)]
    #[schemars(with = "u8", range(max = 3))]
    rot: Direction,
    #[serde(default)]
    config: AnyConfiguration,
    /// Its power satisfaction, from 0 to 1; 1 if left out.
    power: Option<f32>,
}

impl AnyBuilding {
    /// All of it but a long configuration.
    fn short(&self) -> NewBuilding {
        let &Self { block, x, y, rot, power, .. } = self;
        let config =
            if let AnyConfiguration::Short(short) = self.config { short } else { Config::None };
        NewBuilding { block, x, y, rot, config: Configuration(config), power }
    }

    pub(super) fn placement(&self) -> Placement {
        self.short().into()
    }

    pub(super) fn long(&self) -> Option<&LongConfig> {
        if let AnyConfiguration::Long(long) = &self.config { Some(long) } else { None }
    }
}

impl From<NewBuilding> for Placement {
    fn from(NewBuilding { block, x, y, rot, config, power }: NewBuilding) -> Self {
        Self::new(block, (x, y)).facing(rot).configured(config.0).powered(power.unwrap_or(1.0))
    }
}

/// One operation. Except in `place`, `x` and `y` name any tile of a building.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(remote = "Self", tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(rename = "FactoryOp")]
#[non_exhaustive]
#[allow(missing_docs)] // The arguments are those of the `World` method of the same name.
pub enum FactoryOp {
    /// Runs this many ticks.
    Advance { ticks: u64 },
    /// Changes the frame time.
    SetDelta { delta: f32 },
    /// Builds on free tiles.
    #[serde(skip)]
    Place(NewBuilding),
    /// Pastes the game's clipboard text at an offset, leaving out blocks that are not covered.
    PlaceSchematic { base64: String, x: i32, y: i32 },
    /// Removes a building, with all that it holds.
    Remove { x: i32, y: i32 },
    /// Turns a belt, stack belt, conduit or one of Erekir's factory blocks by 1 (anticlockwise) or -1.
    Rotate { x: i32, y: i32, by: i32 },
    /// Changes a building's configuration.
    #[serde(skip)]
    Configure { x: i32, y: i32, config: Configuration },
    /// Sets the power satisfaction of one building, or of all.
    SetPower { power: f32, x: Option<i32>, y: Option<i32> },
    /// Speeds up one building, or all.
    Boost { scale: f32, duration: f32, x: Option<i32>, y: Option<i32> },
    /// Replaces a building's neighbour list by a permutation of it.
    SetNeighbours { x: i32, y: i32, order: Vec<Tile> },
    /// Drops items on a belt or into an inventory.
    Insert { x: i32, y: i32, item: Item, amount: i32 },
    /// Takes items from a belt or an inventory.
    Take { x: i32, y: i32, item: Item, amount: i32 },
    /// Saves a belt and loads it again.
    ReloadBelt { x: i32, y: i32 },
    /// Loads a belt from a record in hex, of revision 0 or 1.
    LoadBelt { x: i32, y: i32, revision: u8, record: String },
    /// Builds on free tiles.
    #[serde(rename = "place")]
    PlaceLong(AnyBuilding),
    /// Changes a building's configuration.
    #[serde(rename = "configure")]
    ConfigureLong { x: i32, y: i32, config: AnyConfiguration },
    /// Enables a building and wakes it, or disables it. It needs `logic`.
    SetEnabled { x: i32, y: i32, enabled: bool },
    /// Sets a wired building's outside supply, in power per tick.
    Supply { x: i32, y: i32, power: f32 },
    /// Keeps up the count of an item in a mass driver, core or storage.
    Stock { x: i32, y: i32, item: Item, amount: i32 },
    /// Sets a battery's charge, from 0 to 1.
    SetCharge { x: i32, y: i32, charge: f32 },
}

/// `place` and `configure` are read as their long variants only if their configuration is long.
impl<'de> Deserialize<'de> for FactoryOp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Self::deserialize(deserializer)? {
            Self::PlaceLong(building) if building.long().is_none() => Self::Place(building.short()),
            Self::ConfigureLong { x, y, config: AnyConfiguration::Short(config) } => {
                Self::Configure { x, y, config: Configuration(config) }
            }
            other => other,
        })
    }
}

pub(super) fn one_or_all(x: Option<i32>, y: Option<i32>) -> Result<Option<Tile>, SimError> {
    if x.is_some() != y.is_some() {
        return Err(SimError::invalid(
            "give both `x` and `y` for one building, or neither for all",
        ));
    }
    Ok(x.zip(y).map(Tile::from))
}

pub(super) fn bytes_of_hex(hex: &str) -> Result<Vec<u8>, SimError> {
    let digit = |digit: u8| char::from(digit).to_digit(16);
    let byte = |pair: &[u8]| Some((digit(pair[0])? << 4 | digit(*pair.get(1)?)?) as u8);
    (hex.as_bytes().chunks(2).map(byte).collect::<Option<_>>())
        .ok_or_else(|| SimError::invalid("expected pairs of hex digits").within("record"))
}
