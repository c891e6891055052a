//! What bores and crushers face.

use std::fmt;
use std::str::FromStr;

use sametick_core::UnknownName;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Reason, Thing};
use crate::blocks::beam_drill::BeamDrill;
use crate::{Block, BlockStats, Building, Cliff, Kind, Tile, Wall, WallOre, World};

/// A kind of wall, or an ore in a wall of regolith. It serialises as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Rock {
    /// A wall without an ore.
    Bare(Wall),
    /// An ore.
    Ore(WallOre),
}

impl Rock {
    /// The game's internal name for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bare(wall) => wall.name(),
            Self::Ore(ore) => ore.name(),
        }
    }

    pub(super) fn at(self, tile: Tile) -> Cliff {
        match self {
            Self::Bare(wall) => Cliff::new(tile, wall),
            Self::Ore(ore) => Cliff::new(tile, Wall::REGOLITH_WALL).bearing(ore),
        }
    }

    /// What a bore or crusher gets from it.
    pub(super) fn yield_to(self, stats: &BlockStats) -> Option<Thing> {
        yield_of(self.at(Tile::new(0, 0)), stats)
    }
}

fn yield_of(cliff: Cliff, stats: &BlockStats) -> Option<Thing> {
    match stats.kind {
        Kind::BeamDrill => BeamDrill::yield_of(stats, cliff).map(Thing::Item),
        _ => stats.output_item.filter(|_| cliff.wall.sand() > 0.0).map(|it| it.0.into()),
    }
}

/// How far a bore's or crusher's lanes run; 0 for any other block.
pub(super) fn lane_length(stats: &BlockStats) -> i32 {
    match stats.kind {
        Kind::BeamDrill => stats.range as i32,
        Kind::Crusher => 1,
        _ => 0,
    }
}

/// What a bore or crusher gets from each lane that yields.
pub(super) fn mined(world: &World, miner: &Building<'_>) -> Vec<Thing> {
    let (stats, rot) = (miner.stats(), miner.rot());
    let is_open = |tile: &Tile| world.building(*tile).is_none_or(|it| it.stats().passable);
    let hits = miner.footprint().side(rot).filter_map(|start| {
        let lane = (0..lane_length(stats)).map(|distance| start.ahead(rot, distance));
        lane.take_while(is_open).find_map(|tile| world.wall(tile))
    });
    hits.filter_map(|cliff| yield_of(cliff, stats)).collect()
}

/// Reads the internal name, or for an ore also the name of its item.
impl FromStr for Rock {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let mut all = WallOre::all().map(Self::Ore).chain(Wall::all().map(Self::Bare));
        let names = all.clone().map(Self::name);
        let wanted = name.to_ascii_lowercase().replace([' ', '_'], "-");
        all.find(|rock| rock.name() == wanted || rock.name() == format!("ore-wall-{wanted}"))
            .ok_or_else(|| UnknownName::new("wall or ore", name, names))
    }
}

impl fmt::Display for Rock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The walls before a bore or crusher, which a schematic does not record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct WallChoice {
    /// The building's origin.
    pub at: Tile,
    /// The building.
    pub block: Block,
    /// What it faces.
    pub rock: Rock,
    /// The tiles that became walls for it.
    pub tiles: Vec<Tile>,
    /// Given, or a guess.
    pub reason: Reason,
}
