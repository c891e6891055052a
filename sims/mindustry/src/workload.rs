//! The benchmark worlds.

mod plants;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::Direction::{North, South};
use crate::{Block, Item, Placement, RuleError, Rules, Settings, World};

/// Cells stand in columns of this height, so that the largest world fits the map.
const COLUMN_HEIGHT: i32 = 24_000;
const COLUMN_WIDTH: i32 = 100;

/// A generated world for measuring speed. The first three are those of spec section 9.
///
/// ```
/// use sametick_mindustry::{Rules, Workload};
/// let world = Workload::Mixed.build(Rules::V7, 1000)?;
/// assert_eq!(world.building_count(), 1000);
/// # Ok::<(), sametick_mindustry::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Workload {
    /// Straight lines from a source to a void.
    Flow,
    /// The same lines with dead ends.
    Jam,
    /// Small factories of two sources, a router, a press and a smelter.
    Mixed,
    /// Lines that all differ, with presses, branches, merges and dead ends, each placed forward,
    /// backward or at random.
    Irregular {
        /// Chooses the lines.
        seed: u64,
    },
    /// Erekir's ducts and bridges around an arc furnace (Erekir spec section 10). It needs the v8
    /// rules, and so is not among [`ALL`](Self::ALL).
    Ducts,
    /// Compact plants as players build them, of bridges, unloaders, sorters, liquids, drills and
    /// crafters, with next to no belts. It needs the v8 rules too.
    Works {
        /// Chooses the plants.
        seed: u64,
    },
}

impl Workload {
    /// The four worlds, the irregular one with seed 1.
    pub const ALL: [Self; 4] = [Self::Flow, Self::Jam, Self::Mixed, Self::Irregular { seed: 1 }];

    /// `flow`, `jam`, `mixed`, `irregular`, `ducts` or `works`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flow => "flow",
            Self::Jam => "jam",
            Self::Mixed => "mixed",
            Self::Irregular { .. } => "irregular",
            Self::Works { .. } => "works",
            Self::Ducts => "ducts",
        }
    }

    /// The world, with as many whole cells as it takes to reach this many buildings.
    pub fn build(self, rules: Rules, buildings: usize) -> Result<World, RuleError> {
        let mut world = World::new(Settings::new(rules, 32_768, COLUMN_HEIGHT))?;
        let seed =
            if let Self::Irregular { seed } | Self::Works { seed } = self { seed } else { 0 };
        let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut index = 0;
        while world.building_count() < buildings {
            let (cell, height) = match self {
                Self::Flow => (line(index, Some(Block::ITEM_VOID)), 2),
                Self::Jam => (line(index, None), 2),
                Self::Mixed => (factory(), 6),
                Self::Ducts => (furnace(), 6),
                Self::Irregular { .. } => (dice.irregular_line(), 4),
                Self::Works { .. } => (dice.plant(), 8),
            };
            let (column, y) = (index * height / COLUMN_HEIGHT, index * height % COLUMN_HEIGHT);
            for mut building in cell {
                building.at = building.at.offset(column * COLUMN_WIDTH, y);
                world.place(building)?;
            }
            index += 1;
        }
        Ok(world)
    }
}

fn source(item: Item, y: i32) -> Placement {
    Placement::new(Block::ITEM_SOURCE, (0, y)).configured(item)
}

fn line(index: i32, end: Option<Block>) -> Vec<Placement> {
    let belt = if index % 2 == 0 { Block::CONVEYOR } else { Block::TITANIUM_CONVEYOR };
    let mut cell = vec![source(Item::COPPER, 0)];
    cell.extend((1..=48).map(|x| Placement::new(belt, (x, 0))));
    cell.push(Placement::new(end.unwrap_or(belt), (49, 0)));
    cell
}

