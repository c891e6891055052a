//! The grid of cells (spec 5.1).

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Room, RuleError};

/// A place on the map or just off it. X grows eastward and y southward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Point {
    /// The column, 0 to 79 on the map.
    pub x: i8,
    /// The row, 0 to 20 on the map.
    pub y: i8,
}

impl Point {
    pub(crate) const SIDES: [(i8, i8); 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];

    #[inline]
    pub(crate) fn step(self, (dx, dy): (i8, i8)) -> Self {
        Self { x: self.x.wrapping_add(dx), y: self.y.wrapping_add(dy) }
    }

    /// Whether it is on the map and not on its border.
    #[inline]
    pub(super) fn is_inland(self) -> bool {
        (1..=78).contains(&self.x) && (1..=19).contains(&self.y)
    }

    /// Whether it is on the map and not in column 0, which the game never uses.
    #[inline]
    pub(super) fn is_playable(self) -> bool {
        (1..=79).contains(&self.x) && (0..=20).contains(&self.y)
    }
}

/// What a square of the map is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// A space.
    Rock,
    /// `#`.
    Corridor,
    /// `H`.
    SecretCorridor,
    /// `-`.
    HorizontalWall,
    /// `|`.
    VerticalWall,
    /// `*`: a corner, or any other wall.
    Corner,
    /// `+`: a door or a doorway.
    Door,
    /// `S`.
    SecretDoor,
    /// `.`: floor, stairs, water or furniture.
    Floor,
}

impl Cell {
    const SYMBOLS: [(Self, char); 9] = [
        (Self::Rock, ' '),
        (Self::Corridor, '#'),
        (Self::SecretCorridor, 'H'),
        (Self::HorizontalWall, '-'),
        (Self::VerticalWall, '|'),
        (Self::Corner, '*'),
        (Self::Door, '+'),
        (Self::SecretDoor, 'S'),
        (Self::Floor, '.'),
    ];

    /// Its character in a trace.
    pub fn symbol(self) -> char {
        Self::SYMBOLS[self as usize].1
    }

    #[inline]
    pub(super) fn is_diggable(self) -> bool {
        matches!(self, Self::Rock | Self::Corridor | Self::SecretCorridor)
    }

    pub(crate) fn is_wall(self) -> bool {
        matches!(self, Self::HorizontalWall | Self::VerticalWall | Self::Corner)
    }

    pub(crate) fn is_door(self) -> bool {
        matches!(self, Self::Door | Self::SecretDoor)
    }
}

/// A level's 80 by 21 cells.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Map([[Cell; Map::WIDTH]; Map::HEIGHT]);

impl Map {
    /// The number of columns.
    pub const WIDTH: usize = 80;
    /// The number of rows.
    pub const HEIGHT: usize = 21;

    /// Rock on which each room in turn paints its floor and walls.
    pub(super) fn painted(rooms: &[Room]) -> Self {
        let mut cells = [[Cell::Rock; Self::WIDTH]; Self::HEIGHT];
        for room in rooms {
            let [left, top, right, bottom] = room.bounds().map(|bound| bound as usize);
            for (y, row) in cells.iter_mut().enumerate().take(bottom + 2).skip(top - 1) {
                let (ends, between) = match (top..=bottom).contains(&y) {
                    true => (Cell::VerticalWall, Cell::Floor),
                    false => (Cell::Corner, Cell::HorizontalWall),
                };
                row[left..=right].fill(between);
                row[left - 1] = ends;
                row[right + 1] = ends;
            }
        }
        Self(cells)
    }

    /// A map from 21 rows of 80 [symbols](Cell::symbol).
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, RuleError> {
        if rows.len() != Self::HEIGHT {
            return Err(RuleError::MapHeight(rows.len()));
        }
        let mut map = Self::painted(&[]);
        for (y, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            let width = row.chars().count();
            if width != Self::WIDTH {
                return Err(RuleError::MapWidth { y, width });
            }
            for (x, symbol) in row.chars().enumerate() {
                let known = Cell::SYMBOLS.iter().find(|known| known.1 == symbol);
                map.0[y][x] = known.ok_or(RuleError::MapSymbol { symbol, x, y })?.0;
            }
        }
        Ok(map)
    }

    /// The map as 21 rows of 80 [symbols](Cell::symbol).
    pub fn rows(&self) -> Vec<String> {
        self.0.iter().map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
    }

    /// The cell there, or `None` off the map.
    #[inline]
    pub fn get(&self, at: Point) -> Option<Cell> {
        self.0.get(at.y as usize)?.get(at.x as usize).copied()
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Cell)> {
        (0..).zip(&self.0).flat_map(|(y, row)| {
            (0..Self::WIDTH as i8).zip(row).map(move |(x, &cell)| (Point { x, y }, cell))
        })
    }

    /// `at` must be on the map.
    #[inline]
    pub(super) fn cell_mut(&mut self, at: Point) -> &mut Cell {
        &mut self.0[at.y as usize][at.x as usize]
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().fmt(f)
    }
}

impl From<Map> for Vec<String> {
    fn from(map: Map) -> Self {
        map.rows()
    }
}

impl TryFrom<Vec<String>> for Map {
    type Error = RuleError;

    fn try_from(rows: Vec<String>) -> Result<Self, RuleError> {
        Self::from_rows(&rows)
    }
}
