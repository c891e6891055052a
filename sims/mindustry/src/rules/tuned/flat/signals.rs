//! What buildings tell each other, so that one that is stuck need not try again in every tick.
//!
//! A signal is a bit in a building's site, and stays set until its routine has seen it. A needless
//! one does no harm: the building looks, as it does in every tick under the plain engine.

use super::Running;
use crate::blocks::Trait;
use crate::rules::state::{Countdown, Header, Id, ItemSet, State};
use crate::rules::{Item, Kind, Me};

/// What it holds has changed, or there may be room or a new kind of item where it waits for one.
pub(super) const READY: u8 = 1;
/// For an unloader: a neighbour holds more or less of something.
pub(super) const RECOUNT: u8 = 2;
/// Its routine is out of date, or it has none.
pub(super) const REWRITTEN: u8 = 4;
/// So are its ways.
pub(super) const REROUTED: u8 = 8;
/// Its boost has begun or grown.
pub(super) const RESCALED: u8 = 16;
/// No news, but a fact: an unloader stands beside it.
const UNLOADED: u8 = 64;
/// An unloader beside it waits for any change in its counts.
const COUNTED: u8 = 128;

impl Header {
    #[inline(always)]
    pub(super) fn is_ready(&self) -> bool {
        self.site.signals & READY != 0
    }

    /// Whether it has been signalled since it last asked this.
    #[inline(always)]
    pub(super) fn take_ready(&mut self) -> bool {
        let is_ready = self.is_ready();
        if is_ready {
            self.site.signals &= !READY;
        }
        is_ready
    }

    /// Has it try again at its next turn, if the condition holds.
    #[inline(always)]
    pub(super) fn stay_ready_if(&mut self, condition: bool) {
        self.site.signals |= if condition { READY } else { 0 };
    }
}

/// Leaves every building's next turn to the shared rule.
pub(super) fn reset(state: &mut State) {
    let belts = state.conveyors.iter_mut().map(|conveyor| &mut conveyor.site);
    for site in belts.chain(state.machines.iter_mut().map(|machine| &mut machine.header.site)) {
        (site.signals, site.countdown) = (REWRITTEN, Countdown { left: 1, granted: 1 });
    }
}

/// Who is told of the changes to one building.
#[derive(Clone, Debug, Default)]
struct Audience {
    /// Those whose ways lead to or through it, each with the items for which it may wait.
    givers: Vec<(Id, ItemSet)>,
    unloaders: Vec<Id>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Watchers {
    /// By index among the machines, and then among the belts.
    audiences: Vec<Audience>,
    machines: usize,
}

impl Watchers {
    pub(super) fn new(state: &State) -> Self {
        let machines = state.machines.len();
        Self { audiences: vec![Audience::default(); machines + state.conveyors.len()], machines }
    }

    #[inline(always)]
    fn of(&mut self, id: Id) -> &mut Audience {
        &mut self.audiences[id.index() + if id.is(Kind::Belt) { self.machines } else { 0 }]
    }
}

/// Whether the ways that meet a kind depend on more than its layout.
fn steers(kind: Kind) -> bool {
    use Kind::*;
    kind.has(Trait::Instant)
        || matches!(kind, ItemVoid | LiquidVoid | LiquidJunction | ConduitBridge)
}

impl Running<'_> {
    /// Has `giver` told when a building makes room for one of these items, or steers anew.
    pub(super) fn watch_for_room(&mut self, giver: Id, id: Id, items: ItemSet) {
        let givers = &mut self.driver.watchers.of(id).givers;
        match givers.iter_mut().find(|known| known.0 == giver) {
            Some(known) => known.1 = known.1.union(items),
            None => givers.push((giver, items)),
        }
    }

    /// Has an unloader told when a building gains a kind of item.
    pub(super) fn watch_kinds(&mut self, unloader: Id, id: Id) {
        self.state.site_mut(id).signals |= UNLOADED;
        let unloaders = &mut self.driver.watchers.of(id).unloaders;
        if !unloaders.contains(&unloader) {
            unloaders.push(unloader);
        }
    }

    /// Has those unloaders also told of the next change in its counts.
    #[inline(always)]
    pub(super) fn watch_counts(&mut self, id: Id) {
        self.state.site_mut(id).signals |= COUNTED;
    }

