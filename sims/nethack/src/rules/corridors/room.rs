//! Rooms, and which of their walls face each other (spec 5.1, 5.3).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Point, RuleError};

/// The inclusive bounds of a room's floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(into = "[i32; 4]", try_from = "[i32; 4]")]
pub struct Room {
    left: i8,
    top: i8,
    right: i8,
    bottom: i8,
}

/// One side of a room, without the corners.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub(super) north_west: Point,
    pub(super) width: i8,
    pub(super) height: i8,
}

impl Room {
    /// A room whose floor lies within x 1 to 78 and y 1 to 19.
    pub fn new(left: i32, top: i32, right: i32, bottom: i32) -> Result<Self, RuleError> {
        let bounds = [left, top, right, bottom];
        if left > right || top > bottom {
            return Err(RuleError::RoomInsideOut(bounds));
        }
        if left < 1 || right > 78 || top < 1 || bottom > 19 {
            return Err(RuleError::RoomOffMap(bounds));
        }
        let [left, top, right, bottom] = bounds.map(|bound| bound as i8);
        Ok(Self { left, top, right, bottom })
    }

    /// Sorts rooms by their left edge, as the game does before it digs. Rooms with the same left
    /// edge keep their order; which of them the game puts first is not established.
    pub fn sort(rooms: &mut [Self]) {
        rooms.sort_by_key(|room| room.left);
    }

    /// Its left, top, right and bottom.
    pub fn bounds(self) -> [i32; 4] {
        [self.left, self.top, self.right, self.bottom].map(i32::from)
    }

    /// Whether the point is within its floor.
    pub fn contains(self, at: Point) -> bool {
        (self.left..=self.right).contains(&at.x) && (self.top..=self.bottom).contains(&at.y)
    }

    /// The direction in which a corridor to `other` leaves.
    pub(super) fn outward_to(self, other: Self) -> (i8, i8) {
        if other.left > self.right {
            (1, 0)
        } else if other.bottom < self.top {
            (0, -1)
        } else if other.right < self.left {
            (-1, 0)
        } else {
            (0, 1)
        }
    }

    pub(super) fn wall(self, outward: (i8, i8)) -> Wall {
        let across = |sign: i8, low: i8, high: i8| match sign {
            0 => (low, high - low + 1),
            1.. => (high + 1, 1),
            _ => (low - 1, 1),
        };
        let (x, width) = across(outward.0, self.left, self.right);
        let (y, height) = across(outward.1, self.top, self.bottom);
        Wall { north_west: Point { x, y }, width, height }
    }
}

impl Wall {
    /// From west to east, or from north to south.
    pub(super) fn cells(self) -> impl Iterator<Item = Point> {
        (0..self.width.max(self.height))
            .map(move |i| self.north_west.step(if self.width > 1 { (i, 0) } else { (0, i) }))
    }
}

impl From<Room> for [i32; 4] {
    fn from(room: Room) -> Self {
        room.bounds()
    }
}

impl TryFrom<[i32; 4]> for Room {
    type Error = RuleError;

    fn try_from([left, top, right, bottom]: [i32; 4]) -> Result<Self, RuleError> {
        Self::new(left, top, right, bottom)
    }
}
