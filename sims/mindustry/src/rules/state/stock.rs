//! What a building holds: items and liquids.

use serde::{Deserialize, Serialize};

use crate::rules::num::max;
use crate::rules::{Item, Liquid};

const _: () = assert!(Item::COUNT < u32::BITS as usize, "the items have outgrown `ItemSet`");

/// A set of kinds of item, which iterates in id order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ItemSet(u32);

impl ItemSet {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self((1 << Item::COUNT) - 1);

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
    pub(crate) fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Its first item after `last`, in cyclic id order.
    #[inline(always)]
    pub(crate) fn next_after(self, last: Option<Item>) -> Option<Item> {
        let later = self.0 & u32::MAX << last.map_or(0, |last| last.id() + 1);
        Self(if later == 0 { self.0 } else { later }).next()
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
    /// More of one item than any capacity plus what a drill adds beyond it, and too few to overflow.
    pub(crate) const MOST: i32 = 50_000_000;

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

    /// Adds one item, and returns how many of its kind there were.
    #[inline(always)]
    pub(crate) fn add_one(&mut self, item: Item) -> i32 {
        let held = self.held(item);
        self.counts[item.id()] = held + 1;
        self.total += 1;
        self.kinds.0 |= 1 << item.id();
        held
    }

    /// Removes one item that it holds.
    #[inline(always)]
    pub(crate) fn remove_one(&mut self, item: Item) {
        let held = &mut self.counts[item.id()];
        *held -= 1;
        self.total -= 1;
        self.kinds.0 ^= u32::from(*held == 0) << item.id();
    }

    /// The next kind held after the `last` taken (spec section 8).
    #[inline(always)]
    pub(crate) fn next_after(&self, last: Option<Item>) -> Option<Item> {
        self.kinds.next_after(last)
    }

    /// Removes one item of that kind.
    pub(crate) fn take_next(&mut self, last: &mut Option<Item>) -> Option<Item> {
        let item = self.next_after(*last)?;
        self.remove_one(item);
        *last = Some(item);
        Some(item)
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
        let mut inventory = Self::default();
        for (item, count) in stacks {
            if !(1..=Self::MOST).contains(&count) || inventory.held(item) > 0 {
                return Err("an inventory has an impossible count");
            }
            inventory.add(item, count);
        }
        Ok(inventory)
    }
}

/// An amount for each liquid (spec section 6).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "SavedTank", into = "SavedTank")]
pub(crate) struct Tank {
    pub amounts: [f32; Liquid::COUNT],
    pub current: Liquid,
}

/// A tank without its zeros, so that a new liquid changes no snapshot.
#[derive(Serialize, Deserialize)]
struct SavedTank {
    amounts: Vec<(Liquid, f32)>,
    current: Liquid,
}

impl From<Tank> for SavedTank {
    fn from(tank: Tank) -> Self {
        let amounts = Liquid::all().zip(tank.amounts).filter(|(_, amount)| amount.to_bits() != 0);
        Self { amounts: amounts.collect(), current: tank.current }
    }
}

impl From<SavedTank> for Tank {
    fn from(saved: SavedTank) -> Self {
        let mut tank = Self { current: saved.current, ..Self::default() };
        saved.amounts.into_iter().for_each(|(liquid, amount)| tank.amounts[liquid.id()] = amount);
        tank
    }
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

    /// Leaves this amount, as adding or draining would.
    #[inline]
    pub(crate) fn set(&mut self, liquid: Liquid, amount: f32) {
        self.amounts[liquid.id()] = amount;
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

/// A running total for each item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<(Item, u64)>", into = "Vec<(Item, u64)>")]
pub(crate) struct ItemTotals(Box<[u64; Item::COUNT]>);

impl ItemTotals {
    pub(crate) fn get(&self, item: Item) -> u64 {
        self.0[item.id()]
    }

    #[inline]
    pub(crate) fn add(&mut self, item: Item, count: u64) {
        self.0[item.id()] = self.0[item.id()].wrapping_add(count);
    }

    /// In id order, without zeros.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Item, u64)> {
        Item::all().map(|item| (item, self.get(item))).filter(|&(_, total)| total > 0)
    }
}

impl From<Vec<(Item, u64)>> for ItemTotals {
    fn from(list: Vec<(Item, u64)>) -> Self {
        let mut totals = Self::default();
        list.into_iter().for_each(|(item, count)| totals.add(item, count));
        totals
    }
}

impl From<ItemTotals> for Vec<(Item, u64)> {
    fn from(totals: ItemTotals) -> Self {
        totals.iter().collect()
    }
}
