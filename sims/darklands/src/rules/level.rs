//! Maps, and the enemies that wait on them (sections 4 to 6).

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::record::numbered;
use crate::{Cell, Grid, Point, SKILLS, Square};

/// The contents of a level image: an `icity.*` member, or a `level<i>.flr`. Grade R+.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    /// Walls and furniture.
    pub cells: Grid<Cell>,
    /// The floor: a tile in the high nibble, and a decoration in the low.
    pub floors: Grid<u8>,
    /// Where the party starts.
    pub start: Start,
    /// Its objects, of which the rules read only markers.
    pub objects: Vec<Object>,
    /// The squares of each room. A room is hidden until it is opened.
    pub rooms: Vec<Vec<Square>>,
    /// The areas that family 7 gives floor byte 64.
    pub rectangles: Vec<Rectangle>,
    /// The image that it was read from, if any, for the bytes whose meaning is not known.
    pub(crate) source: Option<Arc<[u8]>>,
}

impl Default for Map {
    /// A map that is all void.
    fn default() -> Self {
        Self {
            cells: Grid::filled(Cell::VOID),
            floors: Grid::filled(0),
            start: Start { at: Point::new(-1, -1), facing: 0, room: -1 },
            objects: Vec::new(),
            rooms: Vec::new(),
            rectangles: Vec::new(),
            source: None,
        }
    }
}

/// Where the party starts on a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Start {
    /// The anchor of its formation.
    pub at: Point,
    /// 0 is north, and so on clockwise to 7.
    pub facing: u8,
    /// The room that is open from the start, or −1.
    pub room: i8,
}

/// An object of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Object {
    /// Its north-west corner.
    pub at: Point,
    /// Its width and height.
    pub size: [u8; 2],
    /// Its type; see [`MARKER`](Self::MARKER).
    pub object_type: i16,
    /// For a marker, what it marks.
    pub id: i16,
    /// Its room. The rules use the low byte.
    pub room: i16,
}

impl Object {
    /// The type of a marker: a place for the party or for a group of enemies.
    pub const MARKER: i16 = 101;

    /// The marker `id` on `square`, in `room` (−1 for none).
    pub fn marker(id: i16, square: Square, room: i8) -> Self {
        let at = square.corner();
        let object_type = Self::MARKER;
        Self { at, size: [32, 16], object_type, id, room: room.into() }
    }
}

/// An area of a map, in position units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rectangle {
    /// Its north-west corner.
    pub at: Point,
    /// Its width and height.
    pub size: [i16; 2],
}

/// One generated level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Level {
    /// What `level<i>.flr` holds.
    pub map: Map,
    /// The kinds of enemy on it.
    pub kinds: Vec<Kind>,
    /// The groups that have not been found yet: what `level<i>.atv` holds.
    pub groups: Vec<Group>,
}

/// Enemies that wait at one spot until the party finds them. Grade R+.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// Where they wait.
    pub spot: Point,
    /// How far from there they may appear.
    pub spread: i16,
    /// The spot's room, or −1.
    pub room: i8,
    /// Each entry's index into the level's kinds, or −1.
    pub kinds: [i8; 3],
    /// Each entry's head count.
    pub counts: [i8; 3],
    /// The three parts of the money that they carry.
    pub money: [i16; 3],
    /// The byte after the room, which generation leaves 0.
    pub(crate) reserved: u8,
    /// The ten bytes on reinforcements, which are not modelled.
    pub(crate) reinforcements: [u8; 10],
}

impl Group {
    /// A group with no entries, room, money or reinforcements.
    pub fn new(spot: Point, spread: i16) -> Self {
        Self {
            spot,
            spread,
            room: -1,
            kinds: [-1; 3],
            counts: [0; 3],
            money: [0; 3],
            reserved: 0,
            reinforcements: [0xFF, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0],
        }
    }

    /// The kind of each of its heads, in order, leaving out entries that name none of `kinds`.
    pub fn heads<'a>(&self, kinds: &'a [Kind]) -> impl Iterator<Item = &'a Kind> + use<'a> {
        self.kinds.into_iter().zip(self.counts).flat_map(move |(index, count)| {
            (0..count).filter_map(move |_| kinds.get(usize::try_from(index).ok()?))
        })
    }
}

numbered! {
    /// How an enemy fights.
    Role, "a role is 0, 1 or 2" {
        /// With its hand weapon.
        Melee = 0,
        /// With its missile weapon.
        Shooter = 1,
        /// With spells.
        Caster = 2,
    }
}

/// A template with its equipment chosen. Every enemy of a kind is the same. Grade R+.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Kind {
    /// Its index in [`EnemyTable::templates`](crate::EnemyTable::templates).
    pub template: u8,
    /// How it fights.
    pub role: Role,
    /// Its clan × 256 + its weapon: what picks its sprite.
    pub identity: u16,
    /// The shape of the area in which it appears.
    #[serde(rename = "box")]
    pub spawn_box: i8,
    /// Whether it is the master of a lasting battlefield.
    pub lord: bool,
    /// Its palettes, or −1.
    pub palettes: [i8; 3],
    /// The number of things that it carries.
    pub items: u8,
    /// Their weight.
    pub load: i8,
    /// Endurance.
    pub end: i8,
    /// Strength.
    pub str: i8,
    /// Agility.
    pub agl: i8,
    /// Its skills.
    pub skills: [i8; SKILLS],
    /// The type of its hand weapon.
    pub hand_weapon: i8,
    /// That weapon's quality.
    pub hand_quality: i8,
    /// The type of its missile weapon, or −1.
    pub missile_weapon: i8,
    /// That weapon's quality.
    pub missile_quality: i8,
    /// The types of armour on its vitals and limbs.
    pub armour_type: [i8; 2],
    /// Their qualities.
    pub armour_quality: [i8; 2],
    /// The type of its shield.
    pub shield_type: i8,
    /// The shield's quality.
    pub shield_quality: i8,
    /// As a fighter's.
    pub weapon_bonus: u8,
    /// As a fighter's.
    pub protection: u8,
}
