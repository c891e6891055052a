//! What the caller asks for.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{AnalysisError, Phase, Programmed, Reason, Rock, Thing};
use crate::{Engine, Ground, Item, Placement, Tile};

/// How long every consumer has an outside supply of power.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Powering {
    /// For the whole run.
    #[default]
    Outside,
    /// Until the run has settled. Then the schematic lives on its own power.
    Own,
    /// Never: the schematic has to start by itself.
    Cold,
}

/// The sources to which a [limit](Plan::limits) applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limited {
    /// The one on this tile.
    At(Tile),
    /// Each that supplies this.
    All(Thing),
}

impl fmt::Display for Limited {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(tile) => write!(f, "at {tile}"),
            Self::All(thing) => write!(f, "of {thing}"),
        }
    }
}

/// What a search has added to a plan. The rule then adds no source, stock or outlet of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Found {
    /// Why what it put on each tile is there.
    pub reasons: BTreeMap<Tile, Reason>,
    /// Its guesses at drills' grounds, where it does not leave them to the rule.
    pub ores: Vec<(Tile, Ground)>,
    /// What to build beside the schematic.
    pub fittings: Vec<Placement>,
}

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
    /// Voids to place. Without a phase, it is for liquids if they alone reach the tile. A mass
    /// driver on the tile gets a [`Catcher`](super::Catcher) instead.
    pub outlets: Vec<(Tile, Option<Phase>)>,
    /// The ground under a building that depends on it, and on how many tiles; by default all.
    pub grounds: Vec<(Tile, Ground, Option<u8>)>,
    /// The walls before a bore or crusher, and in how many lanes; by default all.
    pub walls: Vec<(Tile, Rock, Option<u8>)>,
    /// Heat from outside for a building that needs or conducts it; by default, enough.
    pub heat: Vec<(Tile, Option<f32>)>,
    /// Buildings that get enough heat for the first 30 seconds, or quarter of a shorter run.
    pub start_up_heat: Vec<Tile>,
    /// Whether every other building that needs heat gets that from outside.
    pub heats_all: bool,
    /// Whether those that no heater or conductor faces get enough from outside, and those that feed
    /// their own heaters get start-up heat.
    pub heats_open_ends: bool,
    /// Tiles on which the rule must put nothing.
    pub keep_empty: Vec<Tile>,
    /// Whether the rule adds no source, stock, outlet or heat. It still chooses grounds and walls.
    pub only_given: bool,
    /// Whether processors run. Otherwise they are left out, with all other logic blocks.
    pub processors: bool,
    /// The seed of the programs' `rand`.
    pub logic_seed: i64,
    /// What programs do to sorters and unloaders, for the rule to allow for.
    pub programmed: Vec<(Tile, Programmed)>,
    /// The length of the trial runs that find more of those. With 0 there are none.
    pub trial_ticks: u64,
    /// Items that never run out in a mass driver, core or storage, and how many it is kept at. By
    /// default that is 20 in a driver and 1,000 in a core, and other storage is kept full.
    pub stocks: Vec<(Tile, Item, Option<i32>)>,
    /// How long every consumer has an outside supply.
    pub power: Powering,
    /// Wired buildings that instead have this outside supply for the whole run, in power a second.
    pub supplies: Vec<(Tile, f64)>,
    /// The ticks for which added sources and stocks of thorium wait. By default that is 20 seconds
    /// if there is a thorium reactor, so that its coolant comes first.
    pub thorium_delay: Option<u64>,
    /// Which engine ticks the world. No result depends on it.
    pub engine: Engine,
    /// Containers and vaults from which an item is taken away, and counted as delivered.
    pub drains: Vec<(Tile, Item)>,
    /// The most that sources give in a second.
    pub limits: Vec<(Limited, f64)>,
    /// The ground under every drill that can mine it and has none in [`grounds`](Self::grounds).
    pub ore: Option<(Ground, Option<u8>)>,
    /// Whether every drill and projector has its boost, with no line to bring it.
    pub boosted: bool,
    /// The allowance of a [search](super::Rig::searched), in trial runs of a minute. One of more
    /// than 80 buildings, or of three minutes, counts as several.
    pub trials: u64,
    pub(crate) found: Option<Found>,
}

impl Plan {
    /// The frame rates that may be asked for.
    pub const FPS: RangeInclusive<f64> = 1.0..=1000.0;

    pub(super) fn leaves_nothing_open(&self) -> bool {
        self.only_given || self.found.is_some()
    }

    /// Why the plan has a source, stock, outlet or drain on this tile.
    pub(super) fn reason_at(&self, tile: Tile) -> Reason {
        self.found
            .as_ref()
            .and_then(|found| found.reasons.get(&tile))
            .copied()
            .unwrap_or(Reason::Given)
    }

    pub(crate) fn fittings(&self) -> &[Placement] {
        self.found.as_ref().map_or(&[], |found| &found.fittings)
    }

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
            walls: Vec::new(),
            heat: Vec::new(),
            start_up_heat: Vec::new(),
            heats_all: false,
            heats_open_ends: true,
            keep_empty: Vec::new(),
            only_given: false,
            processors: true,
            logic_seed: 1,
            programmed: Vec::new(),
            trial_ticks: 3_600,
            stocks: Vec::new(),
            power: Powering::Outside,
            supplies: Vec::new(),
            thorium_delay: None,
            engine: Engine::default(),
            drains: Vec::new(),
            limits: Vec::new(),
            ore: None,
            boosted: false,
            trials: 360,
            found: None,
        }
    }
}
