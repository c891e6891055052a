//! Everything that the rules look up, and the values that callers assume (sections 4 and 12).

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Cell, EnemyTable, Map, Missing, Point, RuleError, SKILLS};

/// The game's data. A part may be left out until a rule needs it, which is the stop
/// `missing_table`. [`files`](crate::files) reads the parts from a copy of the game.
///
/// Where the original would index a table with −1, it reads whatever lies before it (grade U).
/// An entry under the key −1 stands for those bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tables {
    /// `DARKLAND.ENM`.
    pub enemies: Option<EnemyTable>,
    /// The maps, by the number after `icity.`.
    pub maps: BTreeMap<u16, Map>,
    /// The weapons, by type.
    pub weapons: BTreeMap<i8, Weapon>,
    /// Armour values, by type.
    pub armour: BTreeMap<i8, i8>,
    /// Weights, by item code.
    pub weights: BTreeMap<i8, u8>,
    /// Half widths and half depths, by sprite code.
    pub sprites: BTreeMap<String, [i8; 2]>,
    /// Furniture shapes, by number.
    pub shapes: [Shape; 16],
}

impl Tables {
    pub(crate) fn enemies(&self) -> Result<&EnemyTable, Missing> {
        self.enemies.as_ref().ok_or(Missing::Enemies)
    }

    pub(crate) fn weapon(&self, weapon_type: i8) -> Result<&Weapon, Missing> {
        self.weapons.get(&weapon_type).ok_or(Missing::Weapon(weapon_type))
    }

    pub(crate) fn armour_value(&self, armour_type: i8) -> Result<i8, Missing> {
        let armour_type = armour_type.max(0);
        self.armour.get(&armour_type).copied().ok_or(Missing::Armour(armour_type))
    }

    pub(crate) fn weight(&self, code: i8) -> Result<u8, Missing> {
        self.weights.get(&code).copied().ok_or(Missing::Weight(code))
    }

    /// The offsets from the cell's corner, and the full size, of a cell's furniture.
    pub fn furniture_of(&self, cell: Cell) -> Option<([i32; 2], [i32; 2])> {
        let shape = &self.shapes[usize::from(cell.furniture())];
        let offsets = [shape.x_offsets[cell.orientation()], shape.y_offsets[cell.orientation()]];
        let size = [shape.width, shape.height];
        (cell.furniture() != 0).then(|| (offsets.map(i32::from), size.map(i32::from)))
    }
}

/// One row of the weapon table. Grade R.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// The index of the skill that it uses; 2 is flails.
    pub category: i8,
    /// Lower is faster.
    pub speed: u8,
    /// Hands × 16 + penetration.
    pub grip: u8,
    /// The level of its wounds.
    pub damage: i8,
    /// The skill that it needs.
    pub min_skill: i8,
    /// The strength that it needs.
    pub min_str: i8,
    /// The strength above which it does more.
    pub full_str: i8,
}

impl Weapon {
    pub(crate) const FLAILS: i8 = 2;
    /// The row that a fighter with no hand weapon readies.
    pub(crate) const UNARMED: i8 = 9;

    pub(crate) fn skill(&self) -> Result<usize, RuleError> {
        (usize::try_from(self.category).ok().filter(|&skill| skill < SKILLS))
            .ok_or(RuleError::bad_table("a weapon's category", self.category, "0 to 18"))
    }
}

type ShapeRow = (i16, i16, [i16; 4], [i16; 4]);

/// The size of a piece of furniture, and its place in the cell for each orientation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "ShapeRow", into = "ShapeRow")]
pub struct Shape {
    /// Its full width.
    pub width: i16,
    /// Its full depth.
    pub height: i16,
    /// Eastward from the cell's corner.
    pub x_offsets: [i16; 4],
    /// Southward from the cell's corner.
    pub y_offsets: [i16; 4],
}

impl From<ShapeRow> for Shape {
    fn from((width, height, x_offsets, y_offsets): ShapeRow) -> Self {
        Self { width, height, x_offsets, y_offsets }
    }
}

impl From<Shape> for ShapeRow {
    fn from(shape: Shape) -> Self {
        (shape.width, shape.height, shape.x_offsets, shape.y_offsets)
    }
}

/// The caller's values for what is unknown in the original (grade U). A rule that reaches one
/// that is `None` stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Assumptions {
    /// The two uninitialised words with which a sight test starts. (0, 0) fits the published
    /// emulator results.
    pub clip_point: Option<Point>,
    /// The furniture that family 9 takes to have seen last, before it has seen any. All that
    /// matters is whether it is 2.
    pub last_furniture: Option<i16>,
    /// Whether furniture that was cleared to fit the party stays cleared.
    pub keep_relaxation: Option<bool>,
}
