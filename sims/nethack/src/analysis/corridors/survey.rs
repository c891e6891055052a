//! What one level has.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Cell, Direction, DoorState, Level, Map, Point};

/// A level's features, counted by square.
///
/// Walking means steps in eight directions, but none diagonally into or out of a door. Locks,
/// traps and boulders are not obstacles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Survey {
    /// Corridor squares, secret ones included.
    pub corridor_squares: u32,
    /// Corridor squares that have corridor, door or floor on at most one of their four sides.
    pub dead_ends: u32,
    /// Secret corridor squares.
    pub secret_corridors: u32,
    /// Doors and doorways, secret ones included.
    pub doors: u32,
    /// Secret doors.
    pub secret_doors: u32,
    /// Locked doors made by the corridor stage.
    pub locked_doors: u32,
    /// Trapped doors made by the corridor stage.
    pub trapped_doors: u32,
    /// Boulders.
    pub boulders: u32,
    /// Mimics posing as doors.
    pub mimics: u32,
    /// One can walk from any room to any other, once all secrets are found.
    pub connected: bool,
    /// One can do so without finding any secret.
    pub connected_without_searching: bool,
}

impl Survey {
    /// Surveys a level as it stands.
    pub fn of(level: &Level) -> Self {
        let map = level.map();
        let mut survey = Self {
            boulders: level.boulders().len() as u32,
            mimics: level.mimics().len() as u32,
            ..Self::default()
        };
        for (at, cell) in map.cells() {
            if matches!(cell, Cell::Corridor | Cell::SecretCorridor) {
                let is_way = |&side: &(i8, i8)| map.get(at.step(side)).is_some_and(is_walkable);
                survey.corridor_squares += 1;
                survey.dead_ends += u32::from(Point::SIDES.into_iter().filter(is_way).count() <= 1);
            }
            survey.secret_corridors += u32::from(cell == Cell::SecretCorridor);
            survey.doors += u32::from(cell.is_door());
            survey.secret_doors += u32::from(cell == Cell::SecretDoor);
        }
        let (mut seen, mut doorways) = (Squares::NONE, Squares::NONE);
        for door in level.doors().iter().filter(|door| seen.insert(door.at)) {
            survey.locked_doors += u32::from(door.state == DoorState::Locked);
            survey.trapped_doors += u32::from(door.trapped);
            if door.state == DoorState::Doorway {
                doorways.insert(door.at);
            }
        }
        survey.connected_without_searching = is_connected(level, &doorways, is_in_plain_sight);
        survey.connected =
            survey.connected_without_searching || is_connected(level, &doorways, is_walkable);
        survey
    }
}

fn is_in_plain_sight(cell: Cell) -> bool {
    matches!(cell, Cell::Floor | Cell::Corridor | Cell::Door)
}

fn is_walkable(cell: Cell) -> bool {
    is_in_plain_sight(cell) || matches!(cell, Cell::SecretCorridor | Cell::SecretDoor)
}

/// Whether all the floor that lies within rooms is in one piece. Overlapping rooms can wall off
/// parts of each other, so one square for each room would not do.
fn is_connected(level: &Level, doorways: &Squares, passes: fn(Cell) -> bool) -> bool {
    let map = level.map();
    let squares = level.rooms().iter().flat_map(|room| {
        let [left, top, right, bottom] = room.bounds().map(|bound| bound as i8);
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| Point { x, y }))
    });
    let mut floors = squares.filter(|&at| map.get(at) == Some(Cell::Floor));
    let Some(first) = floors.next() else { return true };
    let has_door = |at| map.get(at).is_some_and(Cell::is_door) && !doorways.contains(at);
    let (mut reached, mut frontier) = (Squares::NONE, vec![first]);
    reached.insert(first);
    while let Some(at) = frontier.pop() {
        for (dx, dy) in Direction::ALL.map(Direction::offset) {
            let next = at.step((dx, dy));
            let open = !reached.contains(next)
                && map.get(next).is_some_and(passes)
                && (dx == 0 || dy == 0 || !(has_door(at) || has_door(next)));
            if open {
                reached.insert(next);
                frontier.push(next);
            }
        }
    }
    floors.all(|at| reached.contains(at))
}

/// A set of the map's squares.
struct Squares([[bool; Map::WIDTH]; Map::HEIGHT]);

impl Squares {
    const NONE: Self = Self([[false; Map::WIDTH]; Map::HEIGHT]);

    fn contains(&self, at: Point) -> bool {
        self.0.get(at.y as usize).and_then(|row| row.get(at.x as usize)) == Some(&true)
    }

    /// Says whether the square is new.
    fn insert(&mut self, at: Point) -> bool {
        let square = self.0.get_mut(at.y as usize).and_then(|row| row.get_mut(at.x as usize));
        square.is_some_and(|square| !std::mem::replace(square, true))
    }
}
