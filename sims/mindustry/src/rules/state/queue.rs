//! Items that wait in a junction or a bridge.

use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use crate::rules::Item;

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

/// Waiting items, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Queue(ArrayVec<[Queued; Queue::LONGEST]>);

impl Queue {
    /// Reading a table checks that no block holds more.
    pub(crate) const LONGEST: usize = 14;

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn push(&mut self, item: Item, entered: f32) {
        self.0.push(Queued { item, entered });
    }

    #[inline]
    pub(crate) fn oldest(&self) -> Option<Queued> {
        self.0.first().copied()
    }

    #[inline]
    pub(crate) fn drop_oldest(&mut self) {
        // Moving every place takes no loop.
        let length = self.0.len();
        self.0.set_len(Self::LONGEST);
        self.0.copy_within(1.., 0);
        self.0.set_len(length - 1);
    }

    /// When its oldest item will have waited for `delay`; never, if it is empty.
    #[inline]
    pub(crate) fn ripe_at(&self, delay: f32) -> f32 {
        self.oldest().map_or(f32::INFINITY, |oldest| oldest.entered + delay)
    }

    pub(crate) fn entries(&self) -> Vec<(Item, f32)> {
        self.0.iter().map(|queued| (queued.item, queued.entered)).collect()
    }

    pub(crate) fn times(&self) -> impl Iterator<Item = f32> {
        self.0.iter().map(|queued| queued.entered)
    }

    /// Whether it is `first`, with every time moved on by `shift`.
    pub(crate) fn repeats(&self, first: &Self, shift: f32) -> bool {
        let shifted = first.0.iter().map(|&it| Queued { entered: it.entered + shift, ..it });
        self.0.iter().copied().eq(shifted)
    }

    pub(crate) fn shift_times(&mut self, by: f32) {
        self.0.iter_mut().for_each(|queued| queued.entered += by);
    }
}
