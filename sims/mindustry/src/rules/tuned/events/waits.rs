//! Buildings that wait for another to make room or to gain an item, and waking them when it may
//! have.

use super::Events;
use super::doors::takes_only_its_inputs;
use super::naps::Napper;
use super::schedule::Schedule;
use crate::blocks::sorter::Sorter;
use crate::blocks::{Rule, Trait};
use crate::rules::state::{Id, ItemSet, Link};
use crate::rules::{Factory, Item, Kind};

/// The positions of those who wait for one building.
#[derive(Clone, Debug, Default)]
pub(super) struct Waiters {
    count: u32,
    positions: [u32; 11],
}

impl Waiters {
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Returns whether there was a place. Whoever finds none must stay awake.
    #[inline]
    pub(super) fn add(&mut self, position: u32) -> bool {
        if self.positions.iter().take(self.count as usize).any(|&known| known == position) {
            return true;
        }
        let Some(place) = self.positions.get_mut(self.count as usize) else { return false };
        *place = position;
        self.count += 1;
        true
    }

    #[inline]
    pub(super) fn wake(&mut self, schedule: &mut Schedule) {
        let count = std::mem::take(&mut self.count) as usize;
        self.positions.iter().take(count).for_each(|&position| schedule.wake(position));
    }
}

impl Napper {
    #[inline]
    pub(super) fn wake_givers(&mut self, schedule: &mut Schedule) {
        self.awaited = ItemSet::default();
        self.givers.wake(schedule);
    }
}

/// What changes whenever a machine's own update makes room in it, and the kinds that it holds.
#[derive(Clone, Copy)]
pub(super) struct StockMark {
    room: (u64, i32, f64),
    kinds: ItemSet,
}

impl Factory<'_, Events> {
    #[inline(always)]
    pub(super) fn stock_mark(&self, id: Id) -> StockMark {
        let header = self.peek(id);
        let room = (header.site.items_out, header.items.total(), header.meter.made);
        StockMark { room, kinds: header.items.kinds() }
    }

    #[inline(always)]
    pub(super) fn wake_waiters_after_update<K: Rule>(&mut self, id: Id, before: StockMark) {
        let (now, capacity) = (self.stock_mark(id), self.stats(id).item_capacity);
        let items = &self.state.machines[id.index()].header.items;
        let (napper, schedule) = (&mut self.driver.machines[id.index()], &mut self.driver.schedule);
        let may_have_room = if napper.has_room_by_item {
            { napper.awaited }.any(|item| items.held(item) < capacity)
        } else {
            Trait::RefusesUntilUpdated.is_of::<K>() || now.room != before.room
        };
        if may_have_room {
            napper.wake_givers(schedule);
        }
        if !now.kinds.without(before.kinds).is_empty() {
            napper.takers.wake(schedule);
        }
    }

    #[inline]
    pub(super) fn wake_all_waiters(&mut self, id: Id) {
        let (napper, schedule) = (&mut self.driver.machines[id.index()], &mut self.driver.schedule);
        napper.wake_givers(schedule);
        napper.takers.wake(schedule);
    }

    /// Whether a building will refuse an item from now on until it wakes the running one.
    #[inline(always)]
    pub(super) fn watch(&mut self, giver: Id, to: Link, item: Item) -> bool {
        if to.id().is(Kind::Belt) {
            return self.watch_belt(giver, to);
        }
        self.driver.door(to).is_shut_to(item) || self.watch_machine(giver, to, item)
    }

    fn watch_machine(&mut self, giver: Id, to: Link, item: Item) -> bool {
        let (id, kind) = (to.id(), to.id().kind());
        if kind.has(Trait::Instant) {
            return self.watch_exits(giver, to, item);
        }
        let says_when =
            kind.has(Trait::RefusesUntilChanged) || kind.has(Trait::RefusesUntilUpdated);
        if !says_when || self.accepts(giver, to, item) {
            return false;
        }
        let napper = &mut self.driver.machines[id.index()];
        napper.awaited = napper.awaited.union(ItemSet::of([item]));
        self.watch_room(id)
    }

    /// Watches each building to which a sorter or gate could pass an item.
    fn watch_exits(&mut self, giver: Id, to: Link, item: Item) -> bool {
        let id = to.id();
        let turns: &[i32] = match id.is(Kind::Sorter) {
            true if Sorter::passes_straight(self, id, item) => &[0],
            true => &[1, 3],
            false => &[0, 1, 3],
        };
        let is_second_in_chain = giver.kind().has(Trait::Instant);
        for &turns in turns {
            let exit = to.heading().turned(turns);
            if let Some(next) = self.peek(id).site.side(exit)
                && !(is_second_in_chain && next.kind().has(Trait::Instant))
                && !self.watch(id, Link::new(next, exit), item)
            {
                return false;
            }
        }
        // A program may open another exit.
        !self.driver.is_programmed || self.watch_room(id)
    }

    /// Has the running building woken when a machine makes room.
    #[inline]
    pub(super) fn watch_room(&mut self, id: Id) -> bool {
        let position = self.driver.running();
        self.driver.machines[id.index()].givers.add(position)
    }

    /// Has the running building woken when an unloader could take another kind from this one.
    #[inline]
    pub(super) fn watch_stock(&mut self, id: Id) -> bool {
        if id.is(Kind::Belt) || !self.stats(id).unloadable {
            return true;
        }
        let is_plain = takes_only_its_inputs(id.kind())
            || matches!(
                id.kind(),
                Kind::Storage | Kind::StackBelt | Kind::Burner | Kind::MassDriver
            );
        let position = self.driver.running();
        is_plain && !self.shares_cores(id) && self.driver.machines[id.index()].takers.add(position)
    }
}
