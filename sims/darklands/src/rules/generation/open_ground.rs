//! Family 7: open ground (section 6).

use super::builder::{Builder, SPREAD, furnish, interior};
use crate::{Map, Point, Rectangle, Rng, RuleError, Side, Square};

impl Builder<'_> {
    pub(super) fn open_ground(&mut self, selector: i16) -> Result<(), RuleError> {
        self.load(600)?;
        let map = &mut self.levels[0].map;
        let turn = (self.rng.die(8, "how the map is turned") - 1) as u8;
        map.turn(turn);
        if turn >= 4 {
            map.mirror();
        }
        sweep(map, self.rng);
        pave(map)?;

        let side = self.rng.die(2, "the party's side");
        self.start_at(0, 21 + side)?;
        let entries = self.standard_entries()?;
        let place = self.rng.die(2, "the enemies' place") + if selector == 22 { 2 } else { 0 };
        let marker = self.marker(0, 4 * (side - 1) + place + 1)?;
        self.faced_group(marker, SPREAD, &entries);
        Ok(())
    }
}

fn sweep(map: &mut Map, rng: &mut Rng) {
    for square in interior() {
        let old = map.cells[square];
        if old.is_void() {
            continue;
        }
        let furniture = match old.furniture() {
            11 | 12 if rng.die(100, "whether the furniture is left out") <= 25 => 0,
            11 => rng.die(3, "which furniture") as u8,
            12 => rng.die(3, "which furniture") as u8 + 4,
            13 => 4,
            _ => 0,
        };
        let mut cell = furnish(old, furniture, rng);
        if map.floors[square] >> 4 != 0 {
            let mut floor = 16 * rng.die(3, "the floor tile");
            if furniture == 0 && rng.die(100, "whether the floor is decorated") <= 33 {
                floor += rng.die(5, "the floor's decoration") + 9;
            }
            map.floors[square] = floor as u8;
        }
        for side in Side::ALL.into_iter().filter(|&side| old.wall(side) != 0) {
            cell = cell.with_wall(side, 11);
        }
        map.cells[square] = cell;
    }
}

fn pave(map: &mut Map) -> Result<(), RuleError> {
    for &Rectangle { at, size: [width, height] } in &map.rectangles {
        let left = i32::from(at.x / 32);
        let top = i32::from(at.y / 16);
        for column in left..left + i32::from(width / 32) {
            for row in top..top + i32::from(height / 16) {
                let outside = || RuleError::OffGrid(Point::default().moved(32 * column, 16 * row));
                map.floors[Square::new(column, row).ok_or_else(outside)?] = 64;
            }
        }
    }
    Ok(())
}
