//! The unloader (spec sections 8 and 13).

use tinyvec::ArrayVec;

use super::prelude::*;

/// The work of moving one item of a burst.
const MOVE_WORK: u64 = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unloader {
    pub unload_timer: f32,
    pub last_candidate: Option<Item>,
    pub slots: ArrayVec<[Slot; 4]>,
}

/// An unloader's record of one neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slot {
    /// An index into the neighbour list, which never changes without new slots being made.
    pub neighbour: u8,
    pub age: i32,
}

/// A slot as it stands toward one item.
#[derive(Clone, Copy, Default)]
struct Party {
    slot: Slot,
    link: Link,
    takes: bool,
    supplies: bool,
    load: f32,
}

type Parties = ArrayVec<[Party; 4]>;

pub(crate) fn load<D: Driver>(f: &Factory<'_, D>, id: Id, item: Item) -> f32 {
    let stats = &f.table[f.site(id).block];
    let capacity = if f.shares_cores(id) { 1 << 30 } else { stats.capacity_for(item) };
    if !stats.has_items || capacity == 0 {
        return 0.0;
    }
    f.held(id, item) as f32 / capacity as f32
}

/// Sorts by group, load and falling age. Ties keep their order.
#[inline]
fn sort_parties(parties: &mut Parties, is_v8: bool) {
    let key = |party: &Party| {
        let is_last = is_v8 && party.link.id().kind().has(Store);
        let group = 4 * u64::from(is_last) + 1 + u64::from(party.supplies) - u64::from(party.takes);
        // No load is negative, so its bits are in its order.
        (group << 32 | u64::from(party.load.to_bits()), !party.slot.age)
    };
    let parties = parties.as_mut_slice();
    for end in 1..parties.len() {
        let (mut place, own) = (end, key(&parties[end]));
        while place > 0 && key(&parties[place - 1]) > own {
            parties.swap(place - 1, place);
            place -= 1;
        }
    }
}

/// Moves one item from the last supplier to the first taker, if there still are both. While the
/// parties are `fresh`, nobody is asked again.
#[inline]
fn move_one<D: Driver>(
    f: &mut Factory<'_, D>,
    id: Id,
    item: Item,
    parties: &mut Parties,
    fresh: bool,
) -> bool {
    let takes = |it: &Party| it.takes && (fresh || f.accepts(id, it.link, item));
    let supplies = |it: &Party| it.supplies && (fresh || f.held(it.link.id(), item) > 0);
    let (taker, supplier) = (parties.iter().position(takes), parties.iter().rposition(supplies));
    let (Some(taker), Some(supplier)) = (taker, supplier) else { return false };
    let (to, from) = (parties[taker].link, parties[supplier].link.id());
    let load = |it: &Party| if fresh { it.load } else { load(f, it.link.id(), item) };
    if parties[supplier].takes && load(&parties[supplier]) == load(&parties[taker]) {
        return false;
    }
    f.give(id, to, item);
    f.take_from(from, item, 1);
    parties[taker].slot.age = 0;
    parties[supplier].slot.age = 0;
    true
}

impl Unloader {
    /// The slots' standing toward an item, if it is movable. `supplies` is by neighbour, and one
    /// of them has the item.
    #[inline]
    fn parties<D: Driver>(
        f: &Factory<'_, D>,
        id: Id,
        item: Item,
        supplies: [ItemSet; 4],
    ) -> Option<Parties> {
        // A bit for each neighbour.
        let neighbours = f.peek(id).neighbours.as_slice();
        let (mut takers, mut suppliers) = (0u8, 0u8);
        for (index, (&link, supply)) in neighbours.iter().zip(supplies).enumerate() {
            takers |= u8::from(!link.id().kind().has(Store) && f.accepts(id, link, item)) << index;
            suppliers |= u8::from(supply.contains(item)) << index;
        }
        if takers == 0 || (takers == suppliers && takers.is_power_of_two()) {
            return None;
        }
        let party = |&slot: &Slot| Party {
            slot,
            link: neighbours[usize::from(slot.neighbour)],
            takes: takers >> slot.neighbour & 1 != 0,
            supplies: suppliers >> slot.neighbour & 1 != 0,
            load: 0.0,
        };
        Some(f.peek_own::<Self>(id).slots.iter().map(party).collect())
    }

