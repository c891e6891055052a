//! Filling a machine from nowhere, to see what a boost would be worth. The game has no such act.

use super::World;
use crate::rules::state::Id;
use crate::{Item, Kind, Liquid, Tile};

impl World {
    /// Brings a machine's count of an item up to its capacity.
    pub(crate) fn fill_with_item(&mut self, tile: Tile, item: Item) {
        let Some(id) = self.machine_at(tile) else { return };
        self.touch(id, |factory| {
            let missing = factory.stats(id).item_capacity - factory.held(id, item);
            let machine = factory.write(id);
            factory[machine].items.add(item, missing.max(0));
        });
    }

    /// Brings a machine's amount of a liquid up to its capacity.
    pub(crate) fn fill_with_liquid(&mut self, tile: Tile, liquid: Liquid) {
        let Some(id) = self.machine_at(tile) else { return };
        self.touch(id, |factory| {
            let (stats, machine) = (factory.stats(id), factory.write(id));
            let missing = factory[machine].space(stats, liquid);
            factory[machine].liquids.add(liquid, missing.max(0.0));
        });
    }

    fn machine_at(&self, tile: Tile) -> Option<Id> {
        self.state.at(tile).filter(|id| !id.is(Kind::Belt))
    }
}