fn factory() -> Vec<Placement> {
    let belt = |x, y| Placement::new(Block::CONVEYOR, (x, y));
    let mut cell = vec![source(Item::COAL, 0)];
    cell.extend((1..=8).map(|x| belt(x, 0)));
    cell.extend([Placement::new(Block::ROUTER, (9, 0)), belt(10, 0)]);
    cell.push(Placement::new(Block::GRAPHITE_PRESS, (11, 0)));
    cell.extend((13..=28).map(|x| belt(x, 0)));
    cell.push(Placement::new(Block::ITEM_VOID, (29, 0)));
    cell.extend([belt(9, 1).facing(North), belt(9, 2).facing(North), belt(9, 3)]);
    cell.push(source(Item::SAND, 4));
    cell.extend((1..=9).map(|x| Placement::new(Block::TITANIUM_CONVEYOR, (x, 4))));
    cell.push(Placement::new(Block::SILICON_SMELTER, (10, 3)));
    cell.extend((12..=15).map(|x| belt(x, 3)));
    cell.extend([3, 2, 1].map(|y| belt(16, y).facing(South)));
    cell
}

fn furnace() -> Vec<Placement> {
    let duct = |x, y| Placement::new(Block::DUCT, (x, y));
    let mut cell = vec![source(Item::GRAPHITE, 0)];
    cell.extend((1..=12).map(|x| duct(x, 0)));
    cell.push(Placement::new(Block::DUCT_ROUTER, (13, 0)));
    cell.extend([14, 18].map(|x| Placement::new(Block::DUCT_BRIDGE, (x, 0))));
    cell.extend([Placement::new(Block::SILICON_ARC_FURNACE, (20, 1)), source(Item::SAND, 2)]);
    cell.extend((1..=18).map(|x| duct(x, 2)));
    cell.extend((22..=34).map(|x| duct(x, 0)));
    cell.push(Placement::new(Block::ITEM_VOID, (35, 0)));
    cell
}

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, bound: i32) -> i32 {
        (self.0.next_u64() % bound as u64) as i32
    }

    /// Eastward belts in stretches of either speed.
    fn belts(&mut self, columns: impl Iterator<Item = i32>, y: i32) -> Vec<Placement> {
        let mut fast = self.below(2) == 0;
        let belt = |x| {
            fast ^= self.below(12) == 0;
            Placement::new(if fast { Block::TITANIUM_CONVEYOR } else { Block::CONVEYOR }, (x, y))
        };
        columns.map(belt).collect()
    }

    fn irregular_line(&mut self) -> Vec<Placement> {
        let end = 12 + self.below(80);
        let middle = 3 + self.below(end - 8);
        let at_middle = |block, y| Placement::new(block, (middle, y));
        let mut cell = vec![source(Item::COAL, 0)];
        cell.extend(self.belts(1..middle, 0));
        let mut resume = middle + 1;
        match self.below(5) {
            0 | 1 => {
                cell.push(at_middle(Block::GRAPHITE_PRESS, 0));
                resume += 1;
            }
            2 => {
                cell.push(at_middle(Block::ROUTER, 0));
                cell.push(at_middle(Block::CONVEYOR, 1).facing(North));
                let branch_end = middle + 1 + self.below(end - middle);
                cell.extend(self.belts(middle..branch_end, 2));
                cell.push(Placement::new(Block::ITEM_VOID, (branch_end, 2)));
            }
            3 => {
                cell.extend([at_middle(Block::TITANIUM_CONVEYOR, 0), source(Item::LEAD, 2)]);
                cell.extend(self.belts(1..middle, 2));
                cell.extend([2, 1].map(|y| at_middle(Block::CONVEYOR, y).facing(South)));
            }
            _ => resume = middle,
        }
        cell.extend(self.belts(resume..end, 0));
        let last = if self.below(10) == 0 { Block::COPPER_WALL } else { Block::ITEM_VOID };
        cell.push(Placement::new(last, (end, 0)));

        match self.below(3) {
            0 => cell.reverse(),
            1 => (1..cell.len()).for_each(|at| cell.swap(at, self.below(at as i32 + 1) as usize)),
            _ => {}
        }
        cell
    }
}
