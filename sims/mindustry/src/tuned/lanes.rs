//! Belts as flat arrays by field.
//!
//! A line of belts runs down one lane, so that a belt's front is in the same lane of the row
//! before. Rows form strips, whose first row is blank; no lane runs from one strip into another.

use std::ops::Range;

use tinyvec::ArrayVec;

use crate::rules::Item;
use crate::rules::state::{Belt, BeltEntry, Boost, Conveyor, State, UNLISTED};

pub(super) const LANES: usize = 16;
pub(super) type Field<T> = [T; LANES];

/// The `y` of an unused place. No step changes it, and it is the greatest as an unsigned integer.
pub(super) const VACANT: f32 = -1e30;
/// A `watch` that no `rear` reaches.
pub(super) const UNWATCHED: f32 = 2.0;

/// The `idle` of a slot whose belt sleeps, or that has none. It stays so while the slot is empty.
pub(super) const NOT_DOZING: f32 = f32::NEG_INFINITY;

/// The bits of [`Row::flags`].
pub(super) mod flag {
    /// Its front is a belt with the same `rot`.
    pub(crate) const ALIGNED: u32 = 1 << 0;
    /// Its front is the belt in the row before, and nothing else gives to that or looks at it.
    pub(crate) const SOLE_GIVER: u32 = 1 << 1;
    /// What it hands to its front starts at `x = 1`.
    pub(crate) const TURNS_RIGHT: u32 = 1 << 2;
    /// The belt in the row after is aligned with it, or its sole giver.
    pub(crate) const FED_IN_LANE: u32 = 1 << 3;
    /// The belt behind is aligned with it, but lies in another lane.
    pub(crate) const FED_OVER_SEAM: u32 = 1 << 4;

    /// It is in the update list, or a ghost.
    pub(crate) const AWAKE: u32 = 1 << 5;
    /// The belt that it is aligned with, or the sole giver of, is updated before it.
    pub(crate) const FRONT_FIRST: u32 = 1 << 7;
    /// The kernel hands its items over: it is the sole giver of a belt that is awake.
    pub(crate) const HANDS: u32 = 1 << 8;
    /// The second pass must ask its front about an item at its end.
    pub(crate) const ASKS: u32 = 1 << 9;
    /// Its front has refused, and will say when that may have changed.
    pub(crate) const WAITS: u32 = 1 << 10;
    /// The kernel's guess for this tick may be wrong.
    pub(crate) const STALE: u32 = 1 << 11;
}

/// What lies on a row of belts.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Cargo {
    /// Oldest first, and then [`VACANT`].
    pub y: [Field<f32>; 3],
    pub rear: Field<f32>,
    /// An item id in each byte, the newest lowest. Bytes beyond the entries mean nothing.
    pub items: Field<u32>,
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Row {
    pub flags: Field<u32>,
    /// The spec's `move`.
    pub step: Field<f32>,
    /// The `rear` from which a waiting giver must be woken.
    pub watch: Field<f32>,
    /// It counts only while the belt is empty and awake.
    pub idle: Field<f32>,
    /// Twice the items that the kernel handed on in earlier ticks, plus 1 if it did in this one.
    pub handed: Field<u32>,
    /// Before and after this tick's update; see [`Phase`].
    pub cargo: [Cargo; 2],
}

impl Row {
    pub(super) const BLANK: Self = Self {
        flags: [0; LANES],
        step: [0.0; LANES],
        watch: [UNWATCHED; LANES],
        idle: [NOT_DOZING; LANES],
        handed: [0; LANES],
        cargo: [const { Cargo { y: [[VACANT; LANES]; 3], rear: [1.0; LANES], items: [0; LANES] } };
            2],
    };
}

/// The `x` that goes with each `y` of a row, in both phases; 0 for an unused place.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct OffsetRow(pub [[Field<f32>; 3]; 2]);

/// A row's boosts, in both phases.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct BoostRow {
    pub speed: Field<f32>,
    pub scale: [Field<f32>; 2],
    pub left: [Field<f32>; 2],
}

