//! A level as a player would see it with the whole map revealed.

use crate::{Cell, DoorState, Level, Map, Point};

/// The level's 21 rows in the game's own characters, without trailing spaces.
///
/// A doorway is `.`, an open door is a `-` or `|` across its wall, a closed or locked one is `+`,
/// a boulder is `0` and a mimic is `m`. What the game hides is shown: a secret door is `S` and a
/// secret corridor `H`.
pub fn picture(level: &Level) -> Vec<String> {
    let map = level.map();
    let mut rows = [[' '; Map::WIDTH]; Map::HEIGHT];
    let mut put = |at: Point, symbol| {
        let square = rows.get_mut(at.y as usize).and_then(|row| row.get_mut(at.x as usize));
        square.into_iter().for_each(|square| *square = symbol);
    };
    for (at, cell) in map.cells() {
        put(at, if cell == Cell::Corner { '-' } else { cell.symbol() });
    }
    for door in level.doors().iter().filter(|door| map.get(door.at) == Some(Cell::Door)) {
        let in_side_wall = level.rooms().get(door.room).is_some_and(|room| {
            let [_, top, _, bottom] = room.bounds();
            (top..=bottom).contains(&door.at.y.into())
        });
        match door.state {
            DoorState::Doorway => put(door.at, '.'),
            DoorState::Open => put(door.at, if in_side_wall { '-' } else { '|' }),
            DoorState::Closed | DoorState::Locked => {}
        }
    }
    level.boulders().iter().for_each(|&at| put(at, '0'));
    level.mimics().iter().for_each(|&at| put(at, 'm'));
    rows.iter().map(|row| String::from_iter(row).trim_end().to_owned()).collect()
}
