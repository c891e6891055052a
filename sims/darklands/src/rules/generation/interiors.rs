//! Families 8 and 9: interiors (section 6).

use super::builder::{Builder, SPREAD, furnish, interior};
use super::redraw::redraw;
use crate::{Battle, Cell, Map, Rng, RuleError, Side};

/// One sweep over all the storeys of a building.
struct Sweep<'a> {
    rng: &'a mut Rng,
    family: u8,
    two_storeys: bool,
    last_furniture: Option<i16>,
}

impl Sweep<'_> {
    fn storey(&mut self, map: &mut Map, lower: bool) -> Result<(), RuleError> {
        for square in interior() {
            let old = map.cells[square];
            if old.is_void() {
                continue;
            }
            let mut cell = furnish(old, self.furniture(old.furniture(), lower), self.rng);
            map.floors[square] = match map.floors[square] {
                untiled @ 0..16 => untiled,
                floor if matches!(floor & 15, 1..=3) => 21 + (floor & 15),
                _ => 16,
            };
            for side in Side::ALL {
                cell = cell.with_wall(side, self.wall(old.wall(side), side));
            }
            map.cells[square] =
                if self.family == 9 { self.decorated(cell, old, lower)? } else { cell };
        }
        Ok(())
    }

    fn furniture(&self, old: u8, lower: bool) -> u8 {
        match old {
            1 if self.two_storeys => 10,
            2 if self.two_storeys => 9,
            3 => 7,
            4 => 8,
            5 | 6 if lower => 1,
            5..=7 => 2,
            8 => 3,
            9 => 4,
            10 => 11,
            11 => 13,
            12 => 12,
            13 => 1,
            _ => 0,
        }
    }

    fn wall(&self, old: u8, side: Side) -> u8 {
        match (old, self.family, side) {
            (2, ..) => 11,
            (8, 9, _) => 7,
            (4 | 5, 9, Side::North | Side::South) => old + 4,
            (4 | 5 | 7 | 8, ..) => 6,
            _ => 0,
        }
    }

    fn decorated(&mut self, mut cell: Cell, old: Cell, lower: bool) -> Result<Cell, RuleError> {
        if old.furniture() != 0 {
            self.last_furniture = Some(old.furniture().into());
        }
        if old.wall(Side::West) != 0 {
            let hung = lower && self.rng.die(100, "whether a west wall is decorated") < 5;
            cell = cell.with_decoration(Side::West, hung.into());
        }
        if old.wall(Side::North) != 0 {
            let decoration = match self.last_furniture.ok_or(RuleError::StaleFurniture)? {
                2 => 2,
                _ if self.rng.die(100, "whether a north wall is decorated") >= 5 => 0,
                _ if lower => 1,
                _ => 4,
            };
            cell = cell.with_decoration(Side::North, decoration);
        }
        Ok(cell)
    }
}

/// Makes the battlefield a lasting one, and tells which of its levels still have enemies.
fn uncleared_levels(battle: &mut Battle) -> [bool; 2] {
    battle.persistent = true;
    if battle.last_location != battle.location {
        battle.cleared = 0;
        battle.last_location = battle.location;
    }
    [battle.cleared & 1 == 0, battle.cleared & 2 == 0]
}

