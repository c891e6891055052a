//! The unloader's routine.

use super::super::exits::{Exit, Opening};
use super::super::signals::{READY, RECOUNT, REWRITTEN};
use super::prelude::*;
use super::ranking::{
    Candidate, GROUP_SHIFT, LOAD_SHIFT, OLDEST, Parties, Standing, first_of, keys_of, sorted, store,
};
use crate::blocks::Trait;
use crate::blocks::unloader::Unloader;
use crate::rules::state::Inventory;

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
            if !parties.has_cores {
                self.awaited = READY;
                f.wait_for_room(me, ways);
            }
            return;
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
            let will_hold = takers & !suppliers == 0 && !ways.exits.is_polled && !parties.has_cores;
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
