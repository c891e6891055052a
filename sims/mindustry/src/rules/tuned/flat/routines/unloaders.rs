//! The unloader's routine.

use std::hint::select_unpredictable;

use super::super::exits::{Exit, Opening};
use super::super::signals::{READY, RECOUNT, REWRITTEN};
use super::super::tracing::takes_only_its_inputs;
use super::prelude::*;
use crate::blocks::Trait;
use crate::blocks::unloader::{Slot, Unloader, load};
use crate::rules::state::Inventory;

/// A slot is sorted by one number. From its highest bit: the group, the load, the age reversed, the
/// slot's place so far, and the neighbour.
const GROUP_SHIFT: u32 = 61;
const LOAD_SHIFT: u32 = 30;
const AGE_SHIFT: u32 = 4;
const OLDEST: i32 = (1 << (LOAD_SHIFT - AGE_SHIFT)) - 1;

/// By neighbour, its group and load for one item.
type Standing = [u64; 4];

/// By a set of neighbours as bits, what moves just those to the next group.
const ONE_MORE_GROUP: [Standing; 16] = {
    let (mut all, mut index) = ([[0; 4]; 16], 0);
    while index < 64 {
        let (set, place) = (index / 4, index % 4);
        all[set][place] = ((set >> place & 1) as u64) << GROUP_SHIFT;
        index += 1;
    }
    all
};

/// An unloader's neighbours, by their place in its list. A place without one stands for itself.
#[derive(Clone, Debug)]
pub(in super::super) struct Parties {
    ids: [Id; 4],
    /// The machine whose inventory counts, and what may be taken from it.
    stores: [usize; 4],
    supplies: [ItemSet; 4],
    /// What its count is divided by to give its load.
    capacities: [f32; 4],
    /// Its group if it both takes and supplies, or neither.
    groups: [u64; 4],
    /// If it has room for so many of each item, and only its own updates fill that.
    stocks: [Option<i32>; 4],
    /// A bit for each whose load only the shared rule can tell.
    unusual: u8,
}

impl Parties {
    fn of(f: &mut Running<'_>, me: Me) -> Self {
        let mut parties = Self {
            ids: [me.id(); 4],
            stores: [me.id().index(); 4],
            supplies: [ItemSet::NONE; 4],
            capacities: [f32::INFINITY; 4],
            groups: [1 << GROUP_SHIFT; 4],
            stocks: [None; 4],
            unusual: 0,
        };
        for place in 0..f[me].neighbours.len() {
            let id = f[me].neighbours[place].id();
            let (stats, kind) = (&f.table[f.site(id).block], id.kind());
            f.watch_kinds(me.id(), id);
            parties.ids[place] = id;
            parties.groups[place] =
                if f.is_v8() && kind.has(Trait::Store) { 5 } else { 1 } << GROUP_SHIFT;
            parties.unusual |= u8::from(id.is(Kind::Belt) || !stats.limits.is_empty()) << place;
            if id.is(Kind::Belt) {
                continue;
            }
            parties.stores[place] = id.index();
            if f.can_be_unloaded(id) {
                parties.supplies[place] = ItemSet::ALL;
            }
            if stats.has_items && stats.item_capacity > 0 {
                parties.capacities[place] = stats.item_capacity as f32;
            }
            if takes_only_its_inputs(kind) || kind == Kind::Storage {
                parties.stocks[place] = Some(stats.item_capacity);
            }
        }
        parties
    }

    #[inline(always)]
    fn inventories<'f>(&self, f: &'f Running<'_>) -> [&'f Inventory; 4] {
        let of = |place: usize| &f.state.machines[self.stores[place]].header.items;
        [of(0), of(1), of(2), of(3)]
    }

    #[inline(always)]
    fn standing(
        &self,
        f: &Running<'_>,
        held: [&Inventory; 4],
        candidate: &Candidate<'_>,
    ) -> Standing {
        let mut loads = [0.0; 4];
        for place in 0..4 {
            loads[place] = held[place].held(candidate.item) as f32 / self.capacities[place];
        }
        if self.unusual != 0 {
            loads = self.correct(f, candidate.item, loads);
        }
        let (more, less) =
            (&ONE_MORE_GROUP[candidate.suppliers & 15], &ONE_MORE_GROUP[candidate.takers & 15]);
        let mut standing = [0; 4];
        for place in 0..4 {
            let group = self.groups[place] + more[place] - less[place];
            standing[place] = group | u64::from(loads[place].to_bits()) << LOAD_SHIFT;
        }
        standing
    }

    #[inline(never)]
    fn correct(&self, f: &Running<'_>, item: Item, mut loads: [f32; 4]) -> [f32; 4] {
        for place in (0..4).filter(|place| self.unusual >> place & 1 != 0) {
            loads[place] = load(f, self.ids[place], item);
        }
        loads
    }
}

/// An item that can be moved.
struct Candidate<'w> {
    item: Item,
    /// A bit for each neighbour.
    takers: usize,
    suppliers: usize,
    /// By neighbour, the exit of each taker.
    exits: [Option<&'w Exit>; 4],
}

