//! The second pass of a tick: the update list in its true order, with most stops left out.

use sametick_core::OverBudget;

use super::driver::{Tuned, drowsy_from};
use super::kernel::Pass;
use super::lanes::Lanes;
use super::rows::{Cell, UNWATCHED, flag};
use crate::blocks::belt::SPACING;
use crate::rules::Kind;
use crate::rules::Tuning;
use crate::rules::factory::{Factory, SLEEP_TIME};
use crate::rules::num::min;
use crate::rules::state::UNLISTED;

/// Strips are checked for rest once in this many ticks.
const JUDGING_PERIOD: u32 = 16;
/// A spell that ends early ends after a multiple of this many ticks.
const SHORTEST_SPELL: u32 = 64;

impl Factory<'_, Tuned> {
    /// Runs up to `ticks`, after which `more` will run before anybody looks at the world. Returns
    /// how many it ran: fewer if it is time to end the spell.
    pub(super) fn run(
        &mut self,
        ticks: u64,
        more: u64,
        tuning: &Tuning,
    ) -> Result<u64, OverBudget> {
        let mut ran = 0;
        while ran < ticks && self.paid().is_ok() {
            ran += 1;
            // `x` affects nothing, and forgets its past; so only its last ticks need be run.
            self.driver.lanes.track_offsets(ticks - ran + more <= self.driver.centring_ticks);
            self.driver.tick += 1;
            self.driver.next = 0;
            self.tick(|factory| factory.walk(tuning));
            self.search_periods();

            let tuned = &self.driver;
            let may_end = tuned.tick.is_multiple_of(SHORTEST_SPELL);
            let has_enough = tuned.islands.repeating >= tuned.enough_repeating;
            if (may_end && has_enough) || tuned.threatens_parked(&self.state) {
                break;
            }
        }
        self.catch_up_all();
        self.afford(0);
        self.paid().map(|()| ran)
    }

    #[inline]
    fn walk(&mut self, tuning: &Tuning) {
        self.move_belts(tuning);
        self.ring_alarms();
        while let Some(position) = self.driver.due.first_from(self.driver.next) {
            self.driver.next = position + 1;
            let id = self.state.order[position as usize];
            if id.is(Kind::Belt) {
                self.driver.due.remove(position);
                self.stop_at_belt(id);
            } else {
                self.stop_at_machine(id, position);
            }
        }
        self.driver.next = UNLISTED;
    }

    /// The first pass, and the stops that it calls for.
    fn move_belts(&mut self, tuning: &Tuning) {
        let tuned = &mut self.driver;
        tuned.lanes.place_ghosts();
        let mut alerts = std::mem::take(&mut tuned.alerts);
        let delta = self.state.delta;
        let pass = Pass {
            delta,
            idle_alert: if tuned.parked_list_end > 0 { drowsy_from(delta) } else { SLEEP_TIME },
            judges: tuned.tick.is_multiple_of(JUDGING_PERIOD),
            after: tuned.lanes.after.other(),
            tracks_offsets: tuned.lanes.tracks_offsets,
        };
        tuned.lanes.advance(pass, tuning, &mut alerts);
        tuned.drowsy_belts = 0;

        for alert in alerts.drain(..) {
            let slots = |lanes| set_bits(lanes).map(|lane| Cell::new(alert.row as usize, lane));
            for slot in slots(alert.asks) {
                self.driver.due.insert(self.state.site(self.driver.belt_in(slot)).position);
            }
            for slot in slots(alert.stale) {
                let idle = self.driver.lanes.rows[slot.row()].idle[slot.lane()];
                if idle > 0.0 && idle < SLEEP_TIME {
                    self.driver.drowsy_belts += 1;
                } else {
                    self.spoil(self.driver.belt_in(slot));
                }
            }
            for slot in slots(alert.opened) {
                self.driver.lanes.rows[slot.row()].watch[slot.lane()] = UNWATCHED;
                self.wake_givers(self.driver.belt_in(slot));
            }
        }
        self.driver.alerts = alerts;

        // A ghost shows the `rear` from before the update, which is wrong for a later feeder.
        for index in 0..self.driver.lanes.seams.len() {
            let (lanes, seam) = (&self.driver.lanes, self.driver.lanes.seams[index]);
            let seen = |moment| min(lanes.rear(seam.fed, moment), SPACING);
            if lanes.has(seam.feeder, flag::FRONT_FIRST)
                && seen(lanes.before()) != seen(lanes.after)
            {
                self.spoil(self.driver.belt_in(seam.feeder));
            }
        }
    }
}

impl Lanes {
    /// Between ticks: brings each seam's ghost up to date.
    fn place_ghosts(&mut self) {
        for index in 0..self.seams.len() {
            let (ghost, fed) = (self.seams[index].feeder.ahead(), self.seams[index].fed);
            // No `limit` tells one `rear` from 0.4 on from another.
            let rear = min(self.rear(fed, self.after), SPACING);
            if rear != self.rear(ghost, self.after) {
                let cargo = &mut self.rows[ghost.row()].cargo[self.after.index()];
                cargo.y[0][ghost.lane()] = rear;
                cargo.rear[ghost.lane()] = rear;
                self.strip_mut(ghost).restless = true;
            }
        }
    }
}

fn set_bits(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