impl BoostRow {
    pub(super) const BLANK: Self =
        Self { speed: [0.0; LANES], scale: [[1.0; LANES]; 2], left: [[0.0; LANES]; 2] };
}

/// One of the two copies of what changes. They swap meanings as a tick begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Phase(bool);

impl Phase {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(super) fn other(self) -> Self {
        Self(!self.0)
    }
}

/// A lane of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Slot(u32);

impl Slot {
    #[inline]
    pub(super) fn new(row: usize, lane: usize) -> Self {
        Self((row * LANES + lane) as u32)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn row(self) -> usize {
        self.index() / LANES
    }

    #[inline]
    pub(super) fn lane(self) -> usize {
        self.index() % LANES
    }

    #[inline]
    pub(super) fn ahead(self) -> Self {
        Self(self.0 - LANES as u32)
    }

    #[inline]
    pub(super) fn behind(self) -> Self {
        Self(self.0 + LANES as u32)
    }
}

/// Rows that the kernel moves, or skips, together.
#[derive(Clone, Debug)]
pub(super) struct Strip {
    pub rows: Range<usize>,
    /// False while both phases are equal and another tick would change nothing.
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
    pub feeder: Slot,
    pub fed: Slot,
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
    pub slots: Vec<Slot>,
    /// By slot, the index among the conveyors.
    pub belts: Vec<u32>,
    /// The phase after this tick's updates, and between ticks the present.
    pub after: Phase,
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
    pub(super) fn before(&self) -> Phase {
        self.after.other()
    }

    #[inline]
    pub(super) fn flags(&self, slot: Slot) -> u32 {
        self.rows[slot.row()].flags[slot.lane()]
    }

    #[inline]
    pub(super) fn has(&self, slot: Slot, flag: u32) -> bool {
        self.flags(slot) & flag != 0
    }

    #[inline]
    pub(super) fn flags_mut(&mut self, slot: Slot) -> &mut u32 {
        &mut self.rows[slot.row()].flags[slot.lane()]
    }

    #[inline]
    pub(super) fn strip_mut(&mut self, slot: Slot) -> &mut Strip {
        &mut self.strips[self.strip_of_row[slot.row()] as usize]
    }

    #[inline]
    pub(super) fn rear(&self, slot: Slot, phase: Phase) -> f32 {
        self.rows[slot.row()].cargo[phase.index()].rear[slot.lane()]
    }

    /// The `y` of each place, oldest first.
    #[inline]
    pub(super) fn places(&self, slot: Slot, phase: Phase) -> [f32; 3] {
        let y = &self.rows[slot.row()].cargo[phase.index()].y;
        [y[0][slot.lane()], y[1][slot.lane()], y[2][slot.lane()]]
    }

    #[inline]
    pub(super) fn count(&self, slot: Slot, phase: Phase) -> usize {
        self.places(slot, phase).into_iter().filter(|y| y.is_sign_positive()).count()
    }

    #[inline]
    pub(super) fn is_empty(&self, slot: Slot, phase: Phase) -> bool {
        self.places(slot, phase)[0].is_sign_negative()
    }

    /// The entry at `index`, newest first, of a belt with `count` entries.
    #[inline]
    fn entry(&self, slot: Slot, phase: Phase, count: usize, index: usize) -> BeltEntry {
        let (cargo, lane) = (&self.rows[slot.row()].cargo[phase.index()], slot.lane());
        let place = count.wrapping_sub(index + 1).min(2);
        let id = cargo.items[lane].to_le_bytes()[index];
        let offsets = self.tracks_offsets.then(|| &self.offsets[slot.row()].0[phase.index()]);
        BeltEntry {
            item: Item::from_id(id.into()).unwrap_or(Item::COPPER),
            x: offsets.map_or(0.0, |x| x[place][lane]),
            y: cargo.y[place][lane],
        }
    }

    /// The oldest entry of a belt that is not empty.
    #[inline]
    pub(super) fn head(&self, slot: Slot, phase: Phase) -> BeltEntry {
        let count = self.count(slot, phase);
        self.entry(slot, phase, count, count - 1)
    }