    #[inline(never)]
    fn tell_unloaders(&mut self, id: Id, signal: u8) {
        self.state.site_mut(id).signals &= !COUNTED;
        for unloader in &self.driver.watchers.of(id).unloaders {
            self.state.machines[unloader.index()].header.site.signals |= signal;
        }
    }

    /// A building has gained room for these items.
    #[inline(never)]
    pub(super) fn tell_of_room(&mut self, id: Id, room: ItemSet) {
        for &(giver, items) in &self.driver.watchers.of(id).givers {
            if !items.within(room).is_empty() {
                self.state.site_mut(giver).signals |= READY;
            }
        }
    }

    /// A building is given an item, which may be the first of its kind there.
    #[inline(always)]
    pub(super) fn tell_of_gain(&mut self, id: Id, is_first: bool) {
        let signals = &mut self.state.site_mut(id).signals;
        *signals |= READY;
        if *signals & if is_first { UNLOADED } else { COUNTED } != 0 {
            self.tell_unloaders(id, if is_first { READY } else { RECOUNT });
        }
    }

    /// A building has lost an item, and so gained room for these.
    #[inline(always)]
    pub(super) fn tell_of_loss(&mut self, id: Id, room: ItemSet) {
        if self.site(id).signals & COUNTED != 0 {
            self.tell_unloaders(id, RECOUNT);
        }
        if !room.is_empty() {
            self.tell_of_room(id, room);
        }
    }

    /// Anything may have happened to what a building holds.
    #[inline]
    pub(super) fn tell_watchers(&mut self, id: Id) {
        if self.site(id).signals & UNLOADED != 0 {
            self.tell_unloaders(id, READY);
        }
        self.tell_of_room(id, ItemSet::ALL);
    }

    #[inline(always)]
    pub(super) fn interrupt(&mut self, id: Id, signal: u8) {
        let delta = self.state.delta;
        self.state.site_mut(id).interrupt(signal, delta);
    }

    /// Anything may be about to happen to a building.
    pub(super) fn rewrite(&mut self, id: Id) {
        self.interrupt(id, REWRITTEN | READY);
        self.tell_watchers(id);
        if steers(id.kind()) {
            for &(giver, _) in &self.driver.watchers.of(id).givers {
                let delta = self.state.delta;
                self.state.site_mut(giver).interrupt(REWRITTEN | REROUTED, delta);
                if !giver.is(Kind::Belt) {
                    self.driver.guests[giver.index()].reroute();
                }
            }
        }
        if matches!(id.kind(), Kind::Heater | Kind::NeoplasiaReactor) {
            self.driver.has_new_heat = true;
        }
        if !id.is(Kind::Belt) {
            self.stir(id);
        }
    }

    /// Adds one item to a machine.
    #[inline(always)]
    pub(super) fn add_one(&mut self, id: Id, item: Item) {
        let header = &mut self[Me(id)];
        let is_first = header.items.add_one(item) == 0;
        header.site.signals |= READY;
        if header.site.signals & if is_first { UNLOADED } else { COUNTED } != 0 {
            self.tell_unloaders(id, if is_first { READY } else { RECOUNT });
        }
    }

    /// The same as [`tell_of_loss`](Self::tell_of_loss), for a machine.
    #[inline(always)]
    pub(super) fn has_lost(&mut self, me: Me, room: ItemSet) {
        if self[me].site.signals & COUNTED != 0 {
            self.tell_unloaders(me.id(), RECOUNT);
        }
        if !room.is_empty() {
            self.tell_of_room(me.id(), room);
        }
    }

    /// Takes one item out of a machine that has room for `capacity` of all kinds together.
    #[inline(always)]
    pub(super) fn release(&mut self, me: Me, item: Item, capacity: i32) {
        let items = &mut self[me].items;
        let room = if items.total() >= capacity { ItemSet::ALL } else { ItemSet::NONE };
        items.remove_one(item);
        self.has_lost(me, room);
    }

    /// Takes up to `count` of an item out of a machine that has room for `capacity` of each kind.
    #[inline(always)]
    pub(super) fn use_up(&mut self, id: Id, (item, count): (Item, i32), capacity: i32) {
        let items = &mut self[Me(id)].items;
        let room = if items.held(item) >= capacity { ItemSet::of([item]) } else { ItemSet::NONE };
        items.remove(item, count);
        self.has_lost(Me(id), room);
    }
}
