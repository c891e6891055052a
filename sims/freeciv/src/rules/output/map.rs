//! The map's geometry (saves spec section 3).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::RuleError;
use crate::rules::error::check_range;

/// A tile's `[x, y]` in the game's native coordinates, the only kind that a save has.
pub type Position = [i32; 2];

/// No work area reaches further along the grid.
const REACH: i32 = 5;
const LONGEST_SIDE: i32 = 1 << 16;

/// The size and shape of a map.
///
/// ```
/// let mut map = sametick_freeciv::output::Map::new(24, 16);
/// assert_eq!(map.area([9, 6], 5)?.len(), 21);
/// map.wrap_x = true;
/// assert_eq!(map.distance([23, 0], [1, 1])?, 2);
/// # Ok::<(), sametick_freeciv::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Map {
    /// The number of tiles in a row.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
    /// Whether the topology has `ISO`.
    #[serde(default)]
    pub iso: bool,
    /// Whether the topology has `HEX`.
    #[serde(default)]
    pub hex: bool,
    /// Whether east meets west.
    #[serde(default)]
    pub wrap_x: bool,
    /// Whether north meets south.
    #[serde(default)]
    pub wrap_y: bool,
}

impl Map {
    /// A flat map of squares.
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, iso: false, hex: false, wrap_x: false, wrap_y: false }
    }

    /// The number of moves from one tile to another.
    pub fn distance(&self, from: Position, to: Position) -> Result<i32, RuleError> {
        self.check(from)?;
        self.check(to)?;
        Ok(self.length(self.offset(from, to)))
    }

    /// The work area around `centre`, sorted by `y` and then `x`. A tile that the area reaches
    /// twice, by wrapping onto itself, is listed once.
    pub fn area(&self, centre: Position, radius_sq: i32) -> Result<Vec<Position>, RuleError> {
        self.check(centre)?;
        let [u, v] = self.on_grid(centre);
        let mut tiles = Vec::new();
        for dv in -REACH..=REACH {
            for du in -REACH..=REACH {
                if self.square([du, dv]) <= radius_sq {
                    tiles.extend(self.wrapped(self.off_grid([u + du, v + dv])));
                }
            }
        }
        tiles.sort_unstable_by_key(|&[x, y]| (y, x));
        tiles.dedup();
        Ok(tiles)
    }

    pub(crate) fn check_size(&self) -> Result<(), RuleError> {
        check_range("the map's width", self.width, 1..=LONGEST_SIDE)?;
        check_range("the map's height", self.height, 1..=LONGEST_SIDE)
    }

    pub(crate) fn check(&self, [x, y]: Position) -> Result<(), RuleError> {
        self.check_size()?;
        check_range("x", x, 0..=self.width - 1)?;
        check_range("y", y, 0..=self.height - 1)
    }

    /// The step on the grid from one tile of the map to another, the short way round.
    pub(crate) fn offset(&self, from: Position, to: Position) -> [i32; 2] {
        // QUIRK: exactly half way round, both directions go backwards, so on a skewed map the way
        // back can have another length (saves spec section 3.1, `output-map-iso-wrapx-wrapy`).
        let shortened = |delta: i32, side: i32, wraps: bool| {
            if wraps { (delta + side / 2).rem_euclid(side) - side / 2 } else { delta }
        };
        let dx = shortened(to[0] - from[0], self.width, self.wrap_x);
        let dy = shortened(to[1] - from[1], self.height, self.wrap_y);
        let start = self.on_grid(from);
        let end = self.on_grid([from[0] + dx, from[1] + dy]);
        [end[0] - start[0], end[1] - start[1]]
    }

    pub(crate) fn length(&self, [du, dv]: [i32; 2]) -> i32 {
        let missing_diagonal = if self.iso { -1 } else { 1 };
        if self.hex && du.signum() * dv.signum() == missing_diagonal {
            du.abs() + dv.abs()
        } else {
            du.abs().max(dv.abs())
        }
    }

    fn square(&self, [du, dv]: [i32; 2]) -> i32 {
        if self.hex { self.length([du, dv]).pow(2) } else { du * du + dv * dv }
    }

    pub(crate) fn is_skewed(&self) -> bool {
        self.iso || self.hex
    }

    fn on_grid(&self, [x, y]: Position) -> [i32; 2] {
        if !self.is_skewed() {
            return [x, y];
        }
        let u = x + half_up(y);
        [u, y - u + self.width]
    }

    fn off_grid(&self, [u, v]: [i32; 2]) -> Position {
        if !self.is_skewed() {
            return [u, v];
        }
        let y = u + v - self.width;
        [u - half_up(y), y]
    }

    fn wrapped(&self, [x, y]: Position) -> Option<Position> {
        let x = if self.wrap_x { x.rem_euclid(self.width) } else { x };
        let y = if self.wrap_y { y.rem_euclid(self.height) } else { y };
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then_some([x, y])
    }
}

fn half_up(y: i32) -> i32 {
    (y + y.rem_euclid(2)) / 2
}
