//! Containers and vaults (spec section 4, power spec section 6).

use super::core_block::Core;
use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Storage {
    /// The origin of the core that it is linked to, whose inventory it then shares.
    pub core: Option<Tile>,
}

impl Rule for Storage {
    const TRAITS: &[Trait] = &[Store, TakesDrops, TakesStocks, GivesNoItems, RefusesUntilChanged];

    #[inline]
    fn space_for(&self, header: &Header, stats: &BlockStats, item: Item) -> i32 {
        if self.core.is_some() {
            i32::MAX
        } else {
            (stats.item_capacity - header.items.held(item)).max(0)
        }
    }

    #[inline]
    fn receive<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: Link, item: Item) {
        let Some(core) = f.own::<Self>(me).core.and_then(|origin| Core::at(f, origin)) else {
            return f[me].items.add(item, 1);
        };
        if f.cores_mut().space_for(item) == 0 {
            f.rng().unit("a full core's flame");
        }
        let core = f.write(core);
        f.own::<Core>(core).quiet = true;
        Core::take_in(f, core, item);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn restored<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        f.own::<Self>(me).core.is_none_or(|origin| Core::at(f, origin).is_some())
    }

    fn can_repeat(
        &self,
        _: &Header,
        _: &BlockStats,
        _: bool,
        _: &dyn Fn(f32, f32) -> bool,
    ) -> bool {
        self.core.is_none()
    }
}
