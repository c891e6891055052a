//! Tiles, directions, footprints and rings (spec section 3).

use std::fmt;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of the four directions. It serialises as the game's number, from 0 to 3.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u8", into = "u8")]
pub enum Direction {
    /// 0: rising x.
    #[default]
    East,
    /// 1: rising y.
    North,
    /// 2: falling x.
    West,
    /// 3: falling y.
    South,
}

impl Direction {
    /// The directions in the game's order, anticlockwise.
    pub const ALL: [Self; 4] = [Self::East, Self::North, Self::West, Self::South];

    /// The direction with this number, modulo 4.
    pub const fn from_rot(rot: i32) -> Self {
        Self::ALL[(rot & 3) as usize]
    }

    /// Its number, from 0 to 3.
    #[inline]
    pub const fn rot(self) -> u8 {
        self as u8
    }

    /// The direction after this many quarter turns anticlockwise.
    #[must_use]
    pub const fn turned(self, quarters: i32) -> Self {
        Self::from_rot((self as i32).wrapping_add(quarters))
    }

    /// The way back.
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// One step this way, as `(dx, dy)`.
    pub const fn offset(self) -> (i32, i32) {
        [(1, 0), (0, 1), (-1, 0), (0, -1)][self as usize]
    }

    /// The quarter turns from `other` to this direction, from 0 to 3.
    pub const fn minus(self, other: Self) -> u8 {
        (self as u8).wrapping_sub(other as u8) & 3
    }
}

impl TryFrom<u8> for Direction {
    type Error = String;

    fn try_from(rot: u8) -> Result<Self, String> {
        let direction = Self::ALL.get(usize::from(rot)).copied();
        direction.ok_or_else(|| format!("a rotation is 0, 1, 2 or 3, not {rot}"))
    }
}

impl From<Direction> for u8 {
    fn from(direction: Direction) -> u8 {
        direction.rot()
    }
}

/// A tile: x grows east and y north. Tiles are ordered by rising y and then x, and serialise as
/// `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
pub struct Tile {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Tile {
    /// The tile at these coordinates.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The tile at this offset. It saturates, far outside any map.
    #[must_use]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x.saturating_add(dx), y: self.y.saturating_add(dy) }
    }

    /// The next tile in a direction.
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        self.offset(dx, dy)
    }

    /// The tile this many steps away in a direction.
    pub(crate) const fn ahead(self, direction: Direction, steps: i32) -> Self {
        let (dx, dy) = direction.offset();
        self.offset(dx * steps, dy * steps)
    }
}

impl Ord for Tile {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Tile {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl From<(i32, i32)> for Tile {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

impl From<Tile> for (i32, i32) {
    fn from(tile: Tile) -> Self {
        (tile.x, tile.y)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The square of tiles that a building covers.
///
/// ```
/// use sametick_mindustry::{Direction, Footprint, Tile};
/// let press = Footprint::new(Tile::new(5, 5), 2);
/// assert!(press.contains(Tile::new(6, 6)));
/// assert_eq!(press.ring().next(), Some(Tile::new(7, 5)));
/// assert_eq!(press.heading_to(Tile::new(6, 4)), Direction::South);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    origin: Tile,
    size: u8,
}

impl Footprint {
    /// The footprint of a block of this size, which is at least 1.
    pub const fn new(origin: Tile, size: u8) -> Self {
        Self { origin, size }
    }

    /// The tile by which the building is placed and named.
    pub const fn origin(self) -> Tile {
        self.origin
    }

    /// Its width and height.
    pub const fn size(self) -> u8 {
        self.size
    }

    /// The offsets from the origin that it covers, on either axis.
    fn span(self) -> RangeInclusive<i32> {
        let size = i32::from(self.size);
        -((size - 1) / 2)..=size / 2
    }

    /// Its south-west tile.
    pub fn low(self) -> Tile {
        self.origin.offset(*self.span().start(), *self.span().start())
    }

    /// Its north-east tile.
    pub fn high(self) -> Tile {
        self.origin.offset(*self.span().end(), *self.span().end())
    }

    /// Its centre, in eighths of a tile.
    pub(crate) fn centre(self) -> [f32; 2] {
        let shift = if self.size.is_multiple_of(2) { 4 } else { 0 };
        [self.origin.x, self.origin.y].map(|at| (8 * at + shift) as f32)
    }

    /// Whether it covers this tile.
    pub fn contains(self, tile: Tile) -> bool {
        let (low, high) = (self.low(), self.high());
        (low.x..=high.x).contains(&tile.x) && (low.y..=high.y).contains(&tile.y)
    }

    /// Its tiles, column by column, west to east and south to north.
    pub fn tiles(self) -> impl Iterator<Item = Tile> + Clone {
        self.span().flat_map(move |dx| self.span().map(move |dy| self.origin.offset(dx, dy)))
    }

    /// The tiles that share an edge with it, anticlockwise from the one east of the origin.
    pub fn ring(self) -> impl Iterator<Item = Tile> + Clone {
        let (low, high) = self.span().into_inner();
        let size = i32::from(self.size);
        (0..4 * size).map(move |step| {
            let around = (step - low) % (4 * size);
            let along = around % size;
            let (dx, dy) = match around / size {
                0 => (high + 1, low + along),
                1 => (high - along, high + 1),
                2 => (low - 1, high - along),
                _ => (low + along, low - 1),
            };
            self.origin.offset(dx, dy)
        })
    }

    /// The tiles of its ring on one side, from south to north or from west to east.
    pub(crate) fn side(self, side: Direction) -> impl Iterator<Item = Tile> + Clone {
        let (low, high) = (self.low(), self.high());
        (0..i32::from(self.size)).map(move |along| match side {
            Direction::East => Tile::new(high.x + 1, low.y + along),
            Direction::North => Tile::new(low.x + along, high.y + 1),
            Direction::West => Tile::new(low.x - 1, low.y + along),
            Direction::South => Tile::new(low.x + along, low.y - 1),
        })
    }

    /// The direction of travel from it to a tile of its ring, or any tile in line with it.
    pub fn heading_to(self, tile: Tile) -> Direction {
        let (low, high) = (self.low(), self.high());
        if tile.x > high.x {
            Direction::East
        } else if tile.x < low.x {
            Direction::West
        } else if tile.y > high.y {
            Direction::North
        } else {
            Direction::South
        }
    }
}
