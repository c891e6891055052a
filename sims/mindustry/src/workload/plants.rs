//! The plants of [`Workload::Works`](super::Workload::Works). Each is at most 8 tiles high.

use super::{Dice, source};
use crate::{Block, Config, Ground, Item, Liquid, Placement};

fn at(block: Block, x: i32, y: i32) -> Placement {
    Placement::new(block, (x, y))
}

impl Dice {
    pub(super) fn plant(&mut self) -> Vec<Placement> {
        let mut plant = match self.below(3) {
            0 => self.smelters(),
            1 => self.coal_from_water(),
            _ => self.graphite_on_coal(),
        };
        if self.below(4) == 0 {
            plant.push(at(Block::OVERDRIVE_PROJECTOR, 8, 6));
        }
        plant
    }

    /// A row of smelters that pass their inputs on through unloaders, under a line of bridges.
    fn smelters(&mut self) -> Vec<Placement> {
        let count = 3 + self.below(4);
        let mut plant = vec![source(Item::SAND, 1), source(Item::COAL, 2)];
        plant.push(at(Block::SORTER, 1, 1).configured(Item::SAND));
        plant.push(at(Block::OVERFLOW_GATE, 1, 2));
        for x in (0..count).map(|index| 2 + 3 * index) {
            plant.push(at(Block::SILICON_SMELTER, x, 1));
            plant.push(at(Block::UNLOADER, x + 2, 1));
            plant.push(at(Block::BRIDGE_CONVEYOR, x, 3).configured(Config::Link(3, 0)));
        }
        plant.push(at(Block::BRIDGE_CONVEYOR, 2 + 3 * count, 3));
        plant.push(at(Block::ITEM_VOID, 3 + 3 * count, 3));
        plant
    }

    /// Water becomes spores, oil and coal.
    fn coal_from_water(&mut self) -> Vec<Placement> {
        let mut plant = Vec::new();
        for y in [0, 2] {
            plant.extend([at(Block::WATER_EXTRACTOR, 0, y), at(Block::CULTIVATOR, 2, y)]);
        }
        plant.push(at(Block::SPORE_PRESS, 4, 1));
        plant.push(at(Block::BRIDGE_CONDUIT, 4, 3).configured(Config::Link(0, 2)));
        plant.extend([at(Block::BRIDGE_CONDUIT, 4, 5), at(Block::LIQUID_ROUTER, 3, 5)]);
        plant.push(at(Block::COAL_CENTRIFUGE, 1, 5));
        plant.extend([at(Block::ROUTER, 0, 5), at(Block::ITEM_VOID, 0, 4)]);
        if self.below(2) == 0 {
            plant.push(at(Block::WATER_EXTRACTOR, 5, 3));
        }
        plant
    }

    /// A drill feeds a press, whose graphite leaves in stacks. Both get water through conduits.
    fn graphite_on_coal(&mut self) -> Vec<Placement> {
        let mut plant = Vec::new();
        for y in [1, 4] {
            plant.push(at(Block::LIQUID_SOURCE, 0, y).configured(Liquid::WATER));
            plant.extend([at(Block::CONDUIT, 1, y), at(Block::PULSE_CONDUIT, 2, y)]);
        }
        let ore = Config::Ground(Ground::ORE_COAL, 5 + self.below(5) as u8);
        plant.extend([at(Block::MULTI_PRESS, 4, 1), at(Block::LASER_DRILL, 4, 4).configured(ore)]);
        let end = 9 + self.below(4);
        plant.extend((6..end).map(|x| at(Block::PLASTANIUM_CONVEYOR, x, 1)));
        plant.extend([at(Block::JUNCTION, end, 1), at(Block::ITEM_VOID, end + 1, 1)]);
        plant
    }
}
