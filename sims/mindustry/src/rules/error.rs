//! Why a world refuses a setting or an edit.

use super::{Block, Rules, Tile, limits};

/// A refused setting or edit. The world is left as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// A number is impossible, or past the limit that the manual states.
    #[error("`{name}` must be from {allowed}, and is {found}")]
    #[non_exhaustive]
    OutOfRange {
        /// The setting or argument.
        name: &'static str,
        /// Its value.
        found: String,
        /// The values that it may have.
        allowed: String,
    },
    /// The block exists only under other rules.
    #[error("the {1} rules have no `{0}`")]
    NotInRules(Block, Rules),
    /// The block has no such number to replace.
    #[error("`{0}` has no `{1}`")]
    NoSuchStat(Block, &'static str),
    /// Part of the new building would lie outside the map.
    #[error("`{0}` at {1} does not fit inside the map")]
    OutsideMap(Block, Tile),
    /// A tile of the new building is taken by this block.
    #[error("the tile {1} is taken by `{0}`")]
    Taken(Block, Tile),
    /// The world holds as many buildings as it may.
    #[error("a world holds at most {} buildings", limits::BUILDINGS)]
    Full,
    /// The tile is empty.
    #[error("no building stands at {0}")]
    NoBuilding(Tile),
    /// The edit does not apply to this block; the text names the blocks that it applies to.
    #[error("this needs {2}, and the building at {1} is `{0}`")]
    WrongBlock(Block, Tile, &'static str),
    /// The configuration does not suit this block; the text says what would.
    #[error("`{0}` is configured with {1}")]
    WrongConfig(Block, &'static str),
    /// The new neighbour order of the building here is no permutation of the old.
    #[error("the order must name each neighbour of the building at {0} once")]
    NotAPermutation(Tile),
    /// A belt record cannot be read, for this cause.
    #[error("the belt record {0}")]
    BadRecord(String),
    /// This exists only in a world with logic, which needs the v8 rules.
    #[error("{0} needs `logic` in the setup, and the v8 rules")]
    NeedsLogic(&'static str),
    /// Numbers are not all finite, or do not all fit the memory here, which has this capacity.
    #[error("the memory at {0} holds {1} finite numbers")]
    DoesNotFit(Tile, u16),
    /// A saved world breaks a rule that every world keeps.
    #[error("the saved world is damaged: {0}")]
    Damaged(&'static str),
    /// This block or operation exists only in a world with power networks.
    #[error("`{0}` needs a world whose `power` is `networks`")]
    NeedsNetworks(&'static str),
    /// Power networks exist only under the v8 rules.
    #[error("power networks need the v8 rules")]
    NetworksNeedV8,
    /// Satisfaction cannot be set in a world with power networks.
    #[error("satisfaction comes from the networks here; `supply` adds power from outside")]
    PowerIsNotGiven,
    /// The core here cannot be removed.
    #[error("the core at {0} cannot be removed")]
    Permanent(Tile),
    /// The world holds as many payload conveyors and routers as it may.
    #[error("a world holds at most {} payload conveyors and routers", limits::NESTING)]
    TooManyPayloadConveyors,
    /// A wall of the settings cannot be; the text says why.
    #[error("the wall at {0} {1}")]
    BadWall(Tile, &'static str),
    /// A tile of the new building is a wall of rock.
    #[error("`{0}` cannot stand on the wall at {1}")]
    OnWall(Block, Tile),
}