/// The slots' keys once they have aged, and whether they are young enough to be sorted again. A
/// place without a slot sorts last.
#[inline(always)]
fn keys_of(slots: &[Slot], standing: &Standing) -> ([u64; 4], bool) {
    let (mut keys, mut ages) = ([u64::MAX; 4], 0);
    for (place, key) in keys.iter_mut().enumerate() {
        let Some(slot) = slots.get(place) else { break };
        let (neighbour, age) = (usize::from(slot.neighbour & 3), slot.age + 1);
        let ties = u64::from((OLDEST - age) as u32) << AGE_SHIFT | (place << 2 | neighbour) as u64;
        *key = standing[neighbour] | ties;
        ages |= age;
    }
    (keys, ages <= OLDEST / 2)
}

#[inline(always)]
fn sorted([a, b, c, d]: [u64; 4]) -> [u64; 4] {
    let pair = |a: u64, b: u64| (a.min(b), a.max(b));
    let ((a, b), (c, d)) = (pair(a, b), pair(c, d));
    let ((first, c), (b, last)) = (pair(a, c), pair(b, d));
    let (b, c) = pair(b, c);
    [first, b, c, last]
}

/// Makes the slots those of these keys. The neighbours whose bits are in `served` get the age 0.
#[inline(always)]
fn store(slots: &mut [Slot], keys: [u64; 4], served: usize) {
    for (place, key) in keys.into_iter().enumerate() {
        let Some(slot) = slots.get_mut(place) else { break };
        let (neighbour, age) = (key as u8 & 3, !(key >> AGE_SHIFT) as i32 & OLDEST);
        *slot = Slot { neighbour, age: select_unpredictable(served >> neighbour & 1 != 0, 0, age) };
    }
}

/// The first of these keys whose neighbour has its bit in `set`. There is one.
#[inline(always)]
fn first_of([a, b, c, d]: [u64; 4], set: usize) -> u64 {
    let or = |key: u64, later: u64| select_unpredictable(set >> (key & 3) & 1 != 0, key, later);
    or(a, or(b, or(c, d)))
}

#[derive(Clone, Debug)]
pub(in super::super) struct Unloading {
    dt: f32,
    speed: f32,
    /// It waits for one of these signals. With none, it counts down to its next attempt.
    awaited: u8,
    /// The items that it may move and that an exit ever takes.
    movable: ItemSet,
    /// The attempts since the last change that found nothing to even out.
    stalemates: Vec<(Item, Standing)>,
    /// Once those repeat, the index of the latest.
    repeated: usize,
}

impl Unloading {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        // Nobody is told of the changes to the cores' inventory.
        if f[me].neighbours.iter().any(|link| f.shares_cores(link.id())) {
            return Some(Routine::Ruled);
        }
        let (own, mut speed) = (f.peek_own::<Unloader>(me.id()), f.stats(me.id()).speed);
        let can_burst = own.unload_timer > speed || dt > 0.9 * speed;
        if own.slots.len() < 2 {
            speed = f32::INFINITY;
        } else if can_burst || own.slots.iter().any(|slot| !(0..=OLDEST / 2).contains(&slot.age)) {
            return None;
        }
        if ways.parties.is_none() {
            ways.parties = Some(Box::new(Parties::of(f, me)));
        }
        let items = f[me].configured_item().map_or(ItemSet::ALL, |item| ItemSet::of([item]));
        ways.exits.trace_around(f, me, Retry::OnSignal, |link| {
            if link.id().kind().has(Trait::Store) { ItemSet::NONE } else { items }
        });
        let movable = ways.exits.all.iter().fold(ItemSet::NONE, |all, exit| all.union(exit.items));
        Some(Self { dt, speed, awaited: 0, movable, stalemates: Vec::new(), repeated: 0 }.into())
    }

    /// An attempt that is known to move nothing. Returns whether its slots are still young enough.
    #[inline(always)]
    fn repeat_stalemate(&mut self, own: &mut Unloader) -> bool {
        if self.stalemates.len() == 1 {
            // The slots are sorted for this item, and age alike.
            let mut ages = 0;
            for slot in own.slots.as_mut_slice() {
                slot.age += 1;
                ages |= slot.age;
            }
            ages <= OLDEST / 2
        } else {
            self.repeated += 1;
            if self.repeated == self.stalemates.len() {
                self.repeated = 0;
            }
            let (item, standing) = &self.stalemates[self.repeated];
            own.last_candidate = Some(*item);
            let (keys, is_young) = keys_of(&own.slots, standing);
            store(&mut own.slots, sorted(keys), 0);
            is_young
        }
    }

    #[inline(always)]
    fn candidate<'w>(
        &self,
        f: &Running<'_>,
        last: Option<Item>,
        (parties, held): (&Parties, [&Inventory; 4]),
        all_exits: &'w [Exit],
    ) -> Option<Candidate<'w>> {
        let (mut supplies, mut supplied) = ([ItemSet::NONE; 4], ItemSet::NONE);
        for place in 0..4 {
            supplies[place] = held[place].kinds().within(parties.supplies[place]);
            supplied = supplied.union(supplies[place]);
        }
        let (mut choices, mut last) = (supplied.within(self.movable), last.or(Some(Item::COPPER)));
        while let Some(item) = choices.next_after(last) {
            (choices, last) = (choices.without(ItemSet::of([item])), Some(item));
            let (mut takers, mut exits) = (0, [None; 4]);
            for exit in all_exits.iter().rev() {
                if exit.takes(f, item) {
                    takers |= 1 << (exit.side & 3);
                    exits[usize::from(exit.side & 3)] = Some(exit);
                }
            }
            if takers == 0 {
                continue;
            }
            let mut suppliers = 0;
            for (place, supply) in supplies.iter().enumerate() {
                suppliers |= usize::from(supply.contains(item)) << place;
            }
            if takers != suppliers || takers & (takers - 1) != 0 {
                return Some(Candidate { item, takers, suppliers, exits });
            }
        }
        None
    }

    #[inline(always)]
    fn note_stalemate(
        &mut self,
        f: &mut Running<'_>,
        item: Item,
        standing: Standing,
        will_hold: bool,
    ) {
        if !will_hold {
            self.stalemates.clear();
        } else if self.stalemates.first().is_some_and(|first| first.0 == item) {
            (self.awaited, self.repeated) = (READY | RECOUNT, 0);
            f.driver.counts.stalemates += 1;
        } else {
            self.stalemates.push((item, standing));
        }
    }
}

