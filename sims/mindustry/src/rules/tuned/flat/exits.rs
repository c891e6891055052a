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

    /// Hands an item to a building that does more than keep it.
    #[inline(never)]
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
                let (own, header) = f.parts::<Junction>(Me(id));
                let lane = &mut own.lanes[heading as usize];
                header.stay_ready_if(lane.len() == 0);
                return lane.push(item, time);
            }
            Inlet::Belt(_, rot) => {
                let x = if self.hops[0].is_none() { x } else { 0.0 };
                return Driver::push(f, id, arrival(item, heading.minus(rot), x));
            }
            Inlet::Asked => return f.deliver(self.from, self.to, item),
        }
        f.add_one(id, item);
    }
}

impl Exits {
    /// The first exit from the side `cursor` on that takes an item.
    #[inline(always)]
    pub(super) fn find(
        &self,
        f: &Running<'_>,
        item: Item,
        cursor: u8,
        is_allowed: impl Fn(&Exit) -> bool,
    ) -> Option<Opening<'_>> {
        let mut earlier = None;
        for exit in &self.all {
            let is_later = exit.side >= cursor;
            if (is_later || earlier.is_none()) && exit.takes(f, item) && is_allowed(exit) {
                earlier = Some(exit);
                if is_later {
                    break;
                }
            }
        }
        Some(Opening { exit: earlier?, item })
    }

    /// The exit by which one side takes an item.
    #[inline(always)]
    pub(super) fn find_at(&self, f: &Running<'_>, side: u8, item: Item) -> Option<Opening<'_>> {
        for exit in &self.all {
            if exit.side == side && exit.takes(f, item) {
                return Some(Opening { exit, item });
            }
        }
        None
    }

    /// The cursor of a giver that has just used this opening.
    #[inline(always)]
    pub(super) fn cursor_after(&self, opening: Opening<'_>) -> u8 {
        let next = opening.exit.side + 1;
        if usize::from(next) == self.sides.len() { 0 } else { next }
    }

    /// Offers an item to each side in turn, and returns whether one took it.
    #[inline(never)]
    pub(super) fn offer(&self, f: &mut Running<'_>, me: Me, item: Item) -> bool {
        let Some(opening) = self.find(f, item, f[me].cursor, |_| true) else { return false };
        f[me].cursor = self.cursor_after(opening);
        self.give(f, me, opening);
        true
    }

    /// Offers each side in turn all of these items, lowest first, and returns the one that was
    /// taken. The giver still holds it.
    #[inline(always)]
    pub(super) fn offer_any(
        &self,
        f: &mut Running<'_>,
        me: Me,
        mut items: ItemSet,
    ) -> Option<Item> {
        let first = items.next()?;
        let item = if items.is_empty() { first } else { self.choose(f, me, first, items)? };
        self.offer(f, me, item).then_some(item)
    }

    /// The item that the first willing side takes.
    #[inline(never)]
    fn choose(&self, f: &Running<'_>, me: Me, first: Item, others: ItemSet) -> Option<Item> {
        let (items, cursor) = (others.union(ItemSet::of([first])), f[me].cursor);
        let mut best: Option<(u8, Item)> = None;
        for exit in &self.all {
            let place = exit.side.wrapping_sub(cursor);
            for item in items.within(exit.items) {
                if best.is_none_or(|best| (place, item) < best) && exit.has_room(f, item) {
                    best = Some((place, item));
                }
            }
        }
        best.map(|(_, item)| item)
    }

    /// Has a machine give an item. `opening` is the first of its side that takes it.
    #[inline(always)]
    pub(super) fn give(&self, f: &mut Running<'_>, me: Me, opening: Opening<'_>) {
        f[me].site.count_handover();
        self.pass(f, opening, 0.0);
    }

    /// Passes an item on from its giver. `x` is its sideways offset, if it leaves a belt.
    #[inline(always)]
    pub(super) fn pass(
        &self,
        f: &mut Running<'_>,
        Opening { mut exit, item }: Opening<'_>,
        x: f32,
    ) {
        if exit.hops[0].is_some() {
            exit = self.steer(f, exit, item);
        }
        match exit.inlet {
            Inlet::Stock(_) | Inlet::Hold(_) => f.add_one(exit.to.id(), item),
            _ => exit.deliver(f, item, x),
        }
    }

    /// Takes an item through the sorters and gates before an exit, and returns where it ends up.
    #[inline(always)]
    fn steer<'e>(&'e self, f: &mut Running<'_>, mut exit: &'e Exit, item: Item) -> &'e Exit {
        for level in 0..2 {
            let Some(hop) = &exit.hops[level] else { break };
            f[Me(hop.id)].site.count_handover();
            if hop.rivals.0 != hop.rivals.1 {
                exit = self.take_turns(f, hop, item).unwrap_or(exit);
            }
        }
        exit
    }

    /// If the other side of a sorter or gate also takes an item, the two take turns. Returns that
    /// side's exit if this is its turn.
    #[inline(never)]
    fn take_turns(&self, f: &mut Running<'_>, hop: &Hop, item: Item) -> Option<&Exit> {
        let rivals = &self.all[hop.rivals.0.into()..hop.rivals.1.into()];
        let rival = rivals.iter().find(|rival| rival.takes(f, item))?;
        let turn = match &mut f.state.machines[hop.id.index()].own {
            Own::Sorter(sorter) => &mut sorter.turn,
            Own::Gate(gate) => &mut gate.turn,
            _ => return None,
        };
        *turn ^= hop.bit;
        (*turn & hop.bit == 0).then_some(rival)
    }
}
