//! How an unloader ranks its neighbours, without a branch.

use std::hint::select_unpredictable;

use super::super::exits::Exit;
use super::super::tracing::takes_only_its_inputs;
use super::prelude::*;
use crate::blocks::Trait;
use crate::blocks::unloader::{Slot, load};
use crate::rules::state::Inventory;

/// A slot is sorted by one number. From its highest bit: the group, the load, the age reversed, the
/// slot's place so far, and the neighbour.
pub(super) const GROUP_SHIFT: u32 = 61;
pub(super) const LOAD_SHIFT: u32 = 30;
const AGE_SHIFT: u32 = 4;
pub(super) const OLDEST: i32 = (1 << (LOAD_SHIFT - AGE_SHIFT)) - 1;

/// By neighbour, its group and load for one item.
pub(super) type Standing = [u64; 4];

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
    pub ids: [Id; 4],
    /// The machine whose inventory counts, and what may be taken from it.
    stores: [usize; 4],
    pub supplies: [ItemSet; 4],
    /// What its count is divided by to give its load.
    capacities: [f32; 4],
    /// Its group if it both takes and supplies, or neither.
    groups: [u64; 4],
    /// If it has room for so many of each item, and only its own updates fill that.
    pub stocks: [Option<i32>; 4],
    /// A bit for each whose load only the shared rule can tell.
    unusual: u8,
    /// Whether one has the cores' inventory, of whose changes nobody is told.
    pub has_cores: bool,
}

impl Parties {
    pub(super) fn of(f: &mut Running<'_>, me: Me) -> Self {
        let mut parties = Self {
            ids: [me.id(); 4],
            stores: [me.id().index(); 4],
            supplies: [ItemSet::NONE; 4],
            capacities: [f32::INFINITY; 4],
            groups: [1 << GROUP_SHIFT; 4],
            stocks: [None; 4],
            unusual: 0,
            has_cores: false,
        };
        for place in 0..f[me].neighbours.len() {
            let id = f[me].neighbours[place].id();
            let (stats, kind) = (&f.table[f.site(id).block], id.kind());
            f.watch_kinds(me.id(), id);
            parties.ids[place] = id;
            parties.groups[place] =
                if f.is_v8() && kind.has(Trait::Store) { 5 } else { 1 } << GROUP_SHIFT;
            let is_shared = f.shares_cores(id);
            let is_unusual = is_shared || id.is(Kind::Belt) || !stats.limits.is_empty();
            parties.unusual |= u8::from(is_unusual) << place;
            parties.has_cores |= is_shared;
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
            if takes_only_its_inputs(kind) || (kind == Kind::Storage && !is_shared) {
                parties.stocks[place] = Some(stats.item_capacity);
            }
        }
        parties
    }

    #[inline(always)]
    pub(super) fn inventories<'f>(&self, f: &'f Running<'_>) -> [&'f Inventory; 4] {
        if self.has_cores {
            return std::array::from_fn(|place| match self.ids[place] {
                id if id.is(Kind::Belt) => &f.state.machines[self.stores[place]].header.items,
                id => f.state.inventory(id),
            });
        }
        let of = |place: usize| &f.state.machines[self.stores[place]].header.items;
        [of(0), of(1), of(2), of(3)]
    }

    #[inline(always)]
    pub(super) fn standing(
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
pub(super) struct Candidate<'w> {
    pub item: Item,
    /// A bit for each neighbour.
    pub takers: usize,
    pub suppliers: usize,
    /// By neighbour, the exit of each taker.
    pub exits: [Option<&'w Exit>; 4],
}

/// The slots' keys once they have aged, and whether they are young enough to be sorted again. A
/// place without a slot sorts last.
#[inline(always)]
pub(super) fn keys_of(slots: &[Slot], standing: &Standing) -> ([u64; 4], bool) {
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
pub(super) fn sorted([a, b, c, d]: [u64; 4]) -> [u64; 4] {
    let pair = |a: u64, b: u64| (a.min(b), a.max(b));
    let ((a, b), (c, d)) = (pair(a, b), pair(c, d));
    let ((first, c), (b, last)) = (pair(a, c), pair(b, d));
    let (b, c) = pair(b, c);
    [first, b, c, last]
}

/// Makes the slots those of these keys. The neighbours whose bits are in `served` get the age 0.
#[inline(always)]
pub(super) fn store(slots: &mut [Slot], keys: [u64; 4], served: usize) {
    for (place, key) in keys.into_iter().enumerate() {
        let Some(slot) = slots.get_mut(place) else { break };
        let (neighbour, age) = (key as u8 & 3, !(key >> AGE_SHIFT) as i32 & OLDEST);
        *slot = Slot { neighbour, age: select_unpredictable(served >> neighbour & 1 != 0, 0, age) };
    }
}

/// The first of these keys whose neighbour has its bit in `set`. There is one.
#[inline(always)]
pub(super) fn first_of([a, b, c, d]: [u64; 4], set: usize) -> u64 {
    let or = |key: u64, later: u64| select_unpredictable(set >> (key & 3) & 1 != 0, key, later);
    or(a, or(b, or(c, d)))
}
