//! What the caller asks for.

use std::ops::RangeInclusive;

use super::{AnalysisError, Phase, Programmed, Thing};
use crate::{Engine, Ground, Tile};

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
    /// Whether processors run. Otherwise they are left out, with all other logic blocks.
    pub processors: bool,
    /// The seed of the programs' `rand`.
    pub logic_seed: i64,
    /// What programs do to sorters and unloaders, for the rule to allow for.
    pub programmed: Vec<(Tile, Programmed)>,
    /// The length of the trial runs that find more of those. With 0 there are none.
    pub trial_ticks: u64,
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
            processors: true,
            logic_seed: 1,
            programmed: Vec::new(),
            trial_ticks: 3_600,
            engine: Engine::default(),
        }
    }
}
