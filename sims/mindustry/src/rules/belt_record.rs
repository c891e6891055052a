//! A belt's part of a saved game (spec section 5).

use crate::rules::factory::Factory;
use crate::rules::plain::Plain;
use crate::rules::state::{Belt, BeltEntry, Id, Site};
use crate::rules::{Item, RuleError};

/// The layout of a belt record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordRevision {
    /// Revision 0, which v7 writes.
    V7,
    /// Revision 1, which v8 writes.
    V8,
}

impl Belt {
    /// The revision 1 record that the game would save.
    ///
    /// QUIRK: both coordinates are truncated toward zero, so saving moves entries (spec section
    /// 11, `belt-saves`).
    pub fn record(&self) -> Vec<u8> {
        let mut record = (self.entries.len() as i32).to_be_bytes().to_vec();
        for entry in &self.entries {
            record.extend((entry.item.id() as i16).to_be_bytes());
            record.extend([entry.x * 127.0, entry.y * 255.0 - 128.0].map(|at| at as i8 as u8));
        }
        record
    }

    pub(crate) fn from_record(record: &[u8], revision: RecordRevision) -> Result<Self, RuleError> {
        let Some((count, body)) = record.split_first_chunk() else {
            return Err(RuleError::BadRecord("is shorter than its four-byte count".to_owned()));
        };
        let (count, (entries, rest)) = (i32::from_be_bytes(*count), body.as_chunks::<4>());
        if usize::try_from(count) != Ok(entries.len()) || !rest.is_empty() {
            let cause =
                format!("counts {count} entries of 4 bytes, and {} bytes follow", body.len());
            return Err(RuleError::BadRecord(cause));
        }
        let mut belt = Self::new();
        for &bytes in entries.iter().take(Self::CAPACITY) {
            let (id, x, y) = match (revision, bytes) {
                (RecordRevision::V7, [id, x, y, _]) => (id.into(), x, y),
                (RecordRevision::V8, [high, low, x, y]) => (i16::from_be_bytes([high, low]), x, y),
            };
            let item = usize::try_from(id).ok().and_then(Item::from_id);
            belt.entries.push(BeltEntry {
                item: item
                    .ok_or_else(|| RuleError::BadRecord(format!("has the unknown item id {id}")))?,
                x: f32::from(x as i8) / 127.0,
                y: (f32::from(y as i8) + 128.0) / 255.0,
            });
        }
        Ok(belt)
    }
}

impl Factory<'_, Plain> {
    /// Replaces a belt by a new one with these contents.
    pub(crate) fn load_belt(&mut self, old: Id, mut belt: Belt) {
        let before = self.state.conveyors[old.index()];
        let mut site = Site::new(before.site.block, before.site.origin(), before.site.rot);
        if self.is_v8() && before.site.boost.scale != 1.0 {
            site.boost = before.site.boost;
        }
        self.remove(old);
        let id = self.begin_placing(site);

        // QUIRK: loading runs one update, as if the belt had no front (spec section 5,
        // `belt-saves`). `site` has no sides.
        let dt = if before.ticked { self.state.delta * site.boost.scale } else { 0.0 };
        self.run_belt(id, &mut belt, &site, self.table[site.block].speed * dt);
        let conveyor = &mut self.state.conveyors[id.index()];
        conveyor.belt = belt;
        conveyor.ticked = before.ticked;
        self.relink(id);
    }
}
