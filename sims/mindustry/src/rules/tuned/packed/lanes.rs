//! Belts as flat arrays by field.
//!
//! A line of belts runs down one lane, so that a belt's front is in the same lane of the row
//! before. Rows form strips, whose first row is blank; no lane runs from one strip into another.

use std::ops::Range;

use tinyvec::ArrayVec;

use super::rows::{BoostRow, Cell, Moment, OffsetRow, Row, VACANT};
use crate::rules::Item;
use crate::rules::state::{Belt, BeltEntry, Boost, Conveyor, State, UNLISTED};

/// Rows that the kernel moves, or skips, together.
#[derive(Clone, Debug)]
pub(super) struct Strip {
    pub rows: Range<usize>,
    /// False while both moments are equal and another tick would change nothing.
    pub restless: bool,
    /// Whether any of its belts has had a boost.
    pub boosted: bool,
    /// Whether any of its belts has held more than one entry.
    pub dense: bool,
}

/// An aligned pair of belts in different lanes. The slot ahead of the feeder's holds a ghost: a
/// motionless entry at the other belt's `rear`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seam {
    pub feeder: Cell,
    pub fed: Cell,
}

/// All of a world's belts.
#[derive(Clone, Debug, Default)]
pub(super) struct Lanes {
    pub rows: Vec<Row>,
    /// Empty while `x` is not tracked.
    pub offsets: Vec<OffsetRow>,
    /// Empty in a world where no belt has or can get a boost.
    pub boosts: Vec<BoostRow>,
    pub strips: Vec<Strip>,
    pub strip_of_row: Vec<u32>,
    pub seams: Vec<Seam>,
    /// By index among the conveyors; the default for one that is not packed.
    pub slots: Vec<Cell>,
    /// By slot, the index among the conveyors.
    pub belts: Vec<u32>,
    /// The moment after this tick's updates, and between ticks the present.
    pub after: Moment,
    /// While this is false every `x` is 0.
    pub tracks_offsets: bool,
}

impl Lanes {
    /// Starts or stops keeping each entry's `x`. It starts at 0.
    #[inline]
    pub(super) fn track_offsets(&mut self, tracks: bool) {
        if std::mem::replace(&mut self.tracks_offsets, tracks) != tracks {
            self.offsets = vec![OffsetRow::default(); if tracks { self.rows.len() } else { 0 }];
        }
    }

    #[inline]
    pub(super) fn before(&self) -> Moment {
        self.after.other()
    }

    #[inline]
    pub(super) fn flags(&self, slot: Cell) -> u32 {
        self.rows[slot.row()].flags[slot.lane()]
    }

    #[inline]
    pub(super) fn has(&self, slot: Cell, flag: u32) -> bool {
        self.flags(slot) & flag != 0
    }

    #[inline]
    pub(super) fn flags_mut(&mut self, slot: Cell) -> &mut u32 {
        &mut self.rows[slot.row()].flags[slot.lane()]
    }

    #[inline]
    pub(super) fn strip_mut(&mut self, slot: Cell) -> &mut Strip {
        &mut self.strips[self.strip_of_row[slot.row()] as usize]
    }

    #[inline]
    pub(super) fn rear(&self, slot: Cell, moment: Moment) -> f32 {
        self.rows[slot.row()].cargo[moment.index()].rear[slot.lane()]
    }

    /// The `y` of each place, oldest first.
    #[inline]
    pub(super) fn places(&self, slot: Cell, moment: Moment) -> [f32; 3] {
        let y = &self.rows[slot.row()].cargo[moment.index()].y;
        [y[0][slot.lane()], y[1][slot.lane()], y[2][slot.lane()]]
    }

    #[inline]
    pub(super) fn count(&self, slot: Cell, moment: Moment) -> usize {
        self.places(slot, moment).into_iter().filter(|y| y.is_sign_positive()).count()
    }

    #[inline]
    pub(super) fn is_empty(&self, slot: Cell, moment: Moment) -> bool {
        self.places(slot, moment)[0].is_sign_negative()
    }

    /// The entry at `index`, newest first, of a belt with `count` entries.
    #[inline]
    fn entry(&self, slot: Cell, moment: Moment, count: usize, index: usize) -> BeltEntry {
        let (cargo, lane) = (&self.rows[slot.row()].cargo[moment.index()], slot.lane());
        let place = count.wrapping_sub(index + 1).min(2);
        let id = cargo.items[lane].to_le_bytes()[index];
        let offsets = self.tracks_offsets.then(|| &self.offsets[slot.row()].0[moment.index()]);
        BeltEntry {
            item: Item::from_id(id.into()).unwrap_or(Item::COPPER),
            x: offsets.map_or(0.0, |x| x[place][lane]),
            y: cargo.y[place][lane],
        }
    }

    /// The oldest entry of a belt that is not empty.
    #[inline]
    pub(super) fn head(&self, slot: Cell, moment: Moment) -> BeltEntry {
        let count = self.count(slot, moment);
        self.entry(slot, moment, count, count - 1)
    }

