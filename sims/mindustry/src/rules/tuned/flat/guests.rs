//! The kinds without a routine. Their own rule updates them, and is lent the ways that it would
//! have to look for.

use super::Running;
use super::exits::Exits;
use super::outlets::{Outlets, Spread};
use super::scene::Scene;
use super::signals::READY;
use super::tracing::Retry;
use crate::blocks::{Nap, Rule, Trait};
use crate::rules::state::{Id, ItemSet};
use crate::rules::{Direction, Item, Liquid, Me};

/// What a power network reads of a machine that its own update may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PowerMark {
    /// Its output and its `scale`, as bits.
    numbers: u64,
    /// Whether it is `stocked`, and whether it asks for power too.
    demand: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Guest {
    exits: Exits,
    /// The items that all its neighbours have refused, since it was last signalled.
    refused: ItemSet,
    /// For each liquid that it spreads.
    outlets: Vec<(Spread, Outlets)>,
    /// After its last update. `None` if the world has no networks.
    power_mark: Option<PowerMark>,
}

impl Guest {
    /// Forgets its ways.
    pub(super) fn reroute(&mut self) {
        *self = Self::default();
    }
}

impl Running<'_> {
    /// Updates a machine by its rule, and returns whether further updates would change nothing.
    #[inline(never)]
    pub(super) fn visit<K: Rule>(&mut self, me: Me) -> bool {
        let (id, index) = (me.id(), me.id().index());
        let (stock, heat) = (self.stock_mark(me), self.peek_own::<K>(id).heat_made());
        // Another building may have changed it, and its network may have seen that.
        if self[me].take_ready() {
            let guest = &mut self.driver.guests[index];
            (guest.refused, guest.power_mark) = (ItemSet::NONE, None);
        }
        self.update::<K>(me);
        if !Trait::RefusesUntilChanged.is_of::<K>() || stock != self.stock_mark(me) {
            self.tell_watchers(id);
        }
        if heat != self.peek_own::<K>(id).heat_made() {
            self.driver.has_new_heat = true;
        }
        if self.has_networks() {
            let mark = Some(self.power_mark::<K>(me));
            if std::mem::replace(&mut self.driver.guests[index].power_mark, mark) != mark {
                self.stir(id);
            }
        }
        self[me].site.enabled && K::nap(self, me) == Some(Nap::DEAF)
    }

    /// Something that changes whenever a machine's own update changes what it holds.
    #[inline(always)]
    fn stock_mark(&self, me: Me) -> (u64, i32, u64) {
        let header = &self[me];
        (header.site.items_out, header.items.total(), header.meter.made.to_bits())
    }

    #[inline(always)]
    fn power_mark<K: Rule>(&self, me: Me) -> PowerMark {
        let (own, header) = (self.peek_own::<K>(me.id()), &self[me]);
        let asks = header.stocked && own.has_room(header, self.stats(me.id()), self.table);
        let [output, scale] = [own.output(), header.site.boost.scale].map(f32::to_bits);
        let demand = u8::from(header.stocked) + u8::from(asks);
        PowerMark { numbers: u64::from(output) << 32 | u64::from(scale), demand }
    }

    /// Whether a machine is the guest whose update is running, and a whole round of its neighbours
    /// leaves its cursor as it is.
    #[inline(always)]
    fn is_hosting(&self, me: Me) -> bool {
        self.driver.hosted == Some(me.id())
            && usize::from(self[me].cursor) < self[me].neighbours.len()
    }

    #[inline(always)]
    pub(super) fn host(&mut self, guest: Option<Id>) {
        self.driver.hosted = guest;
    }

    #[inline]
    pub(super) fn offer_for_guest(&mut self, me: Me, items: ItemSet) -> Option<Option<Item>> {
        if !self.is_hosting(me) {
            return None;
        }
        let guest = &mut self.driver.guests[me.id().index()];
        let is_signalled = self.state.machines[me.id().index()].header.site.signals & READY != 0;
        if items.is_empty() || (!is_signalled && items.without(guest.refused).is_empty()) {
            return Some(None);
        }
        let mut exits = std::mem::take(&mut guest.exits);
        exits.trace_around(self, me, Retry::OnSignal, |_| ItemSet::ALL);
        let taken = exits.offer_any(self, me, items);
        let guest = &mut self.driver.guests[me.id().index()];
        if taken.is_none() && !exits.is_polled {
            guest.refused = guest.refused.union(items);
        }
        guest.exits = exits;
        Some(taken)
    }

    #[inline]
    pub(super) fn spread_for_guest(
        &mut self,
        me: Me,
        liquid: Liquid,
        only: Option<Direction>,
    ) -> bool {
        if !self.is_hosting(me) {
            return false;
        }
        let index = me.id().index();
        let mut all = std::mem::take(&mut self.driver.guests[index].outlets);
        let place = all.iter().position(|(what, _)| what.liquid == liquid).unwrap_or_else(|| {
            let what = Spread::by_halves(liquid, self.stats(me.id()).liquid_capacity);
            all.push((what, Outlets::toward(only)));
            all.len() - 1
        });
        let (what, outlets) = &mut all[place];
        outlets.trace(self, me, liquid, Default::default());
        let (amount, are_known) = (self[me].liquids.amount(liquid), outlets.are_known);
        if are_known && outlets.spread::<false>(&mut Scene::of(self), index, what, amount).1 {
            outlets.finish(self, me, what);
        }
        self.driver.guests[index].outlets = all;
        are_known
    }
}
