//! Handing over items, and the item source (spec section 4).

use crate::rules::factory::{Driver, Factory};
use crate::rules::state::{Id, ItemSet, Link, Queued};
use crate::rules::{Item, Kind};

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
        let (machine, stats) = (self.machine(id), self.stats(id));
        let works = &machine.works;
        match id.kind() {
            Kind::ItemVoid => true,
            Kind::Storage | Kind::Crafter | Kind::Separator | Kind::Extractor | Kind::Overdrive => {
                self.space_for(id, item) > 0
            }
            Kind::Incinerator => works.heat > 0.5,
            Kind::Junction => {
                works.queues[from.heading() as usize].len() < stats.capacity
                    && machine.site.side(from.heading()).is_some()
            }
            Kind::Router => works.items.total() == 0,
            Kind::Sorter | Kind::Gate => self.route(id, from, item).is_some(),
            Kind::BufferedBridge | Kind::PhaseBridge => {
                works.items.total() < stats.item_capacity && self.admits(id, from)
            }
            Kind::StackBelt => self.stack_belt_accepts(id, from, item),
            _ => false,
        }
    }

    /// How many more of an item fit into storage, or into a building that uses the item.
    #[inline]
    pub(crate) fn space_for(&self, id: Id, item: Item) -> i32 {
        let stats = self.stats(id);
        let space = stats.item_capacity - self[id].items.held(item);
        let mut used = stats.input_items.iter().chain(&stats.boost_items);
        if space > 0 && (id.is(Kind::Storage) || used.any(|&(input, _)| input == item)) {
            space
        } else {
            0
        }
    }

    /// Gives an item to a building that accepts it.
    #[inline]
    pub(crate) fn give(&mut self, giver: Id, to: Link, item: Item) {
        self.give_offset(giver, to, item, 0.0);
    }

    /// Gives an item that keeps the sideways offset `x` if it enters a belt from behind.
    pub(crate) fn give_offset(&mut self, giver: Id, to: Link, item: Item, x: f32) {
        let sent = &mut self.state.site_mut(giver).items_out;
        *sent = sent.wrapping_add(1);
        let (id, heading) = (to.id(), to.heading());
        match id.kind() {
            Kind::Belt => {
                let entry = super::arrival(item, heading.minus(D::intake(self, id).rot), x);
                D::push(self, id, entry);
            }
            Kind::ItemVoid => {
                let total = &mut self[id].item_totals[item.id()];
                *total = total.wrapping_add(1);
            }
            Kind::Incinerator => {
                self.state.rng.unit("an incinerator's flame");
            }
            Kind::Sorter | Kind::Gate => self.pass_on(id, Link::new(giver, heading), item),
            Kind::Junction => {
                let entered = self.state.time;
                self[id].queues[heading as usize].push(Queued { item, entered });
                D::received(self, id);
            }
            kind => {
                if kind == Kind::Router {
                    self[id].charge = 0.0;
                    self[id].giver_origin = Some(self.state.site(giver).origin());
                }
                self[id].items.add(item, 1);
                D::received(self, id);
            }
        }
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
    pub(crate) fn offer(&mut self, id: Id, item: Item) -> bool {
        for _ in 0..self.machine(id).neighbours.len() {
            let to = self.machine_mut(id).visit();
            if self.try_give(id, to, item) {
                return true;
            }
        }
        false
    }

    /// Offers a new item, and keeps it if nobody takes it.
    pub(crate) fn produce(&mut self, id: Id, item: Item) {
        self[id].meter.made += 1.0;
        if !self.offer(id, item) {
            self[id].items.add(item, 1);
        }
    }

    /// Offers one item from the inventory.
    pub(crate) fn dump(&mut self, id: Id, item: Item) -> bool {
        let taken = self[id].items.held(item) > 0 && self.offer(id, item);
        if taken {
            self[id].items.remove(item, 1);
        }
        taken
    }

    /// Offers each neighbour in turn everything in the inventory but `kept`, until one item
    /// moves. A bridge spends its visits to the sides of its senders without asking.
    pub(crate) fn dump_any(&mut self, id: Id, kept: ItemSet) {
        let held = self[id].items.kinds();
        if held.is_empty() {
            return;
        }
        for _ in 0..self.machine(id).neighbours.len() {
            let to = self.machine_mut(id).visit();
            if self[id].senders.lies_toward(to.heading()) {
                continue;
            }
            for item in held.without(kept) {
                if self.try_give(id, to, item) {
                    self[id].items.remove(item, 1);
                    return;
                }
            }
        }
    }

    #[inline]
    pub(crate) fn update_item_source(&mut self, id: Id, dt: f32) {
        let Some(item) = self[id].configured_item() else { return };
        if !self.afford_rounds(dt) {
            return;
        }
        let period = 60.0 / self.stats(id).items_per_second;
        let mut counter = self[id].counter + dt;
        while counter >= period {
            self.offer(id, item);
            counter -= period;
        }
        self[id].counter = counter;
    }
}
