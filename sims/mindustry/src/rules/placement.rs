//! What is needed to place a building.

use super::{Block, Config, Direction, Tile};

/// A building to be placed.
///
/// ```
/// use sametick_mindustry::{Block, Direction, Item, Placement};
/// let belt = Placement::new(Block::CONVEYOR, (3, 4)).facing(Direction::North);
/// let source = Placement::new(Block::ITEM_SOURCE, (3, 3)).configured(Item::COAL);
/// assert_eq!(source.at.step(belt.rot), belt.at);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// What to build.
    pub block: Block,
    /// Its origin tile.
    pub at: Tile,
    /// Its rotation, which also starts the cursor of a router, sorter or gate.
    pub rot: Direction,
    /// Its configuration.
    pub config: Config,
    /// Its power satisfaction, from 0 to 1.
    pub power: f32,
}

impl Placement {
    /// An unconfigured building that faces east and has full power.
    pub fn new(block: Block, at: impl Into<Tile>) -> Self {
        Self { block, at: at.into(), rot: Direction::East, config: Config::None, power: 1.0 }
    }

    /// Sets the rotation.
    #[must_use]
    pub fn facing(self, rot: Direction) -> Self {
        Self { rot, ..self }
    }

    /// Sets the configuration.
    #[must_use]
    pub fn configured(self, config: impl Into<Config>) -> Self {
        Self { config: config.into(), ..self }
    }

    /// Sets the power satisfaction.
    #[must_use]
    pub fn powered(self, power: f32) -> Self {
        Self { power, ..self }
    }
}
