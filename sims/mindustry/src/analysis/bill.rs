//! The room that a schematic takes, and what it costs to build.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use crate::Item;
use crate::files::Schematic;
use crate::logic::cost_of;

/// A schematic's size and cost, without what was added to feed it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Bill {
    /// Its width in tiles.
    pub width: u8,
    /// Its height in tiles.
    pub height: u8,
    /// The items that its blocks take to build. Those of mods and of the sandbox count nothing.
    pub cost: BTreeMap<Item, u32>,
}

impl Bill {
    pub(super) fn of(schematic: &Schematic) -> Self {
        let simulated = schematic.buildings().iter().map(|building| building.block.name());
        let names = simulated.chain(schematic.left_out().map(|(name, _)| name));
        let mut counts = BTreeMap::<&str, u32>::new();
        names.for_each(|name| *counts.entry(name).or_default() += 1);
        let mut cost = BTreeMap::new();
        for (name, count) in counts {
            for (item, amount) in cost_of(name) {
                *cost.entry(item).or_default() += count * amount;
            }
        }
        let (width, height) = schematic.extent();
        Self { width, height, cost }
    }

    /// The tiles of its rectangle, at least 1.
    pub fn tiles(&self) -> u32 {
        (u32::from(self.width) * u32::from(self.height)).max(1)
    }

    /// The items of its cost, all counted alike.
    pub fn total_cost(&self) -> u32 {
        self.cost.values().sum()
    }
}
