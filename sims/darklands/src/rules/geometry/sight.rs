//! Lines of sight.

use crate::{Combat, Point, RuleError, Side, Square};

/// Left, top, right and bottom. The edges belong to the box.
type Edges = [i32; 4];

/// Each wall's box from its cell's corner, in the order that they are tested.
const WALLS: [(Side, Edges); 4] = [
    (Side::North, [-1, -1, 32, 1]),
    (Side::South, [-1, 14, 32, 16]),
    (Side::East, [30, -1, 32, 16]),
    (Side::West, [-1, -1, 1, 16]),
];

const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const ABOVE: u8 = 4;
const BELOW: u8 = 8;

/// The edges that a point lies beyond; 0 is inside.
fn beyond([x, y]: [i32; 2], [left, top, right, bottom]: Edges) -> u8 {
    let horizontal = if x < left { LEFT } else { RIGHT * u8::from(x > right) };
    horizontal | if y < top { ABOVE } else { BELOW * u8::from(y > bottom) }
}

struct Line {
    from: [i32; 2],
    to: [i32; 2],
    /// QUIRK: the clip point carries over from box to box, and starts uninitialised (section 8;
    /// `sight-residue`).
    clip: Option<[i32; 2]>,
}

impl Line {
    fn hits(&mut self, edges: Edges) -> Result<bool, RuleError> {
        let start = beyond(self.from, edges);
        let end = beyond(self.to, edges);
        if start & end != 0 {
            return Ok(false);
        }
        if start == 0 || end == 0 || start | end == LEFT | RIGHT || start | end == ABOVE | BELOW {
            return Ok(true);
        }
        // The ends are never beyond the same edge here, so neither divisor is 0.
        let [x0, y0] = self.from;
        let [x1, y1] = self.to;
        let [left, top, right, bottom] = edges;
        if start & (ABOVE | BELOW) != 0 {
            let edge = if start & ABOVE != 0 { top } else { bottom };
            self.clip = Some([x1 + (x1 - x0) * (edge - y1) / (y1 - y0), edge]);
        }
        let inside = |clip: Option<[i32; 2]>| clip.is_some_and(|clip| beyond(clip, edges) == 0);
        let was_unset = self.clip.is_none();
        if !inside(self.clip) && start & (LEFT | RIGHT) != 0 {
            let edge = if start & LEFT != 0 { left } else { right };
            self.clip = Some([edge, y1 + (y1 - y0) * (edge - x1) / (x1 - x0)]);
        }
        if was_unset && !inside(self.clip) {
            return Err(RuleError::ClipResidue);
        }
        Ok(inside(self.clip))
    }
}

impl Combat {
    /// Whether a wall or tall furniture blocks the line from `from` to `to`. Grade E.
    ///
    /// The original may read two words that it never set (grade U). They come from
    /// [`Assumptions::clip_point`](crate::Assumptions::clip_point), or else, where they would
    /// decide the answer, this is the stop `clip_residue`.
    pub fn sight_is_blocked(&self, from: Point, to: Point) -> Result<bool, RuleError> {
        let one = from.square()?;
        let other = to.square()?;
        let clip = self.assume.clip_point.map(Point::wide);
        let mut line = Line { from: from.wide(), to: to.wide(), clip };
        let rows = one.row().min(other.row()) as usize..one.row().max(other.row()) as usize + 1;
        let columns = one.column().min(other.column())..=one.column().max(other.column());
        for top in columns.filter_map(|column| Square::new(column, 0)) {
            for (cell, row) in self.surface.column_of(top)[rows.clone()].iter().zip(rows.clone()) {
                if cell.has_wall_or_furniture() && self.cell_blocks(top.with_row(row), &mut line)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn cell_blocks(&self, square: Square, line: &mut Line) -> Result<bool, RuleError> {
        let cell = self.surface[square];
        let [x, y] = square.corner().wide();
        let mut hits = |[left, top, right, bottom]: Edges| {
            line.hits([x + left, y + top, x + right, y + bottom])
        };
        for (side, edges) in WALLS {
            if cell.is_solid(side) && hits(edges)? {
                return Ok(true);
            }
        }
        match self.tables.furniture_of(cell) {
            Some(([dx, dy], [width, height]))
                if i16::from(cell.furniture()) >= self.battle.sight_from =>
            {
                hits([dx, dy, dx + width, dy + height])
            }
            _ => Ok(false),
        }
    }
}