    /// What each neighbour supplies, and which of all that it may move.
    #[inline]
    fn supplies<D: Driver>(f: &Factory<'_, D>, id: Id) -> ([ItemSet; 4], ItemSet) {
        let mut supplies = [ItemSet::default(); 4];
        for (supply, link) in supplies.iter_mut().zip(&f.peek(id).neighbours) {
            *supply = f.unloadable_items(link.id());
        }
        let supplied = supplies.into_iter().fold(ItemSet::default(), ItemSet::union);
        let choices = match f.peek(id).configured_item() {
            Some(item) => ItemSet::of(supplied.contains(item).then_some(item)),
            None => supplied,
        };
        (supplies, choices)
    }

    fn candidate<D: Driver>(f: &Factory<'_, D>, id: Id) -> Option<(Item, Parties)> {
        let (supplies, choices) = Self::supplies(f, id);
        // QUIRK: the first search starts after id 0, so copper comes last (spec section 8,
        // `unloaders`).
        let first = f.peek_own::<Self>(id).last_candidate.map_or(0, Item::id) + 1;
        choices
            .cycle_from(first)
            .find_map(|item| Some((item, Self::parties(f, id, item, supplies)?)))
    }
}

impl Rule for Unloader {
    const TRAITS: &[Trait] = &[Halts, RefusesUntilChanged];

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (id, speed) = (me.id(), f.stats(me.id()).speed);
        let own = f.own::<Self>(me);
        own.unload_timer += dt;
        let mut timer = own.unload_timer;
        if timer < speed || own.slots.len() < 2 {
            return;
        }
        let Some((item, mut parties)) = Self::candidate(f, id) else {
            f.own::<Self>(me).unload_timer = speed;
            return;
        };
        for party in &mut parties {
            party.slot.age = party.slot.age.wrapping_add(1);
            party.load = load(f, party.link.id(), item);
        }
        sort_parties(&mut parties, f.is_v8());
        if !move_one(f, id, item, &mut parties, true) {
            timer = speed;
        } else if f.is_v8() {
            // QUIRK: time saved up while it had one slot is spent in a burst (spec section 13,
            // `v8-unloader-burst`).
            timer -= speed;
            while timer >= speed
                && f.afford(MOVE_WORK)
                && move_one(f, id, item, &mut parties, false)
            {
                timer -= speed;
            }
        } else {
            timer %= speed;
        }
        let slots = parties.iter().map(|party| party.slot).collect();
        *f.own::<Self>(me) = Self { unload_timer: timer, last_candidate: Some(item), slots };
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Item
    }

    /// QUIRK: the ages pass through one stack for the whole world, so they leak into other slots
    /// and other unloaders (spec section 12, `unloader-ties`).
    fn notified<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        let (old, count) = (f.own::<Self>(me).slots, f[me].neighbours.len() as u8);
        let spare = &mut f.shared_mut().spare_ages;
        spare.extend(old.iter().map(|slot| slot.age));
        let new = (0..count).map(|neighbour| Slot { neighbour, age: spare.pop().unwrap_or(0) });
        f.own::<Self>(me).slots = new.collect();
        false
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.unload_timer = Some(self.unload_timer);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.unload_timer, f32::MAX)
    }

    fn restored<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        let (own, header) = f.parts::<Self>(me);
        let mut indices: Vec<usize> = own.slots.iter().map(|slot| slot.neighbour.into()).collect();
        indices.sort_unstable();
        indices.into_iter().eq(0..header.neighbours.len())
    }

    #[inline]
    fn nap<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Nap> {
        let (own, speed) = (f.peek_own::<Self>(me.id()), f.stats(me.id()).speed);
        if own.slots.len() < 2 {
            Some(Nap::COUNTING)
        } else {
            // The margin covers the rounding.
            Nap::COUNTING.for_at_most(((0.9999 * speed - own.unload_timer) / f.delta()) as u8)
        }
    }

    fn catch_up(&mut self, _: &mut Header, _: &BlockStats, skipped: Skipped<'_>) {
        self.unload_timer =
            (0..skipped.ticks).fold(self.unload_timer, |sum, _| sum + skipped.delta);
    }

    fn can_repeat(
        &self,
        _: &Header,
        _: &BlockStats,
        _: bool,
        _: &dyn Fn(f32, f32) -> bool,
    ) -> bool {
        true
    }
}
