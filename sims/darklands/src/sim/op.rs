//! A step's `in`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::rules::combat::BattlePatch;
use crate::rules::fighter::FighterPatch;
use crate::{Cell, Hit, Location, Shape, Slot};

/// One operation. Section 12 of the spec and `sametick schema` list them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct CombatOp(pub(super) Operation);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
pub(super) enum Operation {
    /// Sets state, as the rest of the game would.
    Set(Box<Set>),
    /// Seeds the generator with a word.
    Seed { value: Word },
    /// Makes one draw.
    Draw { kind: DrawKind, n: Option<Word> },
    /// Settles a request's selector and seed.
    Normalise { words: [i16; 11] },
    /// Normalises a request, then generates and settles its levels.
    Enter { words: [i16; 11] },
    /// The level pass, placement and the first scan.
    Begin {},
    /// Places the party on the working surface.
    PlaceParty { x: i16, y: i16, facing: i16 },
    /// Spawns the groups that the party finds.
    Scan {},
    /// Asks whether a fighter fits at a position.
    Probe {
        slot: Slot,
        x: i16,
        y: i16,
        #[serde(default)]
        strict: bool,
        #[serde(default = "yes")]
        people: bool,
        #[serde(default = "yes")]
        scenery: bool,
        search: Option<i8>,
    },
    /// Tests the line `[x0, y0, x1, y1]`.
    Sight { line: [i16; 4] },
    /// The game's estimate of a length.
    Distance { dx: i16, dy: i16 },
    /// Readies the hand or missile weapon.
    Ready {
        slot: Slot,
        #[serde(default)]
        missile: bool,
    },
    /// Works out a fighter's rate, if it is 255.
    Rate { slot: Slot },
    /// Applies a fighter's pending damage.
    Apply { slot: Slot },
    /// Rolls to hit.
    ToHit(Strike),
    /// The rate, the delay, the roll to hit and any damage.
    Swing(Strike),
    /// Rolls the damage of a hit.
    Damage { attacker: Slot, target: Slot, hit: Hit, location: Location },
    /// Rolls a wound of a given level.
    Wound { target: Slot, level: i16, penetration: i16, armour: i16 },
    /// Rounds of swings, by sametick's convention.
    Brawl { rounds: u16 },
    /// Gives a skill its chance to grow.
    Improve { slot: Slot, skill: u8, success: bool },
    /// The exit test.
    EndTest {},
    /// Leaves the battlefield.
    Leave {},
    /// The caller's report.
    Report {},
}

fn yes() -> bool {
    true
}

impl Operation {
    /// Two draws make a candidate, which costs a probe and a short line of sight.
    pub(super) const WORK_PER_DRAW: u64 = 20;
    /// A stop takes its draws back, so it pays for a long search instead.
    pub(super) const WORK_OF_A_STOP: u64 = 200_000;

    /// The price of the operation, apart from its retry loops. Those are bounded, and are paid for
    /// by the draw once their length is known.
    pub(super) fn work(&self) -> u64 {
        match self {
            Self::Set(set) => 2_000 + set.cells.len() as u64,
            Self::Sight { .. } => 2_000,
            Self::Enter { .. } | Self::Begin {} | Self::Scan {} => 20_000,
            Self::Brawl { rounds } => 100 * u64::from(*rounds),
            _ => 100,
        }
    }
}

/// The parts are applied in this order.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(!default)]
pub(super) struct Set {
    /// Returns all fighters to their defaults.
    pub(super) reset: bool,
    /// The generator's state.
    pub(super) rng: Option<u32>,
    pub(super) battle: Option<BattlePatch>,
    /// Fields, by slot.
    pub(super) fighters: BTreeMap<String, FighterPatch>,
    /// A value for every working cell.
    pub(super) fill: Option<Cell>,
    /// Working cells, as `[column, row, value]`.
    pub(super) cells: Vec<(u8, u8, Cell)>,
    pub(super) shapes: Option<[Shape; 16]>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Strike {
    pub(super) attacker: Slot,
    pub(super) target: Slot,
    /// The slots, 0 to 13, that are next to the target of a missile.
    #[serde(default)]
    pub(super) adjacent: Vec<u8>,
    /// Whether a missile passes through a cloud.
    #[serde(default)]
    pub(super) cloud: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum DrawKind {
    Raw,
    Below,
    Roll,
    Scaled,
    Die,
}

/// Sixteen bits, written as signed or as unsigned.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "i32")]
pub(super) struct Word(pub(super) u16);

impl TryFrom<i32> for Word {
    type Error = String;

    fn try_from(number: i32) -> Result<Self, String> {
        match number {
            -32768..=65535 => Ok(Self(number as u16)),
            _ => Err(format!("a word is -32768 to 65535, not {number}")),
        }
    }
}
