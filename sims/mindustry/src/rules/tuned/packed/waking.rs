//! Givers that wait for a building to make room, and waking them when it may have.

use super::driver::Tuned;
use crate::blocks::Trait;
use crate::blocks::belt::{SIDE_GAP, SPACING};
use crate::rules::num::min;
use crate::rules::state::{Id, Link};
use crate::rules::{Direction, Factory, Item, Kind};

impl Factory<'_, Tuned> {
    /// Wakes whoever may be waiting to give to a building, also through sorters and gates.
    pub(super) fn wake_givers(&mut self, id: Id) {
        self.wake_givers_within(id, 2);
    }

    fn wake_givers_within(&mut self, id: Id, instants: u8) {
        if id.is(Kind::Belt) {
            let site = &self.state.conveyors[id.index()].site;
            let mut sides = site.sides;
            sides[site.rot as usize] = None;
            sides.into_iter().flatten().for_each(|other| self.wake_giver(other, instants));
        } else {
            for index in 0..self.peek(id).neighbours.len() {
                self.wake_giver(self.peek(id).neighbours[index].id(), instants);
            }
        }
    }

    #[inline]
    fn wake_giver(&mut self, id: Id, instants: u8) {
        if id.is(Kind::Belt) {
            self.end_wait(id);
        } else if !id.kind().has(Trait::Instant) {
            self.wake_machine(id);
        } else if instants > 0 {
            self.wake_givers_within(id, instants - 1);
        }
    }

    /// Wakes whoever waits for a machine to make room.
    #[inline]
    pub(super) fn wake_watchers(&mut self, id: Id) {
        if std::mem::take(&mut self.driver.naps.machines[id.index()].watched) {
            self.wake_givers(id);
        }
    }

    /// Whether a building will refuse an item from now on until it wakes the giver.
    pub(super) fn watch(&mut self, giver: Id, to: Link, item: Item) -> bool {
        let id = to.id();
        match id.kind() {
            Kind::Belt => {
                let site = &self.state.conveyors[id.index()].site;
                let gap = match to.heading().minus(site.rot) {
                    0 => SPACING,
                    2 => return true,
                    _ if self.table[site.block].armored && !giver.is(Kind::Belt) => return true,
                    _ => SIDE_GAP.next_up(),
                };
                // The giver has had its turn, so it will never again see the moment before.
                let (slot, lanes) = (self.driver.slot(id), &mut self.driver.lanes);
                let is_closed = lanes.rear(slot, lanes.after) < gap;
                if is_closed {
                    let watch = &mut lanes.rows[slot.row()].watch[slot.lane()];
                    *watch = min(*watch, gap);
                }
                is_closed
            }
            kind if kind.has(Trait::Instant) => Direction::ALL.into_iter().all(|exit| {
                // A change to its configuration may open another exit.
                self.driver.naps.machines[id.index()].watched = true;
                let next = self.peek(id).site.side(exit);
                next.filter(|_| exit != to.heading().opposite()).is_none_or(|next| {
                    (giver.kind().has(Trait::Instant) && next.kind().has(Trait::Instant))
                        || self.watch(id, Link::new(next, exit), item)
                })
            }),
            // Only neighbours are woken, and a bridge may give from afar.
            kind if kind.is_bridge() && giver.is(kind) => false,
            kind if kind.has(Trait::RefusesUntilChanged) => {
                let refuses = !self.accepts(giver, to, item);
                self.driver.naps.machines[id.index()].watched |= refuses;
                refuses
            }
            _ => false,
        }
    }
}
