//! The walls of rock that Erekir's drills mine (Erekir spec section 7).

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::state::State;
use super::{Driver, Factory, Item, Kind, RuleError, Rules, Tile, Wall, WallOre, World};

/// A tile of rock. It never changes, and nothing can be placed on it.
///
/// ```
/// use sametick_mindustry::{Block, Cliff, Placement, Rules, Settings, Wall, WallOre, World};
///
/// let mut settings = Settings::new(Rules::V8, 8, 2);
/// settings.walls.push(Cliff::new((5, 0), Wall::REGOLITH_WALL).bearing(WallOre::ORE_WALL_BERYLLIUM));
/// let mut world = World::new(settings)?;
/// world.place(Placement::new(Block::PLASMA_BORE, (0, 0)))?;
/// world.advance(160);
/// assert_eq!(world.building((0, 0)).unwrap().meter().made, 1.0);
/// # Ok::<(), sametick_mindustry::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Cliff {
    /// Its column.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// The kind of rock.
    pub wall: Wall,
    /// The ore in it.
    #[serde(default)]
    pub ore: Option<WallOre>,
}

impl Cliff {
    /// Bare rock on a tile.
    pub fn new(at: impl Into<Tile>, wall: Wall) -> Self {
        let Tile { x, y } = at.into();
        Self { x, y, wall, ore: None }
    }

    /// The same rock with an ore in it.
    #[must_use]
    pub fn bearing(self, ore: WallOre) -> Self {
        Self { ore: Some(ore), ..self }
    }

    /// Its tile.
    pub fn at(self) -> Tile {
        Tile::new(self.x, self.y)
    }

    /// What a beam drill gets from it, with the tier that this needs.
    pub fn yields(self) -> Option<(Item, i32)> {
        self.wall.yields().or_else(|| self.ore?.yields())
    }
}

/// A world's walls. Of two on one tile, the later counts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Cliff>", into = "Vec<Cliff>")]
pub(crate) struct Cliffs(HashMap<Tile, Cliff>);

impl From<Vec<Cliff>> for Cliffs {
    fn from(cliffs: Vec<Cliff>) -> Self {
        Self(cliffs.into_iter().map(|cliff| (cliff.at(), cliff)).collect())
    }
}

impl From<Cliffs> for Vec<Cliff> {
    fn from(cliffs: Cliffs) -> Self {
        let mut list: Self = cliffs.0.into_values().collect();
        list.sort_by_key(|cliff| cliff.at());
        list
    }
}

impl Cliffs {
    #[inline]
    pub(crate) fn get(&self, tile: Tile) -> Option<Cliff> {
        self.0.get(&tile).copied()
    }
}

impl State {
    /// Gives a new world its walls.
    pub(super) fn raise_cliffs(&mut self, walls: &[Cliff], rules: Rules) -> Result<(), RuleError> {
        for cliff in walls {
            if rules == Rules::V7 {
                return Err(RuleError::BadWall(cliff.at(), "needs the v8 rules"));
            }
            if !self.is_inside(cliff.at()) {
                return Err(RuleError::BadWall(cliff.at(), "lies outside the map"));
            }
        }
        self.shared.cliffs = walls.to_vec().into();
        Ok(())
    }
}

impl<D: Driver> Factory<'_, D> {
    /// The wall on a tile.
    #[inline]
    pub(crate) fn cliff(&self, tile: Tile) -> Option<Cliff> {
        self.state.shared.cliffs.get(tile)
    }
}

impl World {
    /// Its walls of rock, by rising y and then x.
    pub fn walls(&self) -> Vec<Cliff> {
        self.state.shared.cliffs.clone().into()
    }

    /// The wall on a tile.
    pub(crate) fn wall(&self, tile: Tile) -> Option<Cliff> {
        self.state.shared.cliffs.get(tile)
    }

    /// Raises walls on empty tiles, as if they had been there before the buildings.
    pub(crate) fn add_walls(&mut self, walls: impl Iterator<Item = Cliff>) {
        self.edit(|factory| {
            factory.state.shared.cliffs.0.extend(walls.map(|cliff| (cliff.at(), cliff)));
            factory.all_of(Kind::BeamDrill).into_iter().for_each(|bore| factory.notify(bore));
        });
    }
}
