//! Belts in the second pass: keeping the kernel's guess where it holds, and repairing it where not.
//!
//! A belt whose turn is still to come is read and changed in the moment before its update, and any
//! other in the moment after. A repair runs the shared rule from the first into the second. It can
//! only spoil the guesses for belts whose turn is still to come, so one walk of the list is enough.

use super::driver::Tuned;
use super::kernel::LOWEST_LIMIT;
use super::rows::{Cell, NOT_DOZING, UNWATCHED, flag};
use crate::blocks::belt::{NOTHING_AHEAD, SPACING, arrival, crept};
use crate::rules::Kind;
use crate::rules::factory::{Factory, SLEEP_TIME};
use crate::rules::num::min;
use crate::rules::state::{BeltEntry, Boost, Id, Link, Site, State, UNLISTED};

impl Tuned {
    /// Sets the flags of a listed belt that follow from the update list. Returns those that changed.
    #[inline]
    pub(super) fn derive_link(&mut self, state: &State, id: Id) -> u32 {
        let (site, slot) = (&state.conveyors[id.index()].site, self.slot(id));
        let old = self.lanes.flags(slot);
        let mut new = old & !(flag::FRONT_FIRST | flag::HANDS | flag::ASKS);
        if let Some(front) = site.front() {
            if old & (flag::ALIGNED | flag::SOLE_GIVER) != 0 {
                let position = state.conveyors[front.index()].site.position;
                new |= flag::FRONT_FIRST * u32::from(position < site.position);
                new |= flag::HANDS * u32::from(old & flag::SOLE_GIVER != 0 && position != UNLISTED);
            }
            new |= flag::ASKS * u32::from(new & (flag::HANDS | flag::WAITS) == 0);
        }
        *self.lanes.flags_mut(slot) = new;
        self.lanes.strip_mut(slot).restless = true;
        old ^ new
    }

    /// The belt whose guess reads this one.
    #[inline]
    fn feeder(&self, slot: Cell, site: &Site) -> Option<Id> {
        if self.lanes.has(slot, flag::FED_IN_LANE) {
            return Some(self.belt_in(slot.behind()));
        }
        site.side(site.rot.opposite()).filter(|_| self.lanes.has(slot, flag::FED_OVER_SEAM))
    }
}

