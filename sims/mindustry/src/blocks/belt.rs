//! Belts (spec section 5).

use super::prelude::*;
use crate::rules::num::max;
use crate::rules::state::{self, BeltEntry, Site};

/// The gap that an entry keeps to the one ahead, and the `rear` that admits one from behind.
pub(crate) const SPACING: f32 = 0.4;
/// The `rear` above which a belt admits an item from the side.
pub(crate) const SIDE_GAP: f32 = 0.7;
/// Where an item from the side starts.
pub(crate) const SIDE_START: f32 = 0.5;
/// The `ahead` of an entry that has none before it.
pub(crate) const NOTHING_AHEAD: f32 = 100.0;

/// Belts are most of a large world, so each engine keeps their state in its own way, and calls
/// [`run_belt`](Factory::run_belt) and [`Intake::accepts`] itself. They have no header.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Belt;

impl Rule for Belt {
    const TRAITS: &[Trait] = &[Rotates, Sleeps, TakesDrops];

    fn configure<D: Driver>(_: &mut Factory<'_, D>, _: Me, _: Config) {}

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        false
    }
}

/// What a giver sees of a belt.
#[derive(Clone, Copy)]
pub(crate) struct Intake {
    pub rear: f32,
    pub full: bool,
    pub rot: Direction,
    pub armored: bool,
}

impl Intake {
    /// QUIRK: the back needs less room than the sides, so a saturated belt starves its sides
    /// (spec section 12, `belt-side-loading`).
    #[inline]
    pub(crate) fn accepts(self, from: Link) -> bool {
        let has_gap = match from.heading().minus(self.rot) {
            0 => self.rear >= SPACING,
            2 => false,
            _ => self.rear > SIDE_GAP && (!self.armored || from.id().is(Kind::Belt)),
        };
        has_gap && !self.full
    }
}

/// The entry of an item whose heading is `turns` from the belt's `rot`.
#[inline]
pub(crate) fn arrival(item: Item, turns: u8, x_from_behind: f32) -> BeltEntry {
    let (x, y) = match turns {
        0 => (x_from_behind, 0.0),
        3 => (1.0, SIDE_START),
        _ => (-1.0, SIDE_START),
    };
    BeltEntry { item, x, y }
}

/// An entry after one update that moves it by up to `step`.
#[inline]
pub(crate) fn crept(entry: BeltEntry, ahead: f32, step: f32, limit: f32) -> BeltEntry {
    BeltEntry {
        item: entry.item,
        x: toward(entry.x, 0.0, step * 2.0),
        // QUIRK: a lowered limit pulls the entry back (spec section 11, `belt-jam`).
        y: min(entry.y + clamp((ahead - SPACING) - entry.y, 0.0, step), limit),
    }
}

/// How far the entries may go on a belt that leads into the back of one with this `rear`.
#[inline]
pub(crate) fn limit_behind(rear: f32) -> f32 {
    1.0 - max(SPACING - rear, 0.0)
}

/// Moves a belt's entries. `hand_over` tries to pass on one that has reached the end.
#[inline(always)]
pub(crate) fn creep(
    belt: &mut state::Belt,
    step: f32,
    limit: f32,
    mut hand_over: impl FnMut(BeltEntry) -> bool,
) {
    belt.rear = 1.0;
    let mut ahead = NOTHING_AHEAD;
    for index in (0..belt.entries.len()).rev() {
        let entry = crept(belt.entries[index], ahead, step, limit);
        if entry.y >= 1.0 && hand_over(entry) {
            // QUIRK: a refused entry ahead of this one is destroyed (spec section 12, `belt-saves`).
            belt.entries.truncate(index);
            ahead = NOTHING_AHEAD;
        } else {
            belt.entries[index] = entry;
            belt.rear = min(belt.rear, entry.y);
            ahead = entry.y;
        }
    }
}

impl<D: Driver> Factory<'_, D> {
    /// One update of a belt, after its boost; `step` is the spec's `move`. Nothing that a belt
    /// hands over can come back to it at once, so the caller may pass copies. The caller also
    /// takes a belt that has dozed long enough out of the update list.
    #[inline(always)]
    pub(crate) fn run_belt(&mut self, id: Id, belt: &mut state::Belt, site: &Site, step: f32) {
        if belt.entries.is_empty() {
            belt.rear = 1.0;
            belt.idle = if site.boost.is_felt() { 0.0 } else { belt.idle + self.delta() };
            return;
        }
        belt.idle = 0.0;

        let front = site.front();
        let limit = match front.filter(|front| front.is(Kind::Belt)).map(|f| self.intake(f)) {
            Some(next) if next.rot == site.rot => limit_behind(next.rear),
            _ => 1.0,
        };
        creep(belt, step, limit, |entry| {
            let to = front.map(|front| Link::new(front, site.rot));
            let taker = to.filter(|&to| self.accepts(id, to, entry.item));
            taker.map(|to| self.give_offset(id, to, entry.item, entry.x)).is_some()
        });
    }
}