    /// A belt, with an idle time of 0.
    #[inline]
    pub(super) fn belt(&self, slot: Cell, moment: Moment) -> Belt {
        let count = self.count(slot, moment);
        let entry = |index| self.entry(slot, moment, count, index);
        let entries = ArrayVec::from_array_len([entry(0), entry(1), entry(2)], count);
        Belt { entries, rear: self.rear(slot, moment), idle: 0.0 }
    }

    /// Stores all of a belt but its idle time.
    #[inline]
    pub(super) fn set_belt(&mut self, slot: Cell, moment: Moment, belt: &Belt) {
        self.strip_mut(slot).dense |= belt.entries.len() > 1;
        let (cargo, lane) = (&mut self.rows[slot.row()].cargo[moment.index()], slot.lane());
        let [a, b, c] = belt.entries.into_inner().map(|entry| entry.item.id() as u8);
        cargo.items[lane] = u32::from_le_bytes([a, b, c, 0]);
        cargo.rear[lane] = belt.rear;
        for place in 0..3 {
            let entry = belt.entries.get(belt.entries.len().wrapping_sub(place + 1));
            cargo.y[place][lane] = entry.map_or(VACANT, |entry| entry.y);
            if self.tracks_offsets {
                let offsets = &mut self.offsets[slot.row()].0[moment.index()];
                offsets[place][lane] = entry.map_or(0.0, |entry| entry.x);
            }
        }
    }

    /// Adds an entry to a belt that is not full.
    #[inline]
    pub(super) fn push(&mut self, slot: Cell, moment: Moment, entry: BeltEntry) {
        let (place, lane) = (self.count(slot, moment), slot.lane());
        self.strip_mut(slot).dense |= place > 0;
        let cargo = &mut self.rows[slot.row()].cargo[moment.index()];
        cargo.y[place][lane] = entry.y;
        cargo.items[lane] = cargo.items[lane] << 8 | entry.item.id() as u32;
        if self.tracks_offsets {
            self.offsets[slot.row()].0[moment.index()][place][lane] = entry.x;
        }
    }

    /// Undoes a push.
    pub(super) fn pop(&mut self, slot: Cell, moment: Moment) {
        let (place, lane) = (self.count(slot, moment) - 1, slot.lane());
        let cargo = &mut self.rows[slot.row()].cargo[moment.index()];
        cargo.y[place][lane] = VACANT;
        cargo.items[lane] >>= 8;
        if self.tracks_offsets {
            self.offsets[slot.row()].0[moment.index()][place][lane] = 0.0;
        }
    }

    /// Whether the kernel's handover of this tick stands.
    #[inline]
    pub(super) fn has_handed(&self, slot: Cell) -> bool {
        self.rows[slot.row()].handed[slot.lane()] & 1 != 0
    }

    #[inline]
    pub(super) fn cancel_handover(&mut self, slot: Cell) {
        self.rows[slot.row()].handed[slot.lane()] &= !1;
    }

    #[inline]
    pub(super) fn boost(&self, slot: Cell, moment: Moment) -> Boost {
        let (moment, lane) = (moment.index(), slot.lane());
        let row = self.boosts.get(slot.row());
        row.map_or(Boost::NONE, |it| Boost {
            scale: it.scale[moment][lane],
            left: it.left[moment][lane],
        })
    }

    #[inline]
    pub(super) fn set_boost(&mut self, slot: Cell, moment: Moment, boost: Boost) {
        if let Some(row) = self.boosts.get_mut(slot.row()) {
            row.scale[moment.index()][slot.lane()] = boost.scale;
            row.left[moment.index()][slot.lane()] = boost.left;
        }
    }

    /// Between ticks: a belt's contents, boost and count of items handed on.
    pub(super) fn read(&self, index: usize, conveyor: &Conveyor) -> (Belt, Boost, u64) {
        let slot = self.slots[index];
        let (row, lane) = (&self.rows[slot.row()], slot.lane());
        let mut belt = self.belt(slot, self.after);
        if conveyor.site.position == UNLISTED {
            belt.idle = conveyor.belt.idle;
        } else if belt.entries.is_empty() {
            belt.idle = row.idle[lane];
        }
        let items_out = conveyor.site.items_out.wrapping_add(row.handed[lane].div_ceil(2).into());
        (belt, self.boost(slot, self.after), items_out)
    }

    /// Returns the belts to `state`, and says for each whether it may be busy: a packed belt is
    /// not, unless the kernel has handed on some of its items.
    pub(super) fn unpack(&self, state: &mut State) -> Vec<bool> {
        let unpack = |(index, conveyor): (usize, &mut Conveyor)| {
            let before = conveyor.site.items_out;
            if self.slots[index] != Cell::default() {
                let (belt, boost, items_out) = self.read(index, conveyor);
                conveyor.belt = belt;
                conveyor.site.boost = boost;
                conveyor.site.items_out = items_out;
            }
            conveyor.site.items_out != before || self.slots[index] == Cell::default()
        };
        state.conveyors.iter_mut().enumerate().map(unpack).collect()
    }
}
