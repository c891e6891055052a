//! The steps that all three families are made of (section 6).

use super::kinds::find_or_add_kind;
use crate::{
    Cell, Force, Group, Level, Missing, Object, Point, Rng, RuleError, Square, Start, Tables,
};

/// A kind's index, or −1, and a head count.
pub(super) type GroupEntry = (i8, i16);

/// The spread of a group that is given none.
pub(super) const SPREAD: i16 = 16;

pub(super) struct Builder<'a> {
    pub(super) rng: &'a mut Rng,
    pub(super) tables: &'a Tables,
    pub(super) forces: [Force; 3],
    pub(super) levels: Vec<Level>,
}

/// A marker that has been picked.
#[derive(Clone, Copy)]
pub(super) struct Marker {
    level: usize,
    spot: Point,
    room: i8,
    /// Its number among the markers with its id, from 1; 0 if there was none.
    pub(super) rank: i32,
}

/// The squares that a sweep may visit, in its order.
pub(super) fn interior() -> impl Iterator<Item = Square> {
    Square::all().filter(|square| !square.is_border())
}

pub(super) fn furnish(cell: Cell, furniture: u8, rng: &mut Rng) -> Cell {
    let orientation =
        if furniture == 0 { 0 } else { rng.die(4, "the furniture's orientation") - 1 };
    Cell(cell.with_furniture(furniture).0 | orientation.cast_unsigned() << 28)
}

impl Builder<'_> {
    pub(super) fn load(&mut self, map: u16) -> Result<(), RuleError> {
        let map = self.tables.maps.get(&map).ok_or(Missing::Map(map))?.clone();
        self.levels.push(Level { map, kinds: Vec::new(), groups: Vec::new() });
        Ok(())
    }

    pub(super) fn kind(&mut self, level: usize, key: i16, variant: i16) -> Result<i8, RuleError> {
        find_or_add_kind(&mut self.levels[level].kinds, key, variant, self.tables, self.rng)
    }

    /// The kind of one of the request's triples, whatever its quantity.
    pub(super) fn requested(&mut self, level: usize, triple: usize) -> Result<i8, RuleError> {
        let Force { key, variant, .. } = self.forces[triple];
        self.kind(level, key, variant)
    }

    /// The standard entries, which are all on level 0.
    pub(super) fn standard_entries(&mut self) -> Result<[GroupEntry; 3], RuleError> {
        let mut entries = self.forces.map(|force| (-1, force.quantity));
        for (triple, (kind, quantity)) in entries.iter_mut().enumerate() {
            if *quantity > 0 {
                *kind = self.requested(0, triple)?;
            }
        }
        Ok(entries)
    }

    pub(super) fn marker(&mut self, level: usize, id: i32) -> Result<Marker, RuleError> {
        let objects = &self.levels[level].map.objects;
        let mut matching = (objects.iter())
            .filter(|object| object.object_type == Object::MARKER && i32::from(object.id) == id);
        let count = i16::try_from(matching.clone().count()).unwrap_or(i16::MAX);
        let rank = self.rng.die(count, "which marker");
        let object = (matching.nth((rank - 1).max(0) as usize).or(objects.first()))
            .ok_or(RuleError::bad_table("the number of objects on a map", 0, "at least 1"))?;
        Ok(Marker { level, spot: object.at.moved(16, 8), room: object.room as i8, rank })
    }

    pub(super) fn start_at(&mut self, level: usize, id: i32) -> Result<Marker, RuleError> {
        let marker = self.marker(level, id)?;
        self.levels[level].map.start = Start { at: marker.spot, facing: 0, room: marker.room };
        Ok(marker)
    }

    /// Adds a group, and turns its level's start towards it.
    pub(super) fn faced_group(&mut self, marker: Marker, spread: i16, entries: &[GroupEntry]) {
        if entries.iter().all(|entry| entry.0 < 0) || entries.iter().all(|entry| entry.1 <= 0) {
            return;
        }
        let start = &mut self.levels[marker.level].map.start;
        let dx = marker.spot.x / 32 - start.at.x / 32;
        let dy = marker.spot.y / 16 - start.at.y / 16;
        start.facing = match dx.abs() > dy.abs() {
            true if dx > 0 => 2,
            true => 6,
            false if dy < 0 => 0,
            false => 4,
        };
        self.group(marker, spread, entries);
    }

    pub(super) fn group(&mut self, marker: Marker, spread: i16, entries: &[GroupEntry]) {
        let mut group = Group { room: marker.room, ..Group::new(marker.spot, spread) };
        let present = entries.iter().filter(|&&(kind, count)| kind >= 0 && count > 0);
        for (at, &(kind, count)) in present.enumerate() {
            group.kinds[at] = kind;
            group.counts[at] = count as i8;
        }
        if group.kinds[0] >= 0 {
            self.levels[marker.level].groups.push(group);
        }
    }
}