impl Factory<'_, Tuned> {
    #[inline]
    fn belt_site(&self, id: Id) -> &Site {
        &self.state.conveyors[id.index()].site
    }

    #[inline]
    fn is_pending(&self, belt: Id) -> bool {
        self.driver.is_pending(self.belt_site(belt).position)
    }

    /// Has a belt repaired, if its turn is still to come.
    #[inline]
    pub(super) fn spoil(&mut self, id: Id) {
        let (position, slot) = (self.belt_site(id).position, self.driver.slot(id));
        if self.driver.is_pending(position) {
            *self.driver.lanes.flags_mut(slot) |= flag::STALE;
            self.driver.due.insert(position);
        }
    }

    /// Follows a change in a belt's position, for it and for its feeder.
    pub(super) fn relink_around(&mut self, id: Id) {
        let feeder = self.driver.feeder(self.driver.slot(id), self.belt_site(id));
        for belt in [Some(id), feeder].into_iter().flatten() {
            if self.belt_site(belt).position == UNLISTED {
                continue;
            }
            let changed = self.driver.derive_link(&self.state, belt);
            let lanes = &self.driver.lanes;
            // The order of two belts matters only if the feeder holds something.
            if changed & (flag::FRONT_FIRST | flag::HANDS) != 0
                && self.is_pending(belt)
                && !lanes.is_empty(self.driver.slot(belt), lanes.before())
                && let Some(front) = self.belt_site(belt).front()
            {
                self.spoil(belt);
                self.spoil(front);
            }
        }
    }

    #[inline]
    pub(super) fn stop_at_belt(&mut self, id: Id) {
        let (lanes, slot) = (&self.driver.lanes, self.driver.slot(id));
        if lanes.has(slot, flag::STALE) {
            return self.repair(id, slot);
        }
        // The guess is that the front refuses.
        let site = self.belt_site(id);
        let is_at_end = lanes.has(slot, flag::ASKS) && lanes.places(slot, lanes.after)[0] >= 1.0;
        let Some(front) = site.front().filter(|_| is_at_end) else { return };
        let (to, item) = (Link::new(front, site.rot), lanes.head(slot, lanes.after).item);
        if self.accepts(id, to, item) {
            self.repair(id, slot);
        } else if self.watch(id, to, item) {
            *self.driver.lanes.flags_mut(slot) ^= flag::ASKS | flag::WAITS;
        }
    }

    /// Lets a waiting belt ask its front again.
    #[inline]
    pub(super) fn end_wait(&mut self, id: Id) {
        let (position, tuned) = (self.belt_site(id).position, &mut self.driver);
        let slot = tuned.slot(id);
        if tuned.lanes.has(slot, flag::WAITS) {
            *tuned.lanes.flags_mut(slot) ^= flag::ASKS | flag::WAITS;
            tuned.lanes.strip_mut(slot).restless = true;
            if tuned.is_pending(position) {
                tuned.due.insert(position);
            }
        }
    }

    /// Updates a belt by the shared rule, in place of the kernel's guess.
    fn repair(&mut self, id: Id, slot: Cell) {
        self.end_wait(id);
        *self.driver.lanes.flags_mut(slot) &= !flag::STALE;
        self.retract_handover(slot);

        let (mut site, lanes) = (*self.belt_site(id), &self.driver.lanes);
        let (before, after) = (lanes.before(), lanes.after);
        let (mut belt, guessed_rear) = (lanes.belt(slot, before), lanes.rear(slot, after));
        let feeder = self.driver.feeder(slot, &site);
        if let Some(feeder) = feeder.filter(|&feeder| lanes.has_handed(self.driver.slot(feeder))) {
            if self.is_pending(feeder) {
                self.driver.lanes.cancel_handover(slot.behind());
                self.spoil(feeder);
            } else {
                belt.push(self.handed_entry(feeder, &site));
            }
        }

        site.boost = self.driver.lanes.boost(slot, before);
        let step = self.table[site.block].speed * site.boost.elapse(self.state.delta);
        let was_empty = belt.entries.is_empty();
        self.run_belt(id, &mut belt, &site, step);
        let lanes = &mut self.driver.lanes;
        let (row, lane) = (&mut lanes.rows[slot.row()], slot.lane());
        // The kernel has counted this tick's idle time already.
        belt.idle = if was_empty && belt.idle > 0.0 { row.idle[lane] } else { 0.0 };
        row.idle[lane] = belt.idle;
        let opened = belt.rear >= row.watch[lane];
        lanes.set_belt(slot, after, &belt);
        lanes.set_boost(slot, after, site.boost);
        lanes.strip_mut(slot).restless = true;

        if let Some(feeder) = feeder.filter(|&feeder| self.is_pending(feeder)) {
            let (lanes, behind) = (&self.driver.lanes, self.driver.slot(feeder));
            let limit_differs = min(guessed_rear, SPACING) != min(belt.rear, SPACING);
            let was_refused =
                lanes.has(behind, flag::HANDS) && lanes.places(behind, after)[0] >= 1.0;
            if was_refused || (limit_differs && !lanes.is_empty(behind, before)) {
                self.spoil(feeder);
            }
        }
        if opened {
            self.driver.lanes.rows[slot.row()].watch[lane] = UNWATCHED;
            self.wake_givers(id);
        }
        if belt.idle >= SLEEP_TIME {
            // It may be woken, and updated again, in this very tick.
            let lanes = &mut self.driver.lanes;
            lanes.set_belt(slot, before, &belt);
            lanes.set_boost(slot, before, site.boost);
            *lanes.flags_mut(slot) &= !flag::AWAKE;
            lanes.rows[slot.row()].idle[lane] = NOT_DOZING;
            self.state.conveyors[id.index()].belt.idle = belt.idle;
            self.retire(id);
        }
    }

    /// Takes back the entry that the kernel moved from this belt to its front, if it did.
    #[inline]
    fn retract_handover(&mut self, slot: Cell) {
        if self.driver.lanes.has_handed(slot) {
            self.driver.lanes.cancel_handover(slot);
            let front = self.driver.belt_in(slot.ahead());
            if self.is_pending(front) {
                self.spoil(front);
            } else {
                self.driver.lanes.pop(slot.ahead(), self.driver.lanes.after);
            }
        }
    }

    /// The entry that the kernel moved from a belt to the one at `to`, as it arrived.
    fn handed_entry(&self, from: Id, to: &Site) -> BeltEntry {
        let (lanes, slot) = (&self.driver.lanes, self.driver.slot(from));
        let step = lanes.rows[slot.row()].step[slot.lane()];
        let left = crept(lanes.head(slot, lanes.before()), NOTHING_AHEAD, step, 1.0);
        arrival(left.item, self.belt_site(from).rot.minus(to.rot), left.x)
    }

    /// Gives a belt an entry, and wakes it.
    pub(super) fn push_entry(&mut self, id: Id, entry: BeltEntry) {
        let (slot, was_asleep) = (self.driver.slot(id), self.belt_site(id).position == UNLISTED);
        self.rouse(id);
        let is_pending = self.is_pending(id);
        let lanes = &mut self.driver.lanes;
        let (after, strip) = (lanes.after, lanes.strip_mut(slot));
        strip.restless = true;
        let boost_is_due = was_asleep && strip.boosted;
        if !is_pending {
            return lanes.push(slot, after, entry);
        }
        lanes.push(slot, after.other(), entry);
        if boost_is_due || lanes.has(slot, flag::STALE) {
            return self.spoil(id);
        }

        // As in the kernel, the new entry moves last, so the rest of the guess stands. No later
        // feeder is misled: one that is aligned has just had its turn, or sees no entry from 0.4 on.
        let places = lanes.places(slot, after);
        let ahead = places.get(lanes.count(slot, after).wrapping_sub(1)).unwrap_or(&NOTHING_AHEAD);
        let (row, lane) = (&mut lanes.rows[slot.row()], slot.lane());
        let moved = crept(entry, *ahead, row.step[lane], 1.0);
        if moved.y > LOWEST_LIMIT {
            return self.spoil(id);
        }
        let rear = &mut row.cargo[after.index()].rear[lane];
        *rear = min(*rear, moved.y);
        lanes.push(slot, after, moved);
    }

    /// Gives a belt the effect of the `boost` operation.
    pub(super) fn raise_boost(&mut self, id: Id, by: Boost) {
        debug_assert!(id.is(Kind::Belt) && !self.driver.lanes.boosts.is_empty());
        let (slot, position) = (self.driver.slot(id), self.belt_site(id).position);
        let (is_pending, lanes) = (self.is_pending(id), &mut self.driver.lanes);
        let strip = lanes.strip_mut(slot);
        strip.restless = true;
        strip.boosted = true;

        let (before, after) = (lanes.before(), lanes.after);
        let guessed = lanes.boost(slot, after);
        let mut boost = if is_pending { lanes.boost(slot, before) } else { guessed };
        boost.raise(by);
        if is_pending || position == UNLISTED {
            lanes.set_boost(slot, before, boost);
        }
        if is_pending {
            boost.elapse(self.state.delta);
        }
        lanes.set_boost(slot, after, boost);
        if boost.scale != guessed.scale {
            self.spoil(id);
        }
    }
}