    /// A belt, with an idle time of 0.
    #[inline]
    pub(super) fn belt(&self, slot: Slot, phase: Phase) -> Belt {
        let count = self.count(slot, phase);
        let entry = |index| self.entry(slot, phase, count, index);
        let entries = ArrayVec::from_array_len([entry(0), entry(1), entry(2)], count);
        Belt { entries, rear: self.rear(slot, phase), idle: 0.0 }
    }

    /// Stores all of a belt but its idle time.
    #[inline]
    pub(super) fn set_belt(&mut self, slot: Slot, phase: Phase, belt: &Belt) {
        self.strip_mut(slot).dense |= belt.entries.len() > 1;
        let (cargo, lane) = (&mut self.rows[slot.row()].cargo[phase.index()], slot.lane());
        let [a, b, c] = belt.entries.into_inner().map(|entry| entry.item.id() as u8);
        cargo.items[lane] = u32::from_le_bytes([a, b, c, 0]);
        cargo.rear[lane] = belt.rear;
        for place in 0..3 {
            let entry = belt.entries.get(belt.entries.len().wrapping_sub(place + 1));
            cargo.y[place][lane] = entry.map_or(VACANT, |entry| entry.y);
            if self.tracks_offsets {
                let offsets = &mut self.offsets[slot.row()].0[phase.index()];
                offsets[place][lane] = entry.map_or(0.0, |entry| entry.x);
            }
        }
    }

    /// Adds an entry to a belt that is not full.
    #[inline]
    pub(super) fn push(&mut self, slot: Slot, phase: Phase, entry: BeltEntry) {
        let (place, lane) = (self.count(slot, phase), slot.lane());
        self.strip_mut(slot).dense |= place > 0;
        let cargo = &mut self.rows[slot.row()].cargo[phase.index()];
        cargo.y[place][lane] = entry.y;
        cargo.items[lane] = cargo.items[lane] << 8 | entry.item.id() as u32;
        if self.tracks_offsets {
            self.offsets[slot.row()].0[phase.index()][place][lane] = entry.x;
        }
    }

    /// Undoes a push.
    pub(super) fn pop(&mut self, slot: Slot, phase: Phase) {
        let (place, lane) = (self.count(slot, phase) - 1, slot.lane());
        let cargo = &mut self.rows[slot.row()].cargo[phase.index()];
        cargo.y[place][lane] = VACANT;
        cargo.items[lane] >>= 8;
        if self.tracks_offsets {
            self.offsets[slot.row()].0[phase.index()][place][lane] = 0.0;
        }
    }

    /// Whether the kernel's handover of this tick stands.
    #[inline]
    pub(super) fn has_handed(&self, slot: Slot) -> bool {
        self.rows[slot.row()].handed[slot.lane()] & 1 != 0
    }

    #[inline]
    pub(super) fn cancel_handover(&mut self, slot: Slot) {
        self.rows[slot.row()].handed[slot.lane()] &= !1;
    }

    #[inline]
    pub(super) fn boost(&self, slot: Slot, phase: Phase) -> Boost {
        let (phase, lane) = (phase.index(), slot.lane());
        let row = self.boosts.get(slot.row());
        row.map_or(Boost::NONE, |it| Boost {
            scale: it.scale[phase][lane],
            left: it.left[phase][lane],
        })
    }

    #[inline]
    pub(super) fn set_boost(&mut self, slot: Slot, phase: Phase, boost: Boost) {
        if let Some(row) = self.boosts.get_mut(slot.row()) {
            row.scale[phase.index()][slot.lane()] = boost.scale;
            row.left[phase.index()][slot.lane()] = boost.left;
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
            if self.slots[index] != Slot::default() {
                (conveyor.belt, conveyor.site.boost, conveyor.site.items_out) =
                    self.read(index, conveyor);
            }
            conveyor.site.items_out != before || self.slots[index] == Slot::default()
        };
        state.conveyors.iter_mut().enumerate().map(unpack).collect()
    }
}
