//! Positions, cells and the 40×40 grid (section 4).

use std::fmt;
use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::RuleError;

const CELLS: usize = 1600;

/// A position. A cell covers 32×16 units, and north is low `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[i16; 2]", into = "[i16; 2]")]
pub struct Point {
    /// Eastward, 0 to 1279 on the grid.
    pub x: i16,
    /// Southward, 0 to 639 on the grid.
    pub y: i16,
}

impl Point {
    /// The point (`x`, `y`).
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// The square that it lies in, or the stop `off_grid`.
    pub fn square(self) -> Result<Square, RuleError> {
        Square::new(i32::from(self.x) >> 5, i32::from(self.y) >> 4).ok_or(RuleError::OffGrid(self))
    }

    /// A sum that does not fit a word is off the grid either way, so it saturates.
    pub(crate) fn moved(self, dx: i32, dy: i32) -> Self {
        let word = |sum: i32| sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Self { x: word(i32::from(self.x) + dx), y: word(i32::from(self.y) + dy) }
    }

    pub(crate) fn wide(self) -> [i32; 2] {
        [self.x.into(), self.y.into()]
    }
}

impl From<[i16; 2]> for Point {
    fn from([x, y]: [i16; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [i16; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A column and a row, both 0 to 39.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u8; 2]", into = "[u8; 2]")]
pub struct Square {
    column: u8,
    row: u8,
}

impl Square {
    /// The square, if it is on the grid.
    pub fn new(column: i32, row: i32) -> Option<Self> {
        ((0..40).contains(&column) && (0..40).contains(&row))
            .then_some(Self { column: column as u8, row: row as u8 })
    }

    /// Every square: columns outside, rows inside.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..40).flat_map(|column| (0..40).map(move |row| Self { column, row }))
    }

    /// Its column, from the west.
    pub fn column(self) -> i32 {
        self.column.into()
    }

    /// Its row, from the north.
    pub fn row(self) -> i32 {
        self.row.into()
    }

    /// Its north-west corner.
    pub fn corner(self) -> Point {
        Point::new(i16::from(self.column) * 32, i16::from(self.row) * 16)
    }

    /// Whether it is in the grid's outer ring.
    pub fn is_border(self) -> bool {
        matches!(self.column, 0 | 39) || matches!(self.row, 0 | 39)
    }

    pub(crate) fn beside(self, columns: i32, rows: i32) -> Option<Self> {
        Self::new(self.column() + columns, self.row() + rows)
    }

    /// The 3×3 squares around it, as far as they are on the grid.
    pub(crate) fn around(self) -> impl Iterator<Item = Self> {
        (0..9).filter_map(move |at| self.beside(at / 3 - 1, at % 3 - 1))
    }

    pub(crate) fn turned(self) -> Self {
        Self { column: 39 - self.row, row: self.column }
    }

    pub(crate) fn mirrored(self) -> Self {
        Self { column: 39 - self.column, ..self }
    }

    pub(crate) fn with_row(self, row: usize) -> Self {
        Self { row: row.min(39) as u8, ..self }
    }

    fn index(self) -> usize {
        usize::from(self.column) * 40 + usize::from(self.row)
    }
}

impl TryFrom<[u8; 2]> for Square {
    type Error = String;

    fn try_from([column, row]: [u8; 2]) -> Result<Self, String> {
        Self::new(column.into(), row.into())
            .ok_or_else(|| format!("column {column}, row {row} is outside the 40×40 grid"))
    }
}

impl From<Square> for [u8; 2] {
    fn from(square: Square) -> Self {
        [square.column, square.row]
    }
}

/// A side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    /// All four, clockwise.
    pub const ALL: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

    fn shift(self) -> u32 {
        match self {
            Self::East => 0,
            Self::West => 8,
            Self::North => 16,
            Self::South => 24,
        }
    }
}

/// One cell: four walls, furniture, two decorations and the void bit. Grade R+.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Cell(pub u32);

impl Cell {
    /// A cell that is no part of the level.
    pub const VOID: Self = Self(1 << 31);

    /// Whether it is no part of the level, or hidden.
    pub fn is_void(self) -> bool {
        self.0 & Self::VOID.0 != 0
    }

    /// The wall on that side; 0 is none.
    pub fn wall(self, side: Side) -> u8 {
        self.nibble(side.shift())
    }

    /// Whether the wall on that side blocks fighters and sight.
    pub fn is_solid(self, side: Side) -> bool {
        (1..=11).contains(&self.wall(side))
    }

    /// The number of its furniture; 0 is none.
    pub fn furniture(self) -> u8 {
        self.nibble(4)
    }

    /// Which of its four places the furniture takes.
    pub fn orientation(self) -> usize {
        (self.nibble(28) & 3).into()
    }

    /// The cell with the low four bits of `wall` as its wall on that side.
    #[must_use]
    pub fn with_wall(self, side: Side, wall: u8) -> Self {
        self.with_nibble(side.shift(), wall)
    }

    /// The cell with the low four bits of `furniture` as its furniture.
    #[must_use]
    pub fn with_furniture(self, furniture: u8) -> Self {
        self.with_nibble(4, furniture)
    }

    /// Only west and north walls have decorations.
    pub(crate) fn with_decoration(self, side: Side, decoration: u8) -> Self {
        self.with_nibble(side.shift() + 4, decoration)
    }

    pub(crate) fn has_wall_or_furniture(self) -> bool {
        self.0 & 0x0F0F_0FFF != 0
    }

    fn nibble(self, shift: u32) -> u8 {
        (self.0 >> shift) as u8 & 15
    }

    fn with_nibble(self, shift: u32, value: u8) -> Self {
        Self(self.0 & !(15 << shift) | u32::from(value & 15) << shift)
    }
}

/// A value for each [`Square`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<T>", into = "Vec<T>")]
pub struct Grid<T: Copy>(Box<[T; CELLS]>);

impl<T: Copy> Grid<T> {
    /// A grid with `value` everywhere.
    pub fn filled(value: T) -> Self {
        Self(Box::new([value; CELLS]))
    }

    /// The 1,600 values, indexed `column × 40 + row`.
    pub fn as_slice(&self) -> &[T] {
        &self.0[..]
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.0[..]
    }

    /// The 40 values of the column that `square` is in.
    pub(crate) fn column_of(&self, square: Square) -> &[T] {
        &self.0[square.with_row(0).index()..][..40]
    }
}

impl<T: Copy> Index<Square> for Grid<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self.0[square.index()]
    }
}

impl<T: Copy> IndexMut<Square> for Grid<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        &mut self.0[square.index()]
    }
}

impl<T: Copy> TryFrom<Vec<T>> for Grid<T> {
    type Error = String;

    fn try_from(values: Vec<T>) -> Result<Self, String> {
        let wrong = |values: Vec<T>| format!("a grid has {CELLS} values, not {}", values.len());
        values.try_into().map(Self).map_err(wrong)
    }
}

impl<T: Copy> From<Grid<T>> for Vec<T> {
    fn from(grid: Grid<T>) -> Self {
        grid.0.to_vec()
    }
}
