//! The unloader's routine.

use tinyvec::ArrayVec;

use super::super::exits::{Exit, Opening};
use super::super::signals::{RECOUNT, REWRITTEN};
use super::super::tracing::takes_only_its_inputs;
use super::prelude::*;
use crate::blocks::unloader::{Slot, Unloader, load};
use crate::blocks::{Rule, Trait, by_state};

/// A slot is sorted by one number. From its highest bit: the group, the load, the age reversed, the
/// slot's place so far, and the neighbour.
const GROUP_SHIFT: u32 = 61;
const LOAD_SHIFT: u32 = 30;
const AGE_SHIFT: u32 = 4;
const OLDEST: i32 = (1 << (LOAD_SHIFT - AGE_SHIFT)) - 1;

/// By neighbour, its group and load for one item.
type Standing = [u64; 4];

/// One neighbour.
#[derive(Clone, Copy, Debug)]
struct Party {
    id: Id,
    /// Its group if it both takes and supplies, or neither.
    group: u8,
    supplies: bool,
    store: Store,
}

/// How a party holds its items.
#[derive(Clone, Copy, Debug)]
enum Store {
    /// Its load is always 0.
    Nothing,
    /// With room for so many of each. Only its own updates end that room.
    Stock(i32),
    /// With this capacity for any item.
    Shared(i32),
    /// Only the shared rule can tell its load.
    Other,
}

#[derive(Clone, Debug)]
pub(in super::super) struct Unloading {
    dt: f32,
    speed: f32,
    /// It waits for one of these signals. With none, it counts down to its next attempt.
    awaited: u8,
    /// The items that it may move and that an exit ever takes.
    movable: ItemSet,
    parties: Vec<Party>,
    /// The attempts since the last change that found nothing to even out.
    stalemates: Vec<(Item, Standing)>,
    /// Once those repeat, the index of the latest.
    repeated: usize,
}

impl Party {
    fn of(f: &Running<'_>, id: Id) -> Self {
        let (stats, kind) = (&f.table[f.site(id).block], id.kind());
        let (is_belt, capacity) = (id.is(Kind::Belt), stats.item_capacity);
        let store = if is_belt || !stats.limits.is_empty() {
            Store::Other
        } else if !stats.has_items || capacity == 0 {
            Store::Nothing
        } else if takes_only_its_inputs(kind) || kind == Kind::Storage {
            Store::Stock(capacity)
        } else {
            Store::Shared(capacity)
        };
        // A source is unloadable, but holds nothing.
        let supplies = !is_belt
            && stats.unloadable
            && by_state!(&f.state.machines[id.index()].own, own => own.yields_items());
        Self { id, group: if f.is_v8() && kind.has(Trait::Store) { 5 } else { 1 }, supplies, store }
    }

    #[inline(always)]
    fn load(&self, f: &Running<'_>, item: Item) -> f32 {
        match self.store {
            Store::Nothing => 0.0,
            Store::Stock(capacity) | Store::Shared(capacity) => {
                f.peek(self.id).items.held(item) as f32 / capacity as f32
            }
            Store::Other => load(f, self.id, item),
        }
    }
}

/// Ages the slots and sorts them. Returns whether they are young enough to be sorted again.
#[inline(always)]
fn age_and_sort(slots: &mut ArrayVec<[Slot; 4]>, standing: &Standing) -> bool {
    let (mut keys, mut ages) = ([u64::MAX; 4], 0);
    for ((key, slot), place) in keys.iter_mut().zip(slots.as_slice()).zip(0..) {
        let (neighbour, age) = (slot.neighbour & 3, slot.age + 1);
        let ties = ((OLDEST - age) as u64) << AGE_SHIFT | place << 2 | u64::from(neighbour);
        *key = standing[usize::from(neighbour)] | ties;
        ages |= age;
    }
    for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        (keys[a], keys[b]) = (keys[a].min(keys[b]), keys[a].max(keys[b]));
    }
    for (slot, key) in slots.iter_mut().zip(keys) {
        *slot = Slot { neighbour: key as u8 & 3, age: !(key >> AGE_SHIFT) as i32 & OLDEST };
    }
    ages <= OLDEST / 2
}

