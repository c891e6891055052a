//! Containers and vaults (spec section 4).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Storage;

impl Rule for Storage {
    const TRAITS: &[Trait] = &[Store, TakesDrops, GivesNoItems, RefusesUntilChanged];

    #[inline]
    fn space_for(&self, header: &Header, stats: &BlockStats, item: Item) -> i32 {
        (stats.item_capacity - header.items.held(item)).max(0)
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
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