impl Follows for Unloading {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let delta = scene.delta;
        let (own, header) = scene.parts::<Unloader>(me);
        if self.awaited != 0 && header.site.signals & self.awaited == 0 {
            if self.awaited != READY && !self.repeat_stalemate(own) {
                header.site.interrupt(REWRITTEN, delta);
            }
            return false;
        }
        own.unload_timer += self.dt;
        own.unload_timer >= self.speed
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let Some(parties) = &ways.parties else { return };
        let (own, header) = f.parts::<Unloader>(me);
        let timer = std::mem::replace(&mut own.unload_timer, self.speed);
        if header.site.signals & (READY | RECOUNT) != 0 {
            header.site.signals &= !(READY | RECOUNT);
            self.stalemates.clear();
        }
        self.awaited = 0;
        let last = own.last_candidate;
        let held = parties.inventories(f);
        let Some(candidate) = self.candidate(f, last, (parties, held), &ways.exits.all) else {
            self.awaited = READY;
            return f.wait_for_room(me, ways);
        };

        let standing = parties.standing(f, held, &candidate);
        let Candidate { item, takers, suppliers, exits } = candidate;
        let delta = f.delta();
        let (own, header) = f.parts::<Unloader>(me);
        own.last_candidate = Some(item);
        let slots = own.slots.as_mut_slice();
        let (keys, is_young) = keys_of(slots, &standing);
        if !is_young {
            header.site.interrupt(REWRITTEN, delta);
        }
        let keys @ [a, b, c, d] = sorted(keys);
        // A place without a slot stands for the fourth neighbour, which then supplies nothing.
        let (taker, supplier) = (first_of(keys, takers), first_of([d, c, b, a], suppliers));
        let (to, from) = (taker as usize & 3, supplier as usize & 3);
        let has_equal_loads =
            (taker ^ supplier) << (64 - GROUP_SHIFT) >> (64 - GROUP_SHIFT + LOAD_SHIFT) == 0;
        if takers >> from & 1 != 0 && has_equal_loads {
            store(slots, keys, 0);
            // Only of its suppliers does it hear that they have ceased to take.
            let will_hold = takers & !suppliers == 0 && !ways.exits.is_polled;
            parties.ids.iter().for_each(|&id| f.watch_counts(id));
            return self.note_stalemate(f, item, standing, will_hold);
        }
        store(slots, keys, 1 << to | 1 << from);
        self.stalemates.clear();
        own.unload_timer = timer - self.speed;
        if let Some(exit) = exits[to] {
            ways.exits.give(f, me, Opening { exit, item });
        }
        match parties.stocks[from] {
            Some(capacity) => f.unload(parties.ids[from], item, capacity),
            None => _ = f.take_from(parties.ids[from], item, 1),
        }
    }
}

impl Running<'_> {
    /// Takes one item out of a neighbour that has room for `capacity` of each.
    #[inline(always)]
    fn unload(&mut self, id: Id, item: Item, capacity: i32) {
        let header = &mut self[Me(id)];
        header.site.signals |= READY;
        // One that lacked room may ask for power again. If it was at work, its routine will say
        // so, if it has one.
        let may_ask =
            (header.stocked && header.efficiency == 0.0) || header.site.countdown.left == 1;
        let was_full = header.items.held(item) >= capacity;
        header.items.remove_one(item);
        if may_ask {
            self.stir(id);
        }
        self.has_lost(Me(id), if was_full { ItemSet::of([item]) } else { ItemSet::NONE });
    }
}
