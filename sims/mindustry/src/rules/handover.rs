//! Handing over items (spec section 4).

use super::state::{Id, ItemSet, Link};
use super::{Direction, Driver, Factory, Item, Kind, Me};
use crate::blocks::belt::arrival;
use crate::blocks::{Rule, by_kind, by_state};

impl<D: Driver> Factory<'_, D> {
    /// Whether a building accepts an item from `giver`. Asking changes nothing.
    #[inline(always)]
    pub(crate) fn accepts(&self, giver: Id, to: Link, item: Item) -> bool {
        let from = Link::new(giver, to.heading());
        if to.id().is(Kind::Belt) {
            D::intake(self, to.id()).accepts(from)
        } else {
            self.machine_accepts(to.id(), from, item)
        }
    }

    fn machine_accepts(&self, id: Id, from: Link, item: Item) -> bool {
        by_kind!(id.kind(), K => K::accepts(self, id, from, item))
    }

    /// Gives an item to a building that accepts it.
    #[inline]
    pub(crate) fn give(&mut self, giver: Id, to: Link, item: Item) {
        self.give_offset(giver, to, item, 0.0);
    }

    /// Gives an item that keeps the sideways offset `x` if it enters a belt from behind.
    pub(crate) fn give_offset(&mut self, giver: Id, to: Link, item: Item, x: f32) {
        self.state.site_mut(giver).count_handover();
        let id = to.id();
        if id.is(Kind::Belt) {
            let entry = arrival(item, to.heading().minus(D::intake(self, id).rot), x);
            return D::push(self, id, entry);
        }
        self.deliver(giver, to, item);
    }

    /// Has a machine receive an item that it accepts.
    pub(super) fn deliver(&mut self, giver: Id, to: Link, item: Item) {
        let (id, heading) = (to.id(), to.heading());
        D::before_gain(self, id, item);
        by_kind!(id.kind(), K => K::receive(self, Me(id), Link::new(giver, heading), item));
    }

    /// Gives an item if the building accepts it.
    #[inline(always)]
    pub(crate) fn try_give(&mut self, giver: Id, to: Link, item: Item) -> bool {
        let accepted = self.accepts(giver, to, item);
        if accepted {
            self.give(giver, to, item);
        }
        accepted
    }

    /// Offers an item to each neighbour in turn, until one takes it.
    ///
    /// QUIRK: that may be a router or a belt that feeds the giver (spec section 12,
    /// `community-graphite-shared-belt`).
    #[inline(always)]
    pub(crate) fn offer(&mut self, me: Me, item: Item) -> bool {
        if let Some(taken) = D::offer(self, me, ItemSet::of([item])) {
            return taken.is_some();
        }
        let taker = self.go_round(me, |f, to| f.accepts(me.id(), to, item).then_some(to));
        taker.map(|to| self.give(me.id(), to, item)).is_some()
    }

    /// Visits each neighbour in turn, from the cursor on, until one gives an answer.
    #[inline(always)]
    fn go_round<T>(&mut self, me: Me, ask: impl Fn(&Self, Link) -> Option<T>) -> Option<T> {
        let (neighbours, mut cursor) =
            (self[me].neighbours.as_slice(), usize::from(self[me].cursor));
        let (count, mut answer) = (neighbours.len(), None);
        if cursor >= count && count > 0 {
            cursor %= count;
        }
        for _ in 0..count {
            answer = ask(self, neighbours[cursor]);
            cursor = if cursor + 1 == count { 0 } else { cursor + 1 };
            if answer.is_some() {
                break;
            }
        }
        self[me].cursor = cursor as u8;
        answer
    }

    /// For a nap: whether every offer of an item will fail, and leave the cursor as it is, until
    /// it is woken.
    #[inline]
    pub(crate) fn waits_to_offer(&mut self, me: Me, item: Item) -> bool {
        let count = self[me].neighbours.len();
        usize::from(self[me].cursor) < count.max(1)
            && (0..count).all(|index| D::watch(self, me.id(), self[me].neighbours[index], item))
    }

    /// For a nap: whether one building will refuse an item until the giver is woken.
    #[inline]
    pub(crate) fn waits_to_give(&mut self, me: Me, to: Link, item: Item) -> bool {
        D::watch(self, me.id(), to, item)
    }

    /// For a nap: whether [`dump_any_except`](Self::dump_any_except) will fail, and leave the
    /// cursor as it is, until it is woken or gains another kind of item.
    #[inline]
    pub(crate) fn waits_to_dump(
        &mut self,
        me: Me,
        kept: ItemSet,
        is_closed: impl Fn(Direction) -> bool,
    ) -> bool {
        let (held, count) = (self[me].items.kinds(), self[me].neighbours.len());
        held.is_empty()
            || (usize::from(self[me].cursor) < count.max(1)
                && (0..count).all(|index| {
                    let to = self[me].neighbours[index];
                    is_closed(to.heading())
                        || held.without(kept).all(|item| D::watch(self, me.id(), to, item))
                }))
    }

    /// Offers a new item, and keeps it if nobody takes it.
    pub(crate) fn produce(&mut self, me: Me, item: Item) {
        self[me].meter.made += 1.0;
        if !self.offer(me, item) {
            self[me].items.add(item, 1);
        }
    }

    /// Offers one item from the inventory.
    pub(crate) fn dump(&mut self, me: Me, item: Item) -> bool {
        let taken = self[me].items.held(item) > 0 && self.offer(me, item);
        if taken {
            self[me].items.remove(item, 1);
        }
        taken
    }

    /// Offers each neighbour in turn everything in the inventory, until one item moves.
    pub(crate) fn dump_any(&mut self, me: Me) {
        match D::offer(self, me, self[me].items.kinds()) {
            Some(Some(item)) => self[me].items.remove_one(item),
            Some(None) => {}
            None => self.dump_any_except(me, ItemSet::NONE, |_| false),
        }
    }

    /// Dumps any item but those `kept`. A visit to a side that `is_closed` is spent without asking.
    #[inline]
    pub(crate) fn dump_any_except(
        &mut self,
        me: Me,
        kept: ItemSet,
        is_closed: impl Fn(Direction) -> bool,
    ) {
        let held = self[me].items.kinds();
        if held.is_empty() {
            return;
        }
        let taken = self.go_round(me, |f, to| {
            let mut offered = held.without(if is_closed(to.heading()) { held } else { kept });
            Some((to, offered.find(|&item| f.accepts(me.id(), to, item))?))
        });
        if let Some((to, item)) = taken {
            self.give(me.id(), to, item);
            self[me].items.remove(item, 1);
        }
    }

    /// How many of an item any building holds. A belt holds what lies on it.
    #[inline]
    pub(crate) fn held(&self, id: Id, item: Item) -> i32 {
        if id.is(Kind::Belt) {
            D::belt(self, id).held(item)
        } else {
            self.state.inventory(id).held(item)
        }
    }

    /// Whether an unloader may take from any building. Only an edit changes that.
    #[inline]
    pub(crate) fn can_be_unloaded(&self, id: Id) -> bool {
        !id.is(Kind::Belt)
            && self.stats(id).unloadable
            && by_state!(&self.state.machines[id.index()].own, own => own.yields_items())
    }

    /// The items that an unloader may take from any building.
    #[inline]
    pub(crate) fn unloadable_items(&self, id: Id) -> ItemSet {
        if self.can_be_unloaded(id) { self.state.inventory(id).kinds() } else { ItemSet::NONE }
    }

    /// Takes up to `count` items out of another machine, and returns how many.
    pub(crate) fn take_from(&mut self, id: Id, item: Item, count: i32) -> i32 {
        if self.shares_cores(id) {
            let cores = self.cores_mut();
            let taken = cores.items.remove(item, count);
            cores.withdrawn.add(item, taken as u64);
            return taken;
        }
        D::before_loss(self, id);
        self[Me(id)].items.remove(item, count)
    }
}
