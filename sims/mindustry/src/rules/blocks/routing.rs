//! Junctions, routers, sorters and gates (spec section 8).

use crate::rules::factory::{Driver, Factory};
use crate::rules::state::{Id, Link};
use crate::rules::{Block, Direction, Item, Kind};

/// Where a sorter or gate sends an item.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    to: Link,
    /// The bit of `turn` that chose between two usable sides, or 0.
    deciding_bit: u8,
}

/// Whether it passes items on at once.
#[inline]
pub(crate) fn is_instant(id: Id) -> bool {
    id.is(Kind::Sorter) || id.is(Kind::Gate)
}

impl<D: Driver> Factory<'_, D> {
    pub(crate) fn update_junction(&mut self, id: Id) {
        let delay = self.stats(id).speed / self.machine(id).site.boost.scale;
        for heading in Direction::ALL {
            let machine = self.machine(id);
            if let Some(&oldest) = machine.works.queues[heading as usize].first()
                && self.state.time >= oldest.entered + delay
                && let Some(far) = machine.site.side(heading)
                && self.try_give(id, Link::new(far, heading), oldest.item)
            {
                self[id].queues[heading as usize].remove(0);
            }
        }
    }

    pub(crate) fn update_router(&mut self, id: Id, dt: f32) {
        let Some(item) = self[id].items.kinds().next() else { return };
        self[id].charge += (1.0 / self.stats(id).speed) * dt;

        let machine = self.machine(id);
        let (works, count) = (&machine.works, machine.neighbours.len());
        let turn = usize::from(if self.is_v8() { works.turns[item.id()] } else { works.turn });
        let first = if turn < count { turn } else { turn % count.max(1) };
        let Some(index) = (first..count).chain(0..first).find(|&index| {
            let to = machine.neighbours[index];
            self.accepts(id, to, item) && !self.is_feeding_overflow_gate(id, to.id())
        }) else {
            return;
        };

        // QUIRK: while it waits for its charge, it tries no other neighbour (spec section 8,
        // `router`).
        let to = machine.neighbours[index];
        if works.charge < 1.0 && (to.id().is(Kind::Router) || is_instant(to.id())) {
            return;
        }
        self.give(id, to, item);
        self[id].items.remove(item, 1);
        let turn = if index + 1 == count { 0 } else { index as u8 + 1 };
        if self.is_v8() {
            self[id].turns[item.id()] = turn;
        } else {
            self[id].turn = turn;
        }
    }

    fn is_feeding_overflow_gate(&self, router: Id, other: Id) -> bool {
        other.is(Kind::Gate) && {
            let site = &self.machine(other).site;
            site.block == Block::OVERFLOW_GATE && Some(site.origin()) == self[router].giver_origin
        }
    }

    /// The exit by which a sorter or gate would pass an item on.
    pub(crate) fn route(&self, id: Id, from: Link, item: Item) -> Option<Route> {
        let (machine, heading) = (self.machine(id), from.heading());
        let exit = |turns: i32| {
            let direction = heading.turned(turns);
            let to = Link::new(machine.site.side(direction)?, direction);
            let is_third_in_chain = is_instant(from.id()) && is_instant(to.id());
            (!is_third_in_chain && self.accepts(id, to, item)).then_some(to)
        };
        let straight = || exit(0).map(|to| Route { to, deciding_bit: 0 });
        let sideways = |bit: Direction, if_clear: i32| match (exit(if_clear), exit(-if_clear)) {
            (Some(clear), Some(set)) => {
                let deciding_bit = 1 << bit.rot();
                let to = if machine.works.turn & deciding_bit == 0 { clear } else { set };
                Some(Route { to, deciding_bit })
            }
            (clear, set) => clear.or(set).map(|to| Route { to, deciding_bit: 0 }),
        };

        let invert = self.stats(id).invert;
        if id.is(Kind::Sorter) {
            let is_configured = machine.works.configured_item() == Some(item);
            if is_configured != invert { straight() } else { sideways(heading, 3) }
        } else if invert {
            sideways(heading.opposite(), 1).or_else(straight)
        } else {
            straight().or_else(|| sideways(heading.opposite(), 1))
        }
    }

    /// Passes on an item that a sorter or gate has accepted.
    pub(crate) fn pass_on(&mut self, id: Id, from: Link, item: Item) {
        if let Some(route) = self.route(id, from, item) {
            self[id].turn ^= route.deciding_bit;
            self.give(id, route.to, item);
        }
    }
}
