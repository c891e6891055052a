//! Whether a fighter fits at a position.

use crate::{Combat, Fighter, Point, RuleError, Side, Slot, Square};

/// What a probe looks at. The default is a normal probe of everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// Keeps a wider berth from the walls of neighbouring cells.
    pub strict: bool,
    /// Ignores other fighters.
    pub ignore_people: bool,
    /// Ignores walls and furniture.
    pub ignore_scenery: bool,
    /// For a path search: ignores moving fighters, but for the one with this slot number.
    pub search: Option<i8>,
}

impl Probe {
    /// A normal probe of everything.
    pub const NORMAL: Self =
        Self { strict: false, ignore_people: false, ignore_scenery: false, search: None };
    /// A strict probe of everything.
    pub const STRICT: Self = Self { strict: true, ..Self::NORMAL };
}

/// A probe's answer, as the game's mask: bit `i` stands for the fighter in slot `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacles(pub i16);

impl Obstacles {
    /// The fighter fits.
    pub const NONE: Self = Self(0);
    /// The cell is void.
    pub const VOID: Self = Self(-1);
    /// The bit for furniture.
    pub const FURNITURE: Self = Self(0x2000);
    /// The bit for walls.
    pub const WALLS: Self = Self(0x4000);
}

/// Whether two boxes, each a centre and half sizes, overlap.
fn overlap(one: ([i32; 2], [i32; 2]), other: ([i32; 2], [i32; 2])) -> bool {
    let depth = |axis: usize| one.1[axis] + other.1[axis] - (one.0[axis] - other.0[axis]).abs();
    let depths = [depth(0), depth(1)];
    depths[0] > 0 && depths[1] > 0 && depths != [1, 1]
}

fn half_sizes(fighter: &Fighter) -> [i32; 2] {
    [fighter.half_w.into(), fighter.half_h.into()]
}

impl Combat {
    /// What is in the way of the fighter in `slot` at `point`. Grade E.
    ///
    /// In the grid's outer ring the original reads past its cells (grade U): the stop `off_grid`.
    pub fn probe(&self, slot: Slot, point: Point, probe: Probe) -> Result<Obstacles, RuleError> {
        let square = point.square()?;
        if self.surface[square].is_void() {
            return Ok(Obstacles::VOID);
        }
        if square.is_border() {
            return Err(RuleError::OffGrid(point));
        }
        let fighter = &self.fighters[slot];
        let body = (point.wide(), half_sizes(fighter));
        let mut mask = 0;
        if !probe.ignore_people {
            for (other_slot, other) in self.fighters.iter() {
                let passing = other.moving
                    && probe.search.is_some_and(|sought| sought != other_slot.as_target());
                let present = other_slot != slot && other.is_able() && other.floor == fighter.floor;
                if present
                    && !passing
                    && overlap(body, (other.position().wide(), half_sizes(other)))
                {
                    mask |= 1 << other_slot.index();
                }
            }
        }
        if !probe.ignore_scenery {
            if square
                .around()
                .any(|near| self.furniture_box(near).is_some_and(|b| overlap(body, b)))
            {
                mask |= Obstacles::FURNITURE.0;
            }
            if self.walls_block(square, body, probe.strict) {
                mask |= Obstacles::WALLS.0;
            }
        }
        Ok(Obstacles(mask))
    }

    /// The test of every search for a place: a free probe, and then clear sight from `origin`.
    pub(crate) fn is_reachable(
        &self,
        slot: Slot,
        origin: Point,
        candidate: Point,
        probe: Probe,
    ) -> Result<bool, RuleError> {
        Ok(self.probe(slot, candidate, probe)? == Obstacles::NONE
            && !self.sight_is_blocked(origin, candidate)?)
    }

    fn furniture_box(&self, square: Square) -> Option<([i32; 2], [i32; 2])> {
        let ([dx, dy], size) = self.tables.furniture_of(self.surface[square])?;
        let [x, y] = square.corner().wide();
        Some(([x + dx, y + dy], size.map(|length| length >> 1)))
    }

    fn walls_block(&self, square: Square, body: ([i32; 2], [i32; 2]), strict: bool) -> bool {
        use Side::{East, North, South, West};
        let ([x, y], [w, h]) = body;
        let u = x % 32;
        let v = y % 16;
        let left = u - w + 1;
        let right = u + w - 1;
        let top = v - h + 1;
        let bottom = v + h - 1;
        let north = v < h + 2;
        let south = 15 - v < h + 2;
        let east = 32 - u < w + 4;
        let west = u < w + 4;
        let mode = |when_strict, when_normal| if strict { when_strict } else { when_normal };
        // The spec's table: the neighbour, its wall, and whether that wall would block.
        let rows = [
            ((0, 0), North, north),
            ((0, 0), South, south),
            ((0, 0), East, east),
            ((0, 0), West, west),
            ((0, -1), East, east && mode(north, v < h && (right > 29 || top != 0))),
            ((0, 1), East, east && mode(south, 16 - v < h && (right > 29 || bottom != 16))),
            ((0, -1), West, west && mode(north, v < h && (left < 3 || top != 0))),
            ((0, 1), West, west && mode(south, 16 - v < h && (left < 3 || bottom != 16))),
            ((1, 0), North, north && mode(east, 32 - u < w && (right > 33 || top < 2))),
            ((1, 0), South, south && mode(east, 32 - u < w && (right > 33 || bottom > 14))),
            ((-1, 0), North, north && mode(west, u < w) && (left < -1 || top < 2)),
            ((-1, 0), South, south && mode(west, u < w) && (left < -1 || bottom > 14)),
        ];
        rows.into_iter().any(|((columns, rows), side, blocks)| {
            blocks && square.beside(columns, rows).is_some_and(|at| self.surface[at].is_solid(side))
        })
    }
}