impl Unloading {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (own, speed) = (f.peek_own::<Unloader>(me.id()), f.stats(me.id()).speed);
        let can_burst = own.unload_timer > speed || dt > 0.9 * speed;
        let is_young = own.slots.iter().all(|slot| (0..=OLDEST / 2).contains(&slot.age));
        let is_alone = own.slots.len() < 2;
        let neighbours = f[me].neighbours.clone();
        if !is_alone
            && (can_burst || !is_young || neighbours.iter().any(|it| f.shares_cores(it.id())))
        {
            return None;
        }
        let items = f[me].configured_item().map_or(ItemSet::ALL, |item| ItemSet::of([item]));
        ways.exits.trace_around(f, me, Retry::OnSignal, |link| {
            if link.id().kind().has(Trait::Store) { ItemSet::NONE } else { items }
        });
        neighbours.iter().for_each(|link| f.watch_counts(me.id(), link.id()));
        Some(Routine::from(Self {
            dt,
            speed: if is_alone { f32::INFINITY } else { speed },
            awaited: 0,
            movable: ways.exits.all.iter().fold(ItemSet::NONE, |all, exit| all.union(exit.items)),
            parties: neighbours.iter().map(|link| Party::of(f, link.id())).collect(),
            stalemates: Vec::new(),
            repeated: 0,
        }))
    }

    #[inline(always)]
    pub(super) fn follow(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let (own, header) = f.parts::<Unloader>(me);
        if self.awaited != 0 && header.site.signals & self.awaited == 0 {
            if self.awaited != READY {
                self.repeat_stalemate(f, me);
            }
            return;
        }
        own.unload_timer += self.dt;
        if own.unload_timer >= self.speed {
            self.attempt(f, me, ways);
        }
    }

    /// An attempt that is known to move nothing.
    #[inline(never)]
    fn repeat_stalemate(&mut self, f: &mut Running<'_>, me: Me) {
        f.driver.counts.stalemates += 1;
        let (own, header) = f.parts::<Unloader>(me);
        let is_young = if self.stalemates.len() == 1 {
            // The slots are sorted for this item, and age alike.
            own.slots.iter_mut().fold(0, |ages, slot| {
                slot.age += 1;
                ages | slot.age
            }) <= OLDEST / 2
        } else {
            self.repeated += 1;
            if self.repeated == self.stalemates.len() {
                self.repeated = 0;
            }
            let (item, standing) = &self.stalemates[self.repeated];
            own.last_candidate = Some(*item);
            age_and_sort(&mut own.slots, standing)
        };
        header.site.signals |= if is_young { 0 } else { REWRITTEN };
    }

    /// The next movable item, with a bit for each neighbour that supplies it and the exit of each
    /// that takes it.
    #[inline(always)]
    fn candidate<'w>(
        &self,
        f: &Running<'_>,
        last: Option<Item>,
        ways: &'w Ways,
    ) -> Option<(Item, [u8; 2], [Option<&'w Exit>; 4])> {
        let mut supplies = [ItemSet::NONE; 4];
        for (supply, party) in supplies.iter_mut().zip(&self.parties) {
            if party.supplies {
                *supply = f.peek(party.id).items.kinds();
            }
        }
        let supplied = supplies.into_iter().fold(ItemSet::NONE, ItemSet::union);
        for item in supplied.within(self.movable).cycle_from(last.map_or(0, Item::id) + 1) {
            let (mut takers, mut exits) = (0u8, [None; 4]);
            for exit in ways.exits.all.iter().rev() {
                if exit.takes(f, item) {
                    takers |= 1 << (exit.side & 3);
                    exits[usize::from(exit.side & 3)] = Some(exit);
                }
            }
            if takers == 0 {
                continue;
            }
            let suppliers =
                (0..4).fold(0, |bits, it| bits | u8::from(supplies[it].contains(item)) << it);
            if takers != suppliers || !takers.is_power_of_two() {
                return Some((item, [takers, suppliers], exits));
            }
        }
        None
    }

    #[inline(never)]
    fn attempt(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let (own, header) = f.parts::<Unloader>(me);
        let timer = std::mem::replace(&mut own.unload_timer, self.speed);
        if header.site.signals & (READY | RECOUNT) != 0 {
            header.site.signals &= !(READY | RECOUNT);
            self.stalemates.clear();
        }
        self.awaited = 0;
        let last = own.last_candidate;
        let Some((item, [takers, suppliers], exits)) = self.candidate(f, last, ways) else {
            self.awaited = READY;
            return f.wait_for_room(me, ways);
        };

        let mut standing = [0; 4];
        for ((key, party), index) in standing.iter_mut().zip(&self.parties).zip(0..) {
            let group = party.group + (suppliers >> index & 1) - (takers >> index & 1);
            let load = party.load(f, item).to_bits();
            *key = u64::from(group) << GROUP_SHIFT | u64::from(load) << LOAD_SHIFT;
        }
        let (own, header) = f.parts::<Unloader>(me);
        own.last_candidate = Some(item);
        if !age_and_sort(&mut own.slots, &standing) {
            header.site.signals |= REWRITTEN;
        }
        let slots = own.slots.as_mut_slice();
        let taker = slots.iter().position(|slot| takers >> (slot.neighbour & 3) & 1 != 0);
        let supplier = slots.iter().rposition(|slot| suppliers >> (slot.neighbour & 3) & 1 != 0);
        let (Some(taker), Some(supplier)) = (taker, supplier) else { return };
        let [to, from] = [taker, supplier].map(|slot| usize::from(slots[slot].neighbour & 3));
        let load = |neighbour: usize| standing[neighbour] << (64 - GROUP_SHIFT);
        if takers >> from & 1 != 0 && load(from) == load(to) {
            // Only of its suppliers does it hear that they have ceased to take.
            return self.note_stalemate(
                item,
                standing,
                takers & !suppliers == 0 && !ways.exits.is_polled,
            );
        }

        (slots[taker].age, slots[supplier].age) = (0, 0);
        own.unload_timer = timer - self.speed;
        if let Some(exit) = exits[to] {
            ways.exits.give(f, me.id(), Opening { exit, item }, 0.0);
        }
        let party = &self.parties[from];
        match party.store {
            Store::Stock(capacity) => f.unload(party.id, item, capacity),
            _ => _ = f.take_from(party.id, item, 1),
        }
    }

    #[inline(always)]
    fn note_stalemate(&mut self, item: Item, standing: Standing, will_hold: bool) {
        if !will_hold {
            self.stalemates.clear();
        } else if self.stalemates.first().is_some_and(|first| first.0 == item) {
            (self.awaited, self.repeated) = (READY | RECOUNT, 0);
        } else {
            self.stalemates.push((item, standing));
        }
    }
}

impl Running<'_> {
    /// Takes one item out of a neighbour that has room for `capacity` of each.
    #[inline(always)]
    pub(super) fn unload(&mut self, id: Id, item: Item, capacity: i32) {
        let header = &mut self[Me(id)];
        header.site.signals |= READY;
        // One that lacked room may ask for power again. If it was at work, its routine will say so.
        if (header.stocked && header.efficiency == 0.0) || header.site.signals & REWRITTEN != 0 {
            self.stir(id);
        }
        self.use_up(id, (item, 1), capacity);
    }
}