impl Builder<'_> {
    /// Loads and sweeps the selector's maps.
    pub(super) fn storeys(
        &mut self,
        selector: i16,
        family: u8,
        last_furniture: Option<i16>,
    ) -> Result<(), RuleError> {
        let maps: &[u16] = match selector {
            28 => &[801],
            29 | 106 => &[800],
            41 | 42 => &[800, 801],
            _ => &[700, 701],
        };
        for &map in maps {
            self.load(map)?;
        }
        let mut sweep =
            Sweep { rng: self.rng, family, two_storeys: maps.len() == 2, last_furniture };
        for (level, map) in self.levels.iter_mut().zip(maps) {
            sweep.storey(&mut level.map, matches!(map, 700 | 800))?;
        }
        Ok(())
    }

    /// Sets the start and adds the groups.
    pub(super) fn garrison(&mut self, selector: i16, battle: &mut Battle) -> Result<(), RuleError> {
        match selector {
            28 => self.one_group(21, 2, 64),
            29 => self.split_group(),
            31 => {
                self.one_group(3, 2, SPREAD)?;
                self.levels[0].map.start.room = -1;
                self.levels.iter_mut().for_each(|level| level.map.rooms.clear());
                Ok(())
            }
            33 => self.two_guarded_storeys(uncleared_levels(battle)),
            41 | 42 => self.lord_upstairs(selector, uncleared_levels(battle)),
            44 | 45 => self.scattered_upstairs(uncleared_levels(battle)),
            106 => self.one_group(21, 6, SPREAD),
            _ => self.one_group(2, 3, SPREAD),
        }
    }

    fn one_group(&mut self, start: i32, place: i32, spread: i16) -> Result<(), RuleError> {
        self.start_at(0, start)?;
        let entries = self.standard_entries()?;
        let marker = self.marker(0, place)?;
        self.faced_group(marker, spread, &entries);
        Ok(())
    }

    fn split_group(&mut self) -> Result<(), RuleError> {
        let rank = self.start_at(0, 21)?.rank;
        let entries = self.standard_entries()?;
        let (faced, other) = match rank {
            1 => (2, 5),
            2 => (4, 5),
            3 => (2, 3),
            4 => (3, 4),
            _ => return Err(RuleError::MarkerRank(rank)),
        };
        let faced = self.marker(0, faced)?;
        let other = self.marker(0, other)?;
        self.group(other, SPREAD, &entries.map(|(kind, count)| (kind, count / 2)));
        self.faced_group(faced, SPREAD, &entries.map(|(kind, count)| (kind, count - count / 2)));
        Ok(())
    }

    fn two_guarded_storeys(&mut self, [lower, upper]: [bool; 2]) -> Result<(), RuleError> {
        self.start_at(0, 2)?;
        if lower {
            let leader = self.kind(0, 24, 1)?;
            let guard = self.requested(0, 0)?;
            let first = self.marker(0, 3)?;
            let second = self.marker(0, 4)?;
            self.faced_group(first, SPREAD, &[(leader, 1), (guard, self.forces[0].quantity)]);
            self.group(second, SPREAD, &[(guard, 2)]);
        }
        if upper {
            let leader = self.kind(1, 27, 1)?;
            let entries = [(leader, 1), (self.requested(1, 1)?, 2), (self.requested(1, 2)?, 2)];
            let first = self.marker(1, 5)?;
            let second = self.marker(1, 6)?;
            self.group(first, SPREAD, &entries);
            self.group(second, SPREAD, &entries[1..]);
        }
        Ok(())
    }

    fn scattered_upstairs(&mut self, [lower, upper]: [bool; 2]) -> Result<(), RuleError> {
        let start = self.rng.die(6, "the party's place upstairs");
        self.start_at(1, start + 1)?;
        let mut leader = -1;
        if lower {
            leader = self.requested(0, 1)?;
            let entries = [(leader, 1), (self.requested(0, 2)?, 3)];
            let first = self.marker(0, 2)?;
            let second = self.marker(0, 5)?;
            self.group(first, SPREAD, &entries);
            self.group(second, SPREAD, &entries);
        }
        if upper {
            let guard = self.requested(1, 0)?;
            self.requested(1, 1)?;
            let decides = "a group's place upstairs";
            let first = redraw(self.rng, 6, decides, |face| face != start)?;
            let second = redraw(self.rng, 6, decides, |face| face != start && face != first)?;
            let first = self.marker(1, first + 1)?;
            let second = self.marker(1, second + 1)?;
            // QUIRK: `leader` is an index into level 0's kinds (section 6; `family-8`).
            self.faced_group(first, SPREAD, &[(leader, 1), (guard, 4)]);
            self.group(second, SPREAD, &[(guard, 2)]);
        }
        Ok(())
    }

    fn lord_upstairs(&mut self, selector: i16, [lower, upper]: [bool; 2]) -> Result<(), RuleError> {
        let (level, id) = if selector == 41 { (0, 22) } else { (1, 21) };
        self.start_at(level, id)?;
        let [_, second, third] = self.forces;
        if lower {
            let entries = [
                (self.kind(0, 24, 1)?, 1),
                (self.requested(0, 1)?, second.quantity),
                (self.requested(0, 2)?, third.quantity),
            ];
            let marker = self.marker(0, 6)?;
            self.faced_group(marker, 32, &entries);
        }
        if upper {
            let lord = self.kind(1, 75, 1)?;
            self.levels[1].kinds[lord as usize].lord = true;
            // QUIRK: both followers come from the second triple's key (section 6; `family-9`).
            let entries = [
                (lord, 1),
                (self.kind(1, second.key, 5)?, second.quantity),
                (self.requested(1, 1)?, third.quantity),
            ];
            let marker = self.marker(1, 3)?;
            self.faced_group(marker, SPREAD, &entries);
        }
        Ok(())
    }
}
