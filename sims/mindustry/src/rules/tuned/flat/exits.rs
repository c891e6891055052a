//! Handing over an item along routes that are known: each exit is a building in which an item can
//! come to rest, with the sorters and gates on the way there.

use super::Running;
use crate::blocks::belt::arrival;
use crate::blocks::duct::Travel;
use crate::blocks::duct_bridge::DuctBridge;
use crate::blocks::item_void::ItemVoid;
use crate::blocks::junction::Junction;
use crate::blocks::router::Router;
use crate::blocks::stack_belt::StackBelt;
use crate::blocks::{Own, TileSet};
use crate::rules::state::{Id, ItemSet, Link};
use crate::rules::{Config, Direction, Driver, Item, Me};

/// What is left of a building's rule for taking an item, once the layout has had its say.
#[derive(Clone, Copy, Debug)]
pub(super) enum Inlet {
    /// It holds up to so many of each item.
    Stock(i32),
    /// It holds up to so many items in all.
    Hold(i32),
    Void,
    Router,
    /// The length of a lane.
    Junction(u32),
    /// The `rear` that it needs, and the way it faces.
    Belt(f32, Direction),
    StackBelt(i32),
    Duct,
    DuctBridge(i32),
    /// Only the shared rule can tell.
    Asked,
}

/// A sorter or gate on the way to an exit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hop {
    pub id: Id,
    /// If the exit lies on the side that is chosen while this bit of `turn` is clear, the range of
    /// the exits on the other side.
    pub bit: u8,
    pub rivals: (u16, u16),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    /// The items that can get there, and that it ever takes.
    pub items: ItemSet,
    pub to: Link,
    /// The last building before it.
    pub from: Id,
    pub inlet: Inlet,
    /// The index of the giver's side by which it is reached.
    pub side: u8,
    pub hops: [Option<Hop>; 2],
}

/// A giver's exits, by side and then in the order in which sorters and gates prefer them.
#[derive(Clone, Debug, Default)]
pub(super) struct Exits {
    pub all: Vec<Exit>,
    pub sides: Vec<Link>,
    /// The giver's configuration and senders for which they hold.
    pub key: Option<(Config, TileSet)>,
    /// Whether one of them may make room without a signal.
    pub is_polled: bool,
}

/// An exit that would take an item now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening<'a> {
    pub exit: &'a Exit,
    pub item: Item,
}

impl Exit {
    /// Whether it takes one of its [`items`](Self::items) now.
    #[inline(always)]
    fn has_room(&self, f: &Running<'_>, item: Item) -> bool {
        let id = self.to.id();
        match self.inlet {
            Inlet::Stock(capacity) => f.peek(id).items.held(item) < capacity,
            Inlet::Hold(capacity) => f.peek(id).items.total() < capacity,
            Inlet::Void => true,
            Inlet::Router | Inlet::Duct => f.peek(id).items.total() == 0,
            Inlet::Junction(length) => {
                f.peek_own::<Junction>(id).lanes[self.to.heading() as usize].len() < length as usize
            }
            Inlet::Belt(gap, _) => {
                let belt = &f.state.conveyors[id.index()].belt;
                belt.rear >= gap && !belt.is_full()
            }
            Inlet::StackBelt(capacity) => {
                f.peek_own::<StackBelt>(id).can_load(&f.peek(id).items, item, capacity)
            }
            Inlet::DuctBridge(capacity) => {
                f.peek(id).items.total() < capacity
                    && f.peek_own::<DuctBridge>(id).arch.is_unclaimed(self.to.heading())
            }
            Inlet::Asked => self.ask(f, item),
        }
    }

    #[inline(never)]
    fn ask(&self, f: &Running<'_>, item: Item) -> bool {
        f.accepts(self.from, self.to, item)
    }

    #[inline(always)]
    pub(super) fn takes(&self, f: &Running<'_>, item: Item) -> bool {
        self.items.contains(item) && self.has_room(f, item)
    }

