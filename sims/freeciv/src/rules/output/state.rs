//! Players, cities and tiles, as far as output depends on them (saves spec section 9).

use std::collections::{BTreeMap, BTreeSet};

use super::map::Position;
use crate::rules::ids::{ExtraId, TerrainId};
use crate::{BuildingId, CityId, GovernmentId, PlayerId, TechId, UnitTypeId};

/// Everything that effects can ask about a game, except its tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Situation {
    /// The technologies that someone has known at some time.
    pub techs_ever: BTreeSet<TechId>,
    /// The great wonders that once stood.
    pub destroyed_wonders: BTreeSet<BuildingId>,
    /// The players.
    pub owners: BTreeMap<PlayerId, Owner>,
    /// Every player's cities.
    pub towns: Vec<Town>,
}

/// A player, as output sees one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Owner {
    /// The government.
    pub government: GovernmentId,
    /// The nation's rule name.
    pub nation: String,
    /// Whether the player is still in the game.
    pub is_alive: bool,
    /// Whether these are barbarians, pirates or animals.
    pub is_barbarian: bool,
    /// An AI's level, such as `Hard`, or `None` for a human.
    pub ai: Option<String>,
    /// The known technologies.
    pub techs: BTreeSet<TechId>,
    /// The relations, such as `War`, that the player has with some other living player.
    pub relations: Vec<String>,
    /// The value of each multiplier, in the ruleset's order. Missing values are 0.
    pub multipliers: Vec<i32>,
}

impl Owner {
    /// A living human who knows nothing and has met nobody.
    pub fn new(government: GovernmentId, nation: &str) -> Self {
        Self {
            government,
            nation: nation.to_owned(),
            is_alive: true,
            is_barbarian: false,
            ai: None,
            techs: BTreeSet::new(),
            relations: Vec::new(),
            multipliers: Vec::new(),
        }
    }
}

/// A city, as output sees one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Town {
    /// Its id.
    pub id: CityId,
    /// Its owner.
    pub owner: PlayerId,
    /// Where it stands.
    pub at: Position,
    /// The number of citizens.
    pub size: u8,
    /// The specialists of each type, in the ruleset's order. Missing counts are 0.
    pub specialists: Vec<u8>,
    /// Its buildings.
    pub buildings: BTreeSet<BuildingId>,
    /// The units that it supports, in the game's order.
    pub units: Vec<UnitTypeId>,
    /// Whether it was happy at the last turn change.
    pub was_happy: bool,
    /// Whether the last turn change cost a citizen to famine.
    pub had_famine: bool,
    /// The consecutive turn changes spent celebrating.
    pub rapture: i32,
    /// The consecutive turn changes spent in disorder.
    pub anarchy: i32,
    /// The value of each counter, in the ruleset's order. Missing values are 0.
    pub counters: Vec<i32>,
    /// The tile that it stands on. This is needed only if `Gov_Center` asks about land.
    pub centre: Option<Tile>,
}

impl Town {
    /// A city with nothing in it.
    pub fn new(id: CityId, owner: PlayerId, at: Position, size: u8) -> Self {
        Self {
            id,
            owner,
            at,
            size,
            specialists: Vec::new(),
            buildings: BTreeSet::new(),
            units: Vec::new(),
            was_happy: false,
            had_famine: false,
            rapture: 0,
            anarchy: 0,
            counters: Vec::new(),
            centre: None,
        }
    }
}

/// One tile of a city's work area.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tile {
    /// Where it is.
    pub at: Position,
    /// Its terrain.
    pub terrain: TerrainId,
    /// Its extras, each once, without dormant resources.
    pub extras: Vec<ExtraId>,
    /// Whether this city works it. A city works its centre whatever this says.
    pub is_worked: bool,
}

impl Tile {
    /// A bare tile that is not worked.
    pub fn new(at: Position, terrain: TerrainId) -> Self {
        Self { at, terrain, extras: Vec::new(), is_worked: false }
    }
}
