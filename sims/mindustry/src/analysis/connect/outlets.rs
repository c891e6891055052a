//! Steps 4 and 5: voids where lines end, and then wherever they help.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Connector;
use super::reach::{Gain, Reach};
use crate::analysis::warning::by_key;
use crate::analysis::{Phase, Reason, Thing, Warning};
use crate::{Direction, Item, Kind, OverBudget, Tile};

const PHASES: [Phase; 2] = [Phase::Item, Phase::Liquid];

/// A maker with a thing that it makes, and that reaches no need from it.
struct Product {
    maker: Tile,
    thing: Thing,
    reaches_void: bool,
    /// The empty cells that it reaches, in order.
    cells: Vec<u32>,
    /// The mass drivers without a partner that it is offered to.
    idle_drivers: Vec<usize>,
}

/// A maker's tile, and a thing that it makes.
type Making = (Tile, Thing);

/// Tiles, each with the phase of what reaches it.
type Reached = BTreeSet<(Tile, Phase)>;

impl Connector<'_> {
    pub(super) fn add_outlets(&mut self) -> Result<(), OverBudget> {
        let (mut products, others) = self.find_products()?;
        // Synthesizers feed their own heaters, so phase fabric leaves even if it reaches a need.
        let is_shared = |&(maker, thing): &Making| {
            self.layout.has_erekir
                && thing == Item::PHASE_FABRIC.into()
                && self.can_make_products(maker)
        };
        let shared: Vec<Making> = others.iter().copied().filter(is_shared).collect();
        let (_, others_reach) = self.reach_of(others)?;
        let makings = products.iter().map(|product| (product.maker, product.thing));
        let (by_thing, products_reach) = self.reach_of(makings.chain(shared))?;

        for &(tile, phase) in &self.plan.outlets {
            // The others are mass drivers, which have their catchers.
            if self.layout.index_at(tile).is_some() {
                continue;
            }
            let gets = |phase| {
                [&products_reach, &others_reach].iter().any(|it| it.contains(&(tile, phase)))
            };
            let fitting = PHASES.into_iter().find(|&phase| gets(phase)).unwrap_or(Phase::Item);
            self.put_void(tile, phase.unwrap_or(fitting), self.plan.reason_at(tile));
        }
        if !self.plan.leaves_nothing_open() {
            for (tile, phase) in self.line_ends(&by_thing) {
                if !self.used.contains(&tile) {
                    self.put_void(tile, phase, Reason::OpenEnd);
                }
            }
            let offered = products.iter().flat_map(|product| &product.idle_drivers);
            for &driver in offered.collect::<BTreeSet<_>>() {
                if self.is_spare_driver(driver) {
                    self.put_catcher(driver, Reason::OpenEnd);
                }
            }
        }
        let mut voids = vec![None; self.layout.cell_count()];
        for added in &self.done.added {
            voids[self.cell(added.at)] = Some(added.block);
        }
        for product in &mut products {
            let void = Some(product.thing.phase().void());
            product.reaches_void |= product.cells.iter().any(|&cell| voids[cell as usize] == void);
            let mut drivers =
                product.idle_drivers.iter().map(|&index| self.layout.nodes[index].at());
            product.reaches_void |= drivers.any(|driver| self.has_catcher(driver));
        }
        if !self.plan.leaves_nothing_open() {
            self.guess_outlets(&mut products, &others_reach)?;
        }

        for product in &products {
            *self.done.products.entry(product.thing).or_default() |= product.reaches_void;
        }
        let stuck = products.iter().filter(|product| !product.reaches_void);
        self.done.warnings.extend(by_key(stuck.map(|it| (it.thing, it.maker)), Warning::NoOutlet));
        Ok(())
    }

    fn cell(&self, tile: Tile) -> usize {
        self.layout.cell(tile).expect("only tiles inside the world are used")
    }

    fn can_make_products(&self, maker: Tile) -> bool {
        self.layout.node_at(maker).is_some_and(|node| match node.kind() {
            Kind::Crafter | Kind::Separator => true,
            Kind::ItemSource | Kind::LiquidSource => false,
            _ => self.layout.has_erekir,
        })
    }

    /// The products, and every other maker or added source with its thing.
    fn find_products(&mut self) -> Result<(Vec<Product>, Vec<Making>), OverBudget> {
        let sources = self.done.added.iter().filter_map(|added| Some((added.at, added.supplies?)));
        let stocks = self.done.stocks.iter().map(|stock| (stock.at, stock.item.into()));
        let (mut products, mut others) = (Vec::new(), sources.chain(stocks).collect::<Vec<_>>());
        for (maker, thing) in self.makers() {
            let crafts = self.can_make_products(maker);
            let mut reach = Reach::new(&self.layout, thing);
            let walk = || reach.add(&self.layout, maker, self.budget);
            match crafts.then(walk).transpose()? {
                Some(Gain { needs: 0, reaches_void, mut cells, idle_drivers, .. }) => {
                    let reaches_void = reaches_void || self.is_drained(&reach, thing);
                    cells.sort_unstable();
                    cells.dedup();
                    cells.shrink_to_fit();
                    products.push(Product { maker, thing, reaches_void, cells, idle_drivers });
                }
                _ => others.push((maker, thing)),
            }
        }
        Ok((products, others))
    }

    /// The buildings and the empty tiles that these makers reach between them.
    fn reach_of(
        &mut self,
        makers: impl IntoIterator<Item = Making>,
    ) -> Result<(BTreeMap<Thing, Reach>, Reached), OverBudget> {
        let (mut by_thing, mut tiles) = (BTreeMap::new(), Reached::new());
        for (maker, thing) in makers {
            let reach = by_thing.entry(thing).or_insert_with(|| Reach::new(&self.layout, thing));
            let cells = reach.add(&self.layout, maker, self.budget)?.cells;
            tiles
                .extend(cells.iter().map(|&cell| (self.layout.tile(cell as usize), thing.phase())));
        }
        Ok((by_thing, tiles))
    }

    /// The empty tiles at which a line with a product points.
    fn line_ends(&self, products: &BTreeMap<Thing, Reach>) -> Reached {
        let mut ends = Reached::new();
        for (index, node) in self.layout.nodes.iter().enumerate() {
            let end = node.ahead();
            if node.points() && self.layout.is_empty(end) {
                let carried = products.iter().filter(|(_, reach)| reach.has(index));
                ends.extend(carried.map(|(thing, _)| (end, thing.phase())));
            }
        }
        ends
    }

    /// As long as it helps a product without a void, puts one where most such products get to.
    fn guess_outlets(
        &mut self,
        products: &mut [Product],
        others_reach: &Reached,
    ) -> Result<(), OverBudget> {
        // For each cell and phase: the products that a void would help.
        let mut helps = vec![[0_u32; 2]; self.layout.cell_count()];
        for product in products.iter().filter(|product| !product.reaches_void) {
            let phase = product.thing.phase() as usize;
            product.cells.iter().for_each(|&cell| helps[cell as usize][phase] += 1);
        }
        let mut places: Vec<(usize, Phase)> = (self.layout.free_tiles())
            .flat_map(|tile| PHASES.map(|phase| (tile, phase)))
            .filter(|place| !self.used.contains(&place.0) && !others_reach.contains(place))
            .map(|(tile, phase)| (self.cell(tile), phase))
            .collect();
        let mut crowded = vec![false; self.layout.cell_count()];
        let mut noted = 0;
        loop {
            self.budget.spend((places.len() + products.len()) as u64)?;
            for added in &self.done.added[noted..] {
                let near =
                    Direction::ALL.map(|side| added.at.step(side)).into_iter().chain([added.at]);
                near.filter_map(|tile| self.layout.cell(tile))
                    .for_each(|cell| crowded[cell] = true);
            }
            noted = self.done.added.len();
            let helped = |&(cell, phase): &(usize, Phase)| helps[cell][phase as usize];
            places.retain(|place| !crowded[place.0] && helped(place) > 0);
            let Some(&(cell, phase)) = places.iter().min_by_key(|place| Reverse(helped(place)))
            else {
                return Ok(());
            };
            self.put_void(self.layout.tile(cell), phase, Reason::Guess);
            for product in products.iter_mut().filter(|product| !product.reaches_void) {
                let gets_there = product.cells.binary_search(&(cell as u32)).is_ok();
                if gets_there && product.thing.phase() == phase {
                    product.reaches_void = true;
                    product
                        .cells
                        .iter()
                        .for_each(|&cell| helps[cell as usize][phase as usize] -= 1);
                }
            }
        }
    }
}
