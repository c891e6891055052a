//! The state of a belt.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::Site;
use crate::blocks::belt::Intake;
use crate::rules::{Direction, Item, Table};

/// An item on a belt.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BeltEntry {
    /// What it is.
    pub item: Item,
    /// Its sideways offset, from -1 to 1, which affects nothing else.
    pub x: f32,
    /// Its place, from 0 at the belt's back to 1 at its front.
    pub y: f32,
}

/// Copper at the middle of the belt's back edge.
impl Default for BeltEntry {
    fn default() -> Self {
        Self { item: Item::COPPER, x: 0.0, y: 0.0 }
    }
}

/// What lies on a belt (spec section 5).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Belt {
    pub(crate) entries: ArrayVec<[BeltEntry; Self::CAPACITY]>,
    pub(crate) rear: f32,
    pub(crate) idle: f32,
}

impl Belt {
    /// The most entries that a belt holds.
    pub const CAPACITY: usize = 3;

    pub(crate) fn new() -> Self {
        Self { entries: ArrayVec::new(), rear: 1.0, idle: 0.0 }
    }

    /// Its entries, newest first. They need not be sorted by `y`.
    pub fn entries(&self) -> &[BeltEntry] {
        &self.entries
    }

    /// The least `y` on it as of its last update, or 1 if it was empty. Givers judge by this.
    pub fn rear(&self) -> f32 {
        self.rear
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.entries.len() == Self::CAPACITY
    }

    /// Adds an entry to a belt that is not full, and resets its idle time.
    ///
    /// QUIRK: the entry goes to index 0 whatever its `y`, and `rear` stays stale (spec section 5,
    /// `belt-side-loading`).
    #[inline]
    pub(crate) fn push(&mut self, entry: BeltEntry) {
        let count = self.entries.len() + 1;
        self.entries.set_len(Self::CAPACITY);
        self.entries.copy_within(0..2, 1);
        self.entries[0] = entry;
        self.entries.set_len(count);
        self.idle = 0.0;
    }

    pub(crate) fn held(&self, item: Item) -> i32 {
        self.entries.iter().filter(|entry| entry.item == item).count() as i32
    }
}

/// A belt as a building.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conveyor {
    pub site: Site,
    /// Its neighbour list, as sides.
    pub neighbours: ArrayVec<[Direction; 4]>,
    pub belt: Belt,
    /// Whether a tick has updated it, or a belt that it was loaded from.
    pub ticked: bool,
    /// Whether it was disabled in its last update.
    pub halted: bool,
}

impl Conveyor {
    /// What a giver sees of it.
    #[inline]
    pub(crate) fn intake(&self, table: &Table) -> Intake {
        let Self { belt, site, .. } = self;
        Intake {
            rear: belt.rear,
            full: belt.is_full(),
            rot: site.rot,
            armored: table[site.block].armored,
        }
    }
}
