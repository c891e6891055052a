//! What a building holds: items, liquids and queues.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::rules::num::max;
use crate::rules::{Item, Liquid};

/// A set of kinds of item, which iterates in id order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ItemSet(u32);

impl ItemSet {
    #[inline]
    pub(crate) fn of(items: impl IntoIterator<Item = Item>) -> Self {
        Self(items.into_iter().fold(0, |bits, item| bits | 1 << item.id()))
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn contains(self, item: Item) -> bool {
        self.0 & 1 << item.id() != 0
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Its items in cyclic id order, from the id `first`.
    #[inline]
    pub(crate) fn cycle_from(self, first: usize) -> impl Iterator<Item = Item> {
        let later = Self(self.0 & (u32::MAX << first));
        later.chain(self.without(later))
    }
}

impl Iterator for ItemSet {
    type Item = Item;

    #[inline]
    fn next(&mut self) -> Option<Item> {
        let item = Item::from_id(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(item)
    }
}

/// A count for each item (spec section 4).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(Item, i32)>", into = "Vec<(Item, i32)>")]
#[repr(C)]
pub(crate) struct Inventory {
    kinds: ItemSet,
    total: i32,
    counts: [i32; Item::COUNT],
}

impl Inventory {
    #[inline]
    pub(crate) fn held(&self, item: Item) -> i32 {
        self.counts[item.id()]
    }

    #[inline]
    pub(crate) fn total(&self) -> i32 {
        self.total
    }

    #[inline]
    pub(crate) fn kinds(&self) -> ItemSet {
        self.kinds
    }

    pub(crate) fn holds_all(&self, stacks: &[(Item, i32)]) -> bool {
        stacks.iter().all(|&(item, count)| self.held(item) >= count)
    }

    /// Adds `count`, which may be negative but leaves no less than 0.
    #[inline]
    pub(crate) fn add(&mut self, item: Item, count: i32) {
        let held = &mut self.counts[item.id()];
        *held += count;
        self.total += count;
        self.kinds.0 = self.kinds.0 & !(1 << item.id()) | u32::from(*held > 0) << item.id();
    }

    /// Removes up to `count`, and returns how many that was.
    #[inline]
    pub(crate) fn remove(&mut self, item: Item, count: i32) -> i32 {
        let removed = count.min(self.held(item));
        self.add(item, -removed);
        removed
    }

    /// Removes each stack, as far as it is held.
    pub(crate) fn deduct(&mut self, stacks: &[(Item, i32)]) {
        for &(item, count) in stacks {
            self.remove(item, count);
        }
    }

    pub(crate) fn stacks(&self) -> impl Iterator<Item = (Item, i32)> {
        self.kinds.map(|item| (item, self.held(item)))
    }
}

impl From<Inventory> for Vec<(Item, i32)> {
    fn from(inventory: Inventory) -> Self {
        inventory.stacks().collect()
    }
}

impl TryFrom<Vec<(Item, i32)>> for Inventory {
    type Error = &'static str;

    fn try_from(stacks: Vec<(Item, i32)>) -> Result<Self, Self::Error> {
        /// More than any capacity plus what a drill adds beyond it, and too few to overflow.
        const MOST: i32 = 50_000_000;
        let mut inventory = Self::default();
        for (item, count) in stacks {
            if !(1..=MOST).contains(&count) || inventory.held(item) > 0 {
                return Err("an inventory has an impossible count");
            }
            inventory.add(item, count);
        }
        Ok(inventory)
    }
}

/// An amount for each liquid (spec section 6).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tank {
    pub amounts: [f32; Liquid::COUNT],
    pub current: Liquid,
}

impl Default for Tank {
    fn default() -> Self {
        Self { amounts: Default::default(), current: Liquid::WATER }
    }
}

impl Tank {
    #[inline]
    pub(crate) fn amount(&self, liquid: Liquid) -> f32 {
        self.amounts[liquid.id()]
    }

    #[inline]
    pub(crate) fn add(&mut self, liquid: Liquid, amount: f32) {
        self.amounts[liquid.id()] += amount;
        self.current = liquid;
    }

    #[inline]
    pub(crate) fn drain(&mut self, liquid: Liquid, amount: f32) {
        self.add(liquid, max(-amount, -self.amount(liquid)));
    }

    #[inline]
    pub(crate) fn is_open_to(&self, liquid: Liquid) -> bool {
        self.current == liquid || self.amount(self.current) < 0.2
    }
}

/// An item that waits in a junction or a bridge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Queued {
    pub item: Item,
    pub entered: f32,
}

/// Only fills the unused places of a queue.
impl Default for Queued {
    fn default() -> Self {
        Self { item: Item::COPPER, entered: 0.0 }
    }
}

/// Waiting items, oldest first. The longest queue is a bridge's.
pub(crate) type Queue = ArrayVec<[Queued; 14]>;
