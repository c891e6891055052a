//! Why a plan is refused.

use super::{Limited, Plan, Rock};
use crate::{Block, Ground, OverBudget, RuleError, Tile};

/// Why a schematic cannot be set up as a [`Plan`] asks.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The plan has no ticks.
    #[error("a run needs at least 1 tick")]
    NoTicks,
    /// The plan's frame rate is outside [`Plan::FPS`].
    #[error("the frame rate must be from {} to {}, and is {:?}", Plan::FPS.start(), Plan::FPS.end(), .0)]
    FrameRate(f64),
    /// A building of the schematic overlaps another, or lies far outside its stated size.
    #[error("the schematic's `{0}` at {1} cannot be built: {2}")]
    Building(Block, Tile, RuleError),
    /// The plan names the first tile, and the world ends at the second.
    #[error("the tile {0} is outside the world, which spans (0, 0) to {1}")]
    Outside(Tile, Tile),
    /// The plan wants a tile for itself on which this block stands.
    #[error("the tile {1} is taken by `{0}`; choose an empty tile beside it")]
    Taken(Block, Tile),
    /// The plan has two wishes for this tile.
    #[error("the tile {0} is given twice")]
    GivenTwice(Tile),
    /// The plan gives a ground for a tile without a building that depends on one.
    #[error("no drill, pump, extractor, thermal generator, crucible or cultivator stands at {0}")]
    NoMiner(Tile),
    /// The plan gives a ground that yields nothing to this block.
    #[error("`{0}` at {1} cannot use `{2}`")]
    WrongGround(Block, Tile, Ground),
    /// The plan gives a number of ground tiles outside 1 to this.
    #[error("`{0}` at {1} can have from 1 to {2} tiles of ground")]
    GroundTiles(Block, Tile, u8),
    /// The work is past the budget.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
    /// The plan gives a stock for a tile without a building that takes one.
    #[error("no mass driver, core, container or vault stands at {0}, to be stocked")]
    NoStore(Tile),
    /// The plan gives a stock outside 1 to this.
    #[error("`{0}` at {1} can be stocked with 1 to {2} of an item")]
    StockAmount(Block, Tile, i32),
    /// The plan makes an outlet of a mass driver that is too far from the world's north-west corner.
    #[error(
        "the mass driver at {0} is out of range of the driver that would catch for it; put an outlet beside the line that feeds it"
    )]
    NoCatcher(Tile),
    /// The plan gives a supply that this tile cannot have.
    #[error("the supply at {0} is refused: {1}")]
    Supply(Tile, RuleError),
    /// The plan asks this of the v7 rules.
    #[error("{0} needs the v8 rules")]
    NeedsV8(&'static str),
    /// The plan gives walls for a tile without a bore or crusher.
    #[error("no plasma bore or cliff crusher stands at {0}")]
    NoWallMiner(Tile),
    /// The plan gives a wall that yields nothing to this block.
    #[error("`{0}` at {1} gets nothing from `{2}`")]
    WrongWall(Block, Tile, Rock),
    /// The plan gives a number of lanes outside 1 to this.
    #[error("`{0}` at {1} has from 1 to {2} lanes")]
    WallLanes(Block, Tile, u8),
    /// The plan gives heat at a tile that names no one building that needs or conducts it.
    #[error("nothing that needs or conducts heat stands at {0}")]
    NoHeatUser(Tile),
    /// The plan gives this building an amount of heat that cannot be.
    #[error("`{0}` at {1} cannot be given this heat: {2}")]
    Heat(Block, Tile, RuleError),
    /// The plan drains a tile without storage of its own.
    #[error("no container or vault stands at {0}, to be drained; one beside a core needs no drain")]
    NoStorage(Tile),
    /// The plan limits a source that does not exist.
    #[error("there is no source {0} to limit; a stock cannot be limited")]
    NoSource(Limited),
    /// The plan limits a source to a rate that cannot be.
    #[error("a limit must be from 0 to a million a second, and is {0:?}")]
    Rate(f64),
    /// The plan gives an ore for all drills, and none can mine it.
    #[error("the schematic has no drill that can mine `{0}`")]
    NoDrill(Ground),
}
