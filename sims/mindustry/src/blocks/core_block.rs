//! Cores, and the one inventory that they share (power spec section 6).

use std::collections::BTreeSet;

use super::prelude::*;
use super::storage::Storage;
use crate::logic::ContentKind;
use crate::rules::state::{Inventory, ItemTotals};

/// The inventory of all cores, and of the storage that is linked to them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cores {
    pub(crate) origins: Vec<Tile>,
    pub(crate) capacity: i32,
    pub(crate) items: Inventory,
    pub(crate) received: ItemTotals,
    pub(crate) withdrawn: ItemTotals,
}

impl Cores {
    /// How many of each item they hold at most.
    pub fn capacity(&self) -> i32 {
        self.capacity
    }

    /// What they hold, in id order, without zeros.
    pub fn items(&self) -> impl Iterator<Item = (Item, i32)> {
        self.items.stacks()
    }

    /// What buildings have given them, kept or not, in id order, without zeros.
    pub fn received(&self) -> impl Iterator<Item = (Item, u64)> {
        self.received.iter()
    }

    /// How many of an item unloaders and players have taken out of them.
    pub fn withdrawn(&self, item: Item) -> u64 {
        self.withdrawn.get(item)
    }

    /// How many more of an item they keep.
    pub(crate) fn space_for(&self, item: Item) -> i32 {
        (self.capacity - self.items.held(item)).max(0)
    }

    /// Whether a core stands at each of its origins.
    pub(crate) fn is_possible<D: Driver>(&self, f: &Factory<'_, D>) -> bool {
        (0..=Inventory::MOST).contains(&self.capacity)
            && self.origins.iter().all(|&origin| Core::at(f, origin).is_some())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Core {
    /// Whether the next item that it destroys goes without a draw.
    pub quiet: bool,
}

impl Core {
    pub(super) fn at<D: Driver>(f: &Factory<'_, D>, tile: Tile) -> Option<Id> {
        f.at(tile).filter(|id| id.is(Kind::Core))
    }

    /// How many more of an item the cores keep when it is given to this one.
    pub(crate) fn space_in<D: Driver>(f: &mut Factory<'_, D>, id: Id, item: Item) -> i32 {
        if f.stats(id).choosy && item.is_unbuildable() { 0 } else { f.cores_mut().space_for(item) }
    }

    /// Counts an item as received, and keeps it if there is space.
    pub(super) fn take_in<D: Driver>(f: &mut Factory<'_, D>, me: Me, item: Item) {
        let has_space = Self::space_in(f, me.id(), item) > 0;
        let cores = f.cores_mut();
        cores.received.add(item, 1);
        if has_space {
            cores.items.add(item, 1);
        } else if !std::mem::take(&mut f.own::<Self>(me).quiet) {
            f.rng().unit("a full core's flame");
        }
    }

    /// The sum over all cores and the linked storage in their lists.
    fn total_capacity<D: Driver>(f: &mut Factory<'_, D>) -> i32 {
        let origins = f.cores_mut().origins.clone();
        f.afford(10 * origins.len() as u64);
        let (mut counted, mut capacity) = (BTreeSet::new(), 0);
        for core in origins.into_iter().filter_map(|origin| Self::at(f, origin)) {
            let around = f.peek(core).neighbours.iter().map(|link| link.id());
            for id in around.chain([core]).filter(|&id| f.shares_cores(id)) {
                if counted.insert(id.index()) {
                    capacity = (capacity + f.stats(id).item_capacity).min(Inventory::MOST);
                }
            }
        }
        capacity
    }
}

impl Rule for Core {
    const TRAITS: &[Trait] = &[Store, TakesDrops, TakesStocks, HidesItems, GivesNoItems];

    fn accepts<D: Driver>(_: &Factory<'_, D>, _: Id, _: Link, _: Item) -> bool {
        true
    }

    fn receive<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: Link, item: Item) {
        Self::take_in(f, me, item);
    }

    fn placed<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        let origin = f[me].site.origin();
        f.cores_mut().origins.push(origin);
    }

    fn notified<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        let origin = f[me].site.origin();
        for link in f[me].neighbours.clone() {
            let can_link = link.id().is(Kind::Storage) && !f.site(link.id()).block.is_erekir();
            if can_link && !f.shares_cores(link.id()) {
                let storage = f.write(link.id());
                let (own, header) = f.parts::<Storage>(storage);
                own.core = Some(origin);
                header.items = Inventory::default();
            }
        }
        let capacity = Self::total_capacity(f);
        let cores = f.cores_mut();
        cores.capacity = capacity;
        for item in cores.items.kinds() {
            cores.items.remove(item, (cores.items.held(item) - capacity).max(0));
        }
        false
    }

    fn sense<D: Driver>(_: &Factory<'_, D>, _: Id, property: Property) -> Option<Reading> {
        (property == Property::MaxUnits).then_some(Reading::NotEstablished)
    }

    fn count_of<D: Driver>(_: &Factory<'_, D>, _: Id, content: Content) -> Reading {
        if content.kind() == ContentKind::Unit { Reading::Number(0.0) } else { Reading::Null }
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn restored<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        let origin = f[me].site.origin();
        f.cores_mut().origins.contains(&origin)
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
