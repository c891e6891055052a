//! The unloader (spec sections 8 and 13).

use tinyvec::ArrayVec;

use crate::rules::factory::{Driver, Factory};
use crate::rules::state::{Id, ItemSet, Link, Role, Slot};
use crate::rules::{Item, Kind};

/// The work of moving one item of a burst.
const MOVE_WORK: u64 = 5;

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

impl<D: Driver> Factory<'_, D> {
    /// QUIRK: the ages pass through one stack for the whole world, so they leak into other slots
    /// and other unloaders (spec section 12, `unloader-ties`).
    pub(crate) fn rebuild_slots(&mut self, id: Id) {
        let (machine, spare) = (&mut self.state.machines[id.index()], &mut self.state.spare_ages);
        spare.extend(machine.works.slots.iter().map(|slot| slot.age));
        machine.works.slots = (0..machine.neighbours.len() as u8)
            .map(|neighbour| Slot { neighbour, age: spare.pop().unwrap_or(0) })
            .collect();
    }

    /// The items that a building would supply.
    fn supply(&self, id: Id) -> ItemSet {
        if id.is(Kind::Belt) || !self.stats(id).unloadable || self[id].role == Role::Load {
            return ItemSet::default();
        }
        self[id].items.kinds()
    }

    fn load(&self, id: Id, item: Item) -> f32 {
        let stats = &self.table[self.state.site(id).block];
        if !stats.has_items || stats.item_capacity == 0 {
            return 0.0;
        }
        let held = if id.is(Kind::Belt) {
            D::belt(self, id).held(item)
        } else {
            self[id].items.held(item)
        };
        held as f32 / stats.item_capacity as f32
    }

    /// The slots' standing toward an item, if it is movable.
    fn parties(&self, id: Id, item: Item) -> Option<Parties> {
        let machine = self.machine(id);
        let parties: Parties = (machine.works.slots.iter())
            .map(|&slot| {
                let link = machine.neighbours[usize::from(slot.neighbour)];
                let takes = !link.id().is(Kind::Storage) && self.accepts(id, link, item);
                let supplies = self.supply(link.id()).contains(item);
                Party { slot, link, takes, supplies, load: 0.0 }
            })
            .collect();
        let has_other_taker = |supplier: &Party| {
            parties.iter().any(|party| party.takes && party.link != supplier.link)
        };
        parties.iter().any(|party| party.supplies && has_other_taker(party)).then_some(parties)
    }

    fn candidate(&self, id: Id) -> Option<(Item, Parties)> {
        let machine = self.machine(id);
        let supplied = (machine.neighbours.iter())
            .fold(ItemSet::default(), |items, link| items.union(self.supply(link.id())));
        let choices = match machine.works.configured_item() {
            Some(item) => ItemSet::of(supplied.contains(item).then_some(item)),
            None => supplied,
        };
        // QUIRK: the first search starts after id 0, so copper comes last (spec section 8,
        // `unloaders`).
        let first = machine.works.last_item.map_or(0, Item::id) + 1;
        choices.cycle_from(first).find_map(|item| Some((item, self.parties(id, item)?)))
    }

    pub(crate) fn update_unloader(&mut self, id: Id, dt: f32) {
        let speed = self.stats(id).speed;
        self[id].unload_timer += dt;
        if self[id].unload_timer < speed || self[id].slots.len() < 2 {
            return;
        }
        let mut moved = false;
        if let Some((item, mut parties)) = self.candidate(id) {
            self[id].last_item = Some(item);
            for party in &mut parties {
                party.slot.age = party.slot.age.wrapping_add(1);
                party.load = self.load(party.link.id(), item);
            }
            self.sort_parties(&mut parties);
            moved = self.move_one(id, item, &mut parties);
            if moved && self.is_v8() {
                // QUIRK: time saved up while it had one slot is spent in a burst (spec section
                // 13, `v8-unloader-burst`).
                self[id].unload_timer -= speed;
                while self[id].unload_timer >= speed
                    && self.afford(MOVE_WORK)
                    && self.move_one(id, item, &mut parties)
                {
                    self[id].unload_timer -= speed;
                }
            } else if moved {
                self[id].unload_timer %= speed;
            }
            self[id].slots = parties.iter().map(|party| party.slot).collect();
        }
        if !moved {
            self[id].unload_timer = speed;
        }
    }

    fn sort_parties(&self, parties: &mut Parties) {
        let group = |party: &Party| {
            let is_last = self.is_v8() && party.link.id().is(Kind::Storage);
            (is_last, i8::from(party.supplies) - i8::from(party.takes))
        };
        parties.sort_by(|a, b| {
            (group(a).cmp(&group(b)))
                .then(a.load.total_cmp(&b.load))
                .then(b.slot.age.cmp(&a.slot.age))
        });
    }

    /// Moves one item from the last supplier to the first taker, if there still are both.
    fn move_one(&mut self, id: Id, item: Item, parties: &mut Parties) -> bool {
        let taker = parties.iter().position(|it| it.takes && self.accepts(id, it.link, item));
        let supplier =
            parties.iter().rposition(|it| it.supplies && self[it.link.id()].items.held(item) > 0);
        let (Some(taker), Some(supplier)) = (taker, supplier) else { return false };
        let (to, from) = (parties[taker].link, parties[supplier].link.id());
        if parties[supplier].takes && self.load(from, item) == self.load(to.id(), item) {
            return false;
        }
        self.give(id, to, item);
        self[from].items.remove(item, 1);
        D::robbed(self, from);
        parties[taker].slot.age = 0;
        parties[supplier].slot.age = 0;
        true
    }
}
