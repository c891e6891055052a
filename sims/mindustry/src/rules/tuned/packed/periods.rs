//! The search for islands that repeat themselves.
//!
//! While belts are packed, the conveyors in the world's state still hold what lay on them at the
//! packing. Each tick compares every island with that moment. One building that differs settles
//! the question, and the one that differed last is asked first, so a tick costs about one
//! comparison for each island.

use super::driver::Tuned;
use super::islands::{Island, Member};
use crate::blocks::{OwnState, Rule, by_state};
use crate::rules::state::{Id, Machine};
use crate::rules::{Factory, Kind};

impl Factory<'_, Tuned> {
    /// Between ticks: notes the period of each island that is as it was at the packing.
    #[inline]
    pub(super) fn search_periods(&mut self) {
        if self.driver.islands.searched.is_empty() {
            return;
        }
        let mut islands = std::mem::take(&mut self.driver.islands);
        let shift = self.state.time - islands.time;
        islands.searched.retain(|&index| {
            let island = &mut islands.all[index as usize];
            if islands.disturbed[index as usize] {
                return false;
            }
            for _ in 0..island.members.len() {
                let (id, first) =
                    (island.members[island.witness].id, island.first.get(island.witness));
                let repeats = match first {
                    Some(first) => self.machine_repeats(id, first, shift),
                    None => self.belt_repeats(id),
                };
                if !repeats {
                    return true;
                }
                island.witness = (island.witness + 1) % island.members.len();
            }
            self.note_period(island);
            islands.repeating += island.members.len();
            false
        });
        self.driver.islands = islands;
    }

    /// `x` is passed over: see [`Factory::run`].
    #[inline]
    fn belt_repeats(&self, id: Id) -> bool {
        let (lanes, conveyor) = (&self.driver.lanes, &self.state.conveyors[id.index()]);
        let first = &conveyor.belt;
        lanes.rear(self.driver.slot(id), lanes.after) == first.rear && {
            let now = lanes.read(id.index(), conveyor).0;
            let mut pairs = now.entries.iter().zip(&first.entries);
            (now.idle, now.entries.len()) == (first.idle, first.entries.len())
                && pairs.all(|(now, first)| (now.item, now.y) == (first.item, first.y))
        }
    }

    /// Whether a machine is as it was, but for its totals, the shift in its times, and the drift of
    /// its drifter. [`super::parking`] checks the drift.
    fn machine_repeats(&mut self, id: Id, first: &Machine, shift: f32) -> bool {
        let Machine { header: now, own } = self.read(id);
        let then = &first.header;
        // The `total_progress` of a crafter that pauses would need a record of its pauses.
        let (meter, was) = (&now.meter, &then.meter);
        let is_steady = meter.work == was.work
            || (meter.blocked, meter.lacking_items) == (was.blocked, was.lacking_items);
        is_steady
            && (now.cursor, now.efficiency, now.stocked)
                == (then.cursor, then.efficiency, then.stocked)
            && by_state!(own, own => {
                now.stamp == then.stamp + if own.asks_timer() { shift } else { 0.0 }
                    && own.repeats(OwnState::of(&first.own), shift)
            })
            && now.items == then.items
    }

    fn note_period(&self, island: &mut Island) {
        island.period = self.driver.tick;
        island.repeated.reserve_exact(island.first.len());
        for Member { id, items_out } in &mut island.members {
            let now = if id.is(Kind::Belt) {
                self.driver.lanes.read(id.index(), &self.state.conveyors[id.index()]).2
            } else {
                let machine = &self.state.machines[id.index()];
                island.repeated.push((machine.header.meter, machine.own.clone()));
                machine.header.site.items_out
            };
            *items_out = (now as u32).wrapping_sub(*items_out);
        }
    }
}
