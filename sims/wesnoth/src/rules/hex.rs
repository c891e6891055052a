//! Hexes and their neighbours (spec 4.2).

/// A place on the map, numbered as the game shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hex {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Hex {
    /// The hex at a column and row.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Its six neighbours, clockwise from north.
    pub fn neighbours(self) -> [Self; 6] {
        let up = self.x & 1;
        let steps = [(0, -1), (1, -up), (1, 1 - up), (0, 1), (-1, 1 - up), (-1, -up)];
        steps.map(|(x, y)| Self::new(self.x.wrapping_add(x), self.y.wrapping_add(y)))
    }
}
