//! A level's rooms, map and contents (spec 5.1).

use serde::{Deserialize, Serialize};

use crate::{Door, Map, Point, Room, RuleError};

/// A level before, during or after its [`CorridorStage`](crate::CorridorStage).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level {
    pub(super) rooms: Vec<Room>,
    pub(super) difficulty: i32,
    pub(super) allows_mimics: bool,
    pub(super) map: Map,
    pub(super) labels: Vec<u8>,
    pub(super) door_count: u8,
    pub(super) doors: Vec<Door>,
    pub(super) boulders: Vec<Point>,
    pub(super) mimics: Vec<Point>,
}

impl Level {
    /// The most rooms that a level has.
    pub const MAX_ROOMS: usize = 40;
    /// The door count at which a level is full.
    pub const MAX_DOORS: u8 = 120;

    /// Solid rock with these rooms, numbered in the order given; the game sorts them by their
    /// left edge. `difficulty` is normally the depth.
    pub fn new(rooms: &[Room], difficulty: i32) -> Result<Self, RuleError> {
        if rooms.len() > Self::MAX_ROOMS {
            return Err(RuleError::TooManyRooms(rooms.len()));
        }
        Ok(Self::painted(rooms, difficulty))
    }

    pub(super) fn painted(rooms: &[Room], difficulty: i32) -> Self {
        Self {
            rooms: rooms.to_vec(),
            difficulty,
            allows_mimics: true,
            map: Map::painted(rooms),
            labels: (0..rooms.len() as u8).collect(),
            door_count: 0,
            doors: Vec::new(),
            boulders: Vec::new(),
            mimics: Vec::new(),
        }
    }

    /// The same level on a given map, as a special level has. Its doors do not add to the count.
    #[must_use]
    pub fn with_terrain(self, map: Map) -> Self {
        Self { map, ..self }
    }

    /// The same level with mimics allowed or not. The game allows them until all three species
    /// are extinct or genocided.
    #[must_use]
    pub fn with_mimics(self, allows_mimics: bool) -> Self {
        Self { allows_mimics, ..self }
    }

    /// The same level with its door count at `doors_used`.
    pub fn with_doors_used(self, doors_used: u8) -> Result<Self, RuleError> {
        if doors_used > Self::MAX_DOORS {
            return Err(RuleError::TooManyDoors(doors_used));
        }
        Ok(Self { door_count: doors_used, ..self })
    }

    /// The rooms, by number.
    pub fn rooms(&self) -> &[Room] {
        &self.rooms
    }

    /// The difficulty, which decides whether doors can be trapped or be mimics.
    pub fn difficulty(&self) -> i32 {
        self.difficulty
    }

    /// The cells.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Each room's label. Labels merge only in pairs, so they do not tell what is connected.
    pub fn labels(&self) -> &[u8] {
        &self.labels
    }

    /// The doors used beforehand plus those made since.
    pub fn door_count(&self) -> u8 {
        self.door_count
    }

    /// The doors made so far, oldest first. A cell can have been made a door more than once.
    pub fn doors(&self) -> &[Door] {
        &self.doors
    }

    /// One room's door list, newest first.
    pub fn doors_of(&self, room: usize) -> impl Iterator<Item = &Door> {
        self.doors.iter().rev().filter(move |door| door.room == room)
    }

    /// The boulders, oldest first.
    pub fn boulders(&self) -> &[Point] {
        &self.boulders
    }

    /// The doorways in which the game creates a mimic, oldest first.
    pub fn mimics(&self) -> &[Point] {
        &self.mimics
    }

    pub(super) fn is_full(&self) -> bool {
        self.door_count >= Self::MAX_DOORS
    }

    /// Whether a deserialised level is safe to work on.
    pub(super) fn is_sound(&self) -> bool {
        let doors = self.doors.iter().map(|door| &door.at);
        self.rooms.len() <= Self::MAX_ROOMS
            && self.labels.len() == self.rooms.len()
            && self.door_count <= Self::MAX_DOORS
            && self.doors.len() <= self.door_count.into()
            && self.boulders.len() + self.mimics.len() <= Map::WIDTH * Map::HEIGHT
            && doors.chain(&self.boulders).chain(&self.mimics).all(|at| at.is_playable())
    }
}
