//! What the caller asks for, and why it may be refused.

use std::ops::RangeInclusive;

use super::{Phase, Thing};
use crate::{Block, Engine, Ground, OverBudget, RuleError, Tile};

/// How to connect and run a schematic. Tiles are the world's, where the schematic's south-west
/// corner is [`Rig::CORNER`](super::Rig::CORNER).
///
/// What is given here comes first, and the open-ends rule then connects whatever is still open.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// The number of frames to run, at least 1. The default of 18,000 is five minutes at 60.
    pub ticks: u64,
    /// Frames a second, within [`FPS`](Self::FPS).
    pub fps: f64,
    /// Sources to place. One on a source of the schematic sets that source instead.
    pub sources: Vec<(Tile, Thing)>,
    /// Voids to place. Without a phase, it is for liquids if they alone reach the tile.
    pub outlets: Vec<(Tile, Option<Phase>)>,
    /// The ground under a drill, pump or extractor, and on how many tiles; by default all.
    pub grounds: Vec<(Tile, Ground, Option<u8>)>,
    /// Tiles on which the rule must put nothing.
    pub keep_empty: Vec<Tile>,
    /// Whether the rule adds no source and no void. It still chooses grounds.
    pub only_given: bool,
    /// Which engine ticks the world. No result depends on it.
    pub engine: Engine,
}

impl Plan {
    /// The frame rates that may be asked for.
    pub const FPS: RangeInclusive<f64> = 1.0..=1000.0;

    pub(super) fn check(&self) -> Result<(), AnalysisError> {
        if self.ticks == 0 {
            return Err(AnalysisError::NoTicks);
        }
        if Self::FPS.contains(&self.fps) { Ok(()) } else { Err(AnalysisError::FrameRate(self.fps)) }
    }
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            ticks: 18_000,
            fps: 60.0,
            sources: Vec::new(),
            outlets: Vec::new(),
            grounds: Vec::new(),
            keep_empty: Vec::new(),
            only_given: false,
            engine: Engine::default(),
        }
    }
}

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
    /// The plan gives a ground for a tile without a drill, pump or extractor.
    #[error("no drill, pump or extractor stands at {0}")]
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
}
