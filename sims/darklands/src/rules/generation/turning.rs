//! Turning and mirroring a map (section 6, family 7).

use crate::{Cell, Map, Point, Side, Square};

impl Map {
    /// Turns the map clockwise by a number of quarters, as family 7 does. Decorations,
    /// orientations and the start stay as they are. Grade R+.
    pub fn turn(&mut self, quarters: u8) {
        let quarters = quarters % 4;
        if quarters == 0 {
            return;
        }
        self.move_squares(
            |square| (0..quarters).fold(square, |square, _| square.turned()),
            |side| Side::ALL[(side as usize + usize::from(quarters)) % 4],
        );
        for object in &mut self.objects {
            let (at, size) = turned(object.at, object.size.map(i32::from), quarters);
            object.at = at;
            object.size = size.map(|length| length as u8);
        }
        for rectangle in &mut self.rectangles {
            let (at, size) = turned(rectangle.at, rectangle.size.map(i32::from), quarters);
            rectangle.at = at;
            rectangle.size = size.map(|length| length as i16);
        }
    }

    /// Swaps east and west, as family 7 does. Grade R+.
    pub fn mirror(&mut self) {
        self.move_squares(Square::mirrored, |side| match side {
            Side::East => Side::West,
            Side::West => Side::East,
            other => other,
        });
        let mirrored = |x: i16, width: i32| (4 * (320 - width / 4 - i32::from(x) / 4)) as i16;
        for object in &mut self.objects {
            object.at.x = mirrored(object.at.x, object.size[0].into());
        }
        for rectangle in &mut self.rectangles {
            rectangle.at.x = mirrored(rectangle.at.x, rectangle.size[0].into());
        }
    }

    fn move_squares(&mut self, to: impl Fn(Square) -> Square, wall_to: impl Fn(Side) -> Side) {
        let cells = self.cells.clone();
        let floors = self.floors.clone();
        for square in Square::all() {
            let old = cells[square];
            let move_wall = |cell: Cell, side| cell.with_wall(wall_to(side), old.wall(side));
            self.cells[to(square)] = Side::ALL.into_iter().fold(old, move_wall);
            self.floors[to(square)] = floors[square];
        }
        for square in self.rooms.iter_mut().flatten() {
            *square = to(*square);
        }
    }
}

/// The game turns an area in units of 4×2, in which the grid is 320 square.
fn turned(at: Point, size: [i32; 2], quarters: u8) -> (Point, [i32; 2]) {
    let x = i32::from(at.x) / 4;
    let y = i32::from(at.y) / 2;
    let width = size[0] / 4;
    let height = size[1] / 2;
    let ((x, y), size) = match quarters {
        1 => ((320 - height - y, x), [4 * height, 2 * width]),
        2 => ((320 - width - x, 320 - height - y), size),
        _ => ((y, 320 - width - x), [4 * height, 2 * width]),
    };
    (Point::new((4 * x) as i16, (2 * y) as i16), size)
}
