//! Where a door goes and what kind it is (spec 5.3, 5.4).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::room::Wall;
use crate::{Cell, Level, Point, Rng};

/// What stands in a door's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DoorState {
    /// A gap with no door.
    Doorway,
    /// An open door.
    Open,
    /// A closed door.
    Closed,
    /// A locked door.
    Locked,
}

/// An entry of a room's door list. The [`Map`](crate::Map) says whether it is secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Door {
    /// The number of its room.
    pub room: usize,
    /// Its cell.
    pub at: Point,
    /// The cell's present state.
    pub state: DoorState,
    /// Whether the cell is trapped at present.
    pub trapped: bool,
}

impl Level {
    #[inline]
    pub(super) fn is_fit_for_door(&self, at: Point) -> bool {
        let has_door = |at: Point| at.is_playable() && self.map.get(at).is_some_and(Cell::is_door);
        matches!(self.map.get(at), Some(Cell::HorizontalWall | Cell::VerticalWall))
            && !self.is_full()
            && !Point::SIDES.into_iter().any(|side| has_door(at.step(side)))
    }

    pub(super) fn pick_spot(&self, wall: Wall, rng: &mut Rng) -> Point {
        let dx = rng.rn2(wall.width as u32, "door's column");
        let dy = rng.rn2(wall.height as u32, "door's row");
        let drawn = wall.north_west.step((dx as i8, dy as i8));
        if self.is_fit_for_door(drawn) {
            return drawn;
        }
        (wall.cells().find(|&at| self.is_fit_for_door(at)))
            .or_else(|| wall.cells().find(|&at| self.map.get(at).is_some_and(Cell::is_door)))
            .unwrap_or(wall.north_west.step((0, wall.height - 1)))
    }

    /// Makes a door unless the level is full, and says whether a mimic takes its place.
    pub(super) fn make_door(&mut self, at: Point, room: usize, rng: &mut Rng) -> bool {
        if self.is_full() {
            return false;
        }
        let before = *self.map.cell_mut(at);
        let secret = rng.one_in(8, "door is secret") && before.is_wall();
        let (mut state, mut trapped) =
            if secret { self.draw_secret_door(rng) } else { self.draw_plain_door(rng) };
        let mimic = !secret
            && trapped
            && self.difficulty >= 9
            && rng.one_in(5, "trapped door is a mimic")
            && self.allows_mimics;
        if mimic {
            state = DoorState::Doorway;
            trapped = false;
            self.mimics.push(at);
        }
        *self.map.cell_mut(at) = if secret { Cell::SecretDoor } else { Cell::Door };
        if before.is_door() {
            for earlier in self.doors.iter_mut().filter(|door| door.at == at) {
                earlier.state = state;
                earlier.trapped = trapped;
            }
        }
        self.doors.push(Door { room, at, state, trapped });
        self.door_count += 1;
        mimic
    }

    fn draw_secret_door(&self, rng: &mut Rng) -> (DoorState, bool) {
        let locked = rng.one_in(5, "secret door is locked");
        let state = if locked { DoorState::Locked } else { DoorState::Closed };
        (state, self.difficulty >= 4 && rng.one_in(20, "secret door is trapped"))
    }

    fn draw_plain_door(&self, rng: &mut Rng) -> (DoorState, bool) {
        if !rng.one_in(3, "doorway has a door") {
            return (DoorState::Doorway, false);
        }
        if rng.one_in(5, "door is open") {
            return (DoorState::Open, false);
        }
        let locked = rng.one_in(6, "door is locked");
        let state = if locked { DoorState::Locked } else { DoorState::Closed };
        (state, self.difficulty >= 5 && rng.one_in(25, "door is trapped"))
    }
}
