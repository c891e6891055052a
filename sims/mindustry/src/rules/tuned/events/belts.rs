//! Belts among machines. Each is updated in every tick until it jams, and then rests.

use super::Events;
use super::waits::Waiters;
use crate::blocks::belt::{SIDE_GAP, SPACING};
use crate::rules::num::min;
use crate::rules::state::{Belt, Boost, Id, Link, UNLISTED};
use crate::rules::{Factory, Kind};

/// A `gap` that no `rear` reaches.
const UNWATCHED: f32 = 2.0;

/// Who waits for one belt.
#[derive(Clone, Debug)]
pub(super) struct BeltWaits {
    givers: Waiters,
    /// The least `rear` that one of them needs.
    gap: f32,
    /// The position of the resting belt behind it, whose entries keep their distance from `rear`.
    follower: u32,
}

impl Default for BeltWaits {
    fn default() -> Self {
        Self { givers: Waiters::default(), gap: UNWATCHED, follower: UNLISTED }
    }
}

impl Factory<'_, Events> {
    #[inline]
    pub(super) fn wake_belt_up(&mut self, id: Id) {
        self.driver.schedule.wake(self.state.conveyors[id.index()].site.position);
    }

    #[inline(never)]
    pub(super) fn visit_belt(&mut self, id: Id, position: u32) {
        let before = self.state.conveyors[id.index()].belt;
        self.update_belt(id);
        let belt = &self.state.conveyors[id.index()].belt;
        let (waits, schedule) = (&mut self.driver.belts[id.index()], &mut self.driver.schedule);
        if belt.rear >= waits.gap && !belt.is_full() {
            waits.gap = UNWATCHED;
            waits.givers.wake(schedule);
        }
        if belt.rear != before.rear {
            schedule.wake(std::mem::replace(&mut waits.follower, UNLISTED));
        } else if !belt.entries.is_empty() && *belt == before && self.may_rest(id, &before) {
            self.driver.schedule.leave(position);
            self.driver.counts.resting_belts += 1;
        }
    }

    /// Whether a belt that its update did not change will stay so until it is woken.
    fn may_rest(&mut self, id: Id, belt: &Belt) -> bool {
        let site = self.state.conveyors[id.index()].site;
        if site.boost != Boost::NONE || self.driver.may_switch_belts {
            return false;
        }
        let Some(front) = site.front() else { return true };
        if front.is(Kind::Belt) && self.site(front).rot == site.rot {
            self.driver.belts[front.index()].follower = site.position;
        }
        let mut at_end = belt.entries.iter().filter(|entry| entry.y >= 1.0);
        at_end.all(|entry| self.watch(id, Link::new(front, site.rot), entry.item))
    }

    /// Whether a belt will refuse every item from now on until it wakes the running building.
    pub(super) fn watch_belt(&mut self, giver: Id, to: Link) -> bool {
        let intake = self.intake(to.id());
        let gap = match to.heading().minus(intake.rot) {
            0 => SPACING,
            2 => return true,
            _ if intake.armored && !giver.is(Kind::Belt) => return true,
            _ => SIDE_GAP.next_up(),
        };
        if intake.rear >= gap && !intake.full {
            return false;
        }
        let position = self.driver.running();
        let waits = &mut self.driver.belts[to.id().index()];
        waits.gap = min(waits.gap, gap);
        waits.givers.add(position)
    }
}