    /// `x` is the item's sideways offset, should it enter a belt from behind.
    #[inline(always)]
    fn deliver(&self, f: &mut Running<'_>, item: Item, x: f32) {
        let (id, heading) = (self.to.id(), self.to.heading());
        match self.inlet {
            Inlet::Stock(_) | Inlet::Hold(_) | Inlet::StackBelt(_) | Inlet::DuctBridge(_) => {}
            Inlet::Router => {
                let giver_origin = Some(f.site(self.from).origin());
                let own = f.own::<Router>(Me(id));
                (own.charge, own.giver_origin) = (0.0, giver_origin);
            }
            Inlet::Duct => {
                if let Some(travel) = f.state.machines[id.index()].own.travel_mut() {
                    *travel = Travel::ENTERED;
                }
            }
            Inlet::Void => return f.own::<ItemVoid>(Me(id)).totals.add(item, 1),
            Inlet::Junction(_) => {
                let time = f.time();
                f.own::<Junction>(Me(id)).lanes[heading as usize].push(item, time);
                return f[Me(id)].stay_ready_if(true);
            }
            Inlet::Belt(_, rot) => {
                return Driver::push(f, id, arrival(item, heading.minus(rot), x));
            }
            Inlet::Asked => return f.deliver(self.from, self.to, item),
        }
        f.add_one(id, item);
    }
}

impl Exits {
    /// The first side from `cursor` on that takes one of these items, with the lowest such item.
    #[inline(always)]
    pub(super) fn find(
        &self,
        f: &Running<'_>,
        items: ItemSet,
        cursor: u8,
        is_allowed: impl Fn(&Exit) -> bool,
    ) -> Option<Opening<'_>> {
        let (mut best, mut found) = (usize::MAX, None);
        for exit in &self.all {
            for item in items.within(exit.items) {
                let rank = usize::from(exit.side.wrapping_sub(cursor)) << 8 | item.id();
                if rank >= best {
                    break;
                }
                if exit.has_room(f, item) && is_allowed(exit) {
                    (best, found) = (rank, Some(Opening { exit, item }));
                    break;
                }
            }
        }
        found
    }

    /// The exit by which one side takes an item.
    #[inline(always)]
    pub(super) fn find_at(&self, f: &Running<'_>, side: u8, item: Item) -> Option<Opening<'_>> {
        let exit = self.all.iter().find(|exit| exit.side == side && exit.takes(f, item))?;
        Some(Opening { exit, item })
    }

    /// The cursor of a giver that has just used this opening.
    #[inline(always)]
    pub(super) fn cursor_after(&self, opening: Opening<'_>) -> u8 {
        let next = opening.exit.side + 1;
        if usize::from(next) == self.sides.len() { 0 } else { next }
    }

    /// Offers these items to each side in turn, and returns the one that was taken. The giver
    /// still holds it.
    #[inline(never)]
    pub(super) fn offer(&self, f: &mut Running<'_>, me: Me, items: ItemSet) -> Option<Item> {
        let opening = self.find(f, items, f[me].cursor, |_| true)?;
        f[me].cursor = self.cursor_after(opening);
        self.give(f, me.id(), opening, 0.0);
        Some(opening.item)
    }

    /// Gives an item. `opening` is the first of its side that takes it.
    #[inline(never)]
    pub(super) fn give(&self, f: &mut Running<'_>, giver: Id, opening: Opening<'_>, mut x: f32) {
        let Opening { mut exit, item } = opening;
        f.count_handover(giver);
        for level in 0..2 {
            let Some(Hop { id, bit, rivals: (first, end) }) = exit.hops[level] else { break };
            x = 0.0;
            let site = &mut f[Me(id)].site;
            site.items_out = site.items_out.wrapping_add(1);
            if first == end {
                continue;
            }
            let rivals = &self.all[first.into()..end.into()];
            let Some(rival) = rivals.iter().find(|rival| rival.takes(f, item)) else { continue };
            let turn = match &mut f.state.machines[id.index()].own {
                Own::Sorter(sorter) => &mut sorter.turn,
                Own::Gate(gate) => &mut gate.turn,
                _ => continue,
            };
            if *turn & bit != 0 {
                exit = rival;
            }
            *turn ^= bit;
        }
        exit.deliver(f, item, x);
    }
}
