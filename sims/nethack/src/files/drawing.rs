//! Rooms drawn as a text map.

use super::{FileError, FileErrorKind};
use crate::{Level, Map, Point, Room, RuleError};

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Outside,
    Wall,
    Floor,
}

struct Drawing([[Ink; Map::WIDTH]; Map::HEIGHT]);

/// Reads the rooms of a text map, in reading order. The first character of the first line is
/// x 0, y 0, so blank lines and spaces count.
///
/// A room is a rectangle of `.`, which may hold stairs and the like (`<>_{\@`). Walls (`-|*`)
/// are drawn around every room or around none. Doors, corridors and boulders are passed over, so
/// a finished level can be read back.
///
/// ```
/// let rooms = sametick_nethack::files::rooms_from_drawing(
///     "-----\n\
///      |...|   ----\n\
///      |.<.+###...|\n\
///      -----   ----\n",
/// )?;
/// assert_eq!([rooms[0].bounds(), rooms[1].bounds()], [[1, 1, 3, 2], [9, 2, 10, 2]]);
/// # Ok::<(), sametick_nethack::files::FileError>(())
/// ```
pub fn rooms_from_drawing(text: &str) -> Result<Vec<Room>, FileError> {
    let drawing = Drawing::read(text)?.with_doorways_walled();
    let walled = points().any(|at| drawing.ink(at) == Ink::Wall);
    let mut rooms: Vec<Room> = Vec::new();
    for at in points() {
        if drawing.ink(at) == Ink::Floor && !rooms.iter().any(|room| room.contains(at)) {
            rooms.push(drawing.room_at(at, walled)?);
        }
    }
    match rooms.len() {
        0 => Err(FileError::new(
            FileErrorKind::Invalid,
            "the map has no rooms; draw their floors with `.`",
        )),
        1..=Level::MAX_ROOMS => Ok(rooms),
        count => Err(FileError::new(FileErrorKind::Limit, RuleError::TooManyRooms(count))),
    }
}

fn points() -> impl Iterator<Item = Point> {
    (0..Map::HEIGHT as i8).flat_map(|y| (0..Map::WIDTH as i8).map(move |x| Point { x, y }))
}

fn fault(at: Point, cause: impl std::fmt::Display) -> FileError {
    FileError::new(FileErrorKind::Invalid, cause).at(at.y as usize + 1, at.x as usize + 1)
}

impl Drawing {
    fn read(text: &str) -> Result<Self, FileError> {
        let mut inks = [[Ink::Outside; Map::WIDTH]; Map::HEIGHT];
        for (y, line) in text.lines().enumerate() {
            for (x, symbol) in line.trim_end().chars().enumerate() {
                let fault =
                    |cause: &str| FileError::new(FileErrorKind::Invalid, cause).at(y + 1, x + 1);
                let ink = match symbol {
                    ' ' => continue,
                    '#' | 'H' | '0' => Ink::Outside,
                    '-' | '|' | '*' | '+' | 'S' | 'm' => Ink::Wall,
                    '.' | '<' | '>' | '_' | '{' | '\\' | '@' => Ink::Floor,
                    '\t' => return Err(fault("a tab has no certain width; use spaces")),
                    _ => {
                        let advice =
                            "draw floor with `.`, walls with `-` and `|`, and rock with spaces";
                        return Err(fault(&format!("{symbol:?} means nothing on a map; {advice}")));
                    }
                };
                let square = inks.get_mut(y).and_then(|row| row.get_mut(x));
                *square.ok_or_else(|| {
                    fault("a map has at most 21 lines of 80 characters, and blank lines count")
                })? = ink;
            }
        }
        Ok(Self(inks))
    }

    fn ink(&self, at: Point) -> Ink {
        let square = self.0.get(at.y as usize).and_then(|row| row.get(at.x as usize));
        square.copied().unwrap_or(Ink::Outside)
    }

    /// The game draws a doorway as floor. It has wall on two sides, its room on the third and
    /// the outside on the fourth.
    fn with_doorways_walled(&self) -> Self {
        let mut inks = self.0;
        for at in points().filter(|&at| self.ink(at) == Ink::Floor) {
            let [west, north, east, south] = Point::SIDES.map(|side| self.ink(at.step(side)));
            let is_gap = |along: [Ink; 2], across: [Ink; 2]| {
                along == [Ink::Wall; 2]
                    && across.contains(&Ink::Outside)
                    && across.contains(&Ink::Floor)
            };
            if is_gap([west, east], [north, south]) || is_gap([north, south], [west, east]) {
                inks[at.y as usize][at.x as usize] = Ink::Wall;
            }
        }
        Self(inks)
    }

    fn room_at(&self, corner: Point, walled: bool) -> Result<Room, FileError> {
        let last_floor = |way| {
            let next = |&at: &Point| Some(at.step(way)).filter(|&at| self.ink(at) == Ink::Floor);
            std::iter::successors(Some(corner), next).last().unwrap_or(corner)
        };
        let (right, bottom) = (last_floor((1, 0)).x, last_floor((0, 1)).y);
        let room = Room::new(corner.x.into(), corner.y.into(), right.into(), bottom.into())
            .map_err(|_| {
                fault(corner, "a floor must lie within lines 2 to 20 and columns 2 to 79")
            })?;
        let name =
            format!("the room that starts at line {}, column {}", corner.y + 1, corner.x + 1);
        for y in corner.y - 1..=bottom + 1 {
            for at in (corner.x - 1..=right + 1).map(|x| Point { x, y }) {
                if (self.ink(at) == Ink::Floor) != room.contains(at) {
                    return Err(fault(at, format!("{name} is not a rectangle")));
                }
                if walled && self.ink(at) == Ink::Outside {
                    let cause = format!("{name} has no wall here (a blank line is a row of rock)");
                    return Err(fault(at, cause));
                }
            }
        }
        Ok(room)
    }
}
