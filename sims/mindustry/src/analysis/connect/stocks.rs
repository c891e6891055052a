//! Mass drivers and cores as the ways in and out (power spec section 10).

use super::Connector;
use crate::analysis::{AnalysisError, Catcher, Reason, Stock};
use crate::blocks::Trait;
use crate::blocks::mass_driver::MassDriver;
use crate::{Block, Config, Footprint, Item, Kind, Placement, Tile, World};

/// What a core and a driver are stocked with.
const CORE_STOCK: i32 = 1000;
const DRIVER_STOCK: i32 = 20;
/// The room that a catcher and its void take, each way.
const CATCHER_ROOM: i32 = 4;

impl Connector<'_> {
    /// The cores, and the drivers that are nobody's partner and that nothing made inside reaches.
    pub(super) fn inlets(&self) -> Vec<Tile> {
        let inlets =
            self.layout.nodes.iter().enumerate().filter(|&(index, node)| match node.kind() {
                Kind::MassDriver => {
                    !node.is_a_partner() && !self.is_reached(index) && !self.has_catcher(node.at())
                }
                kind => kind == Kind::Core,
            });
        inlets.map(|(_, node)| node.at()).collect()
    }

    pub(super) fn put_stock(
        &mut self,
        index: usize,
        item: Item,
        amount: Option<i32>,
        reason: Reason,
    ) {
        let node = &self.layout.nodes[index];
        let amount = amount.unwrap_or(match node.kind() {
            Kind::MassDriver => DRIVER_STOCK,
            _ if node.shares_cores => CORE_STOCK,
            _ => node.stats.item_capacity,
        });
        self.done.stocks.push(Stock {
            at: node.at(),
            block: node.stats.block,
            item,
            amount,
            reason,
        });
    }

    /// Checks and notes the plan's stocks, and its outlets that are mass drivers.
    pub(super) fn take_given_stocks_and_catchers(&mut self) -> Result<(), AnalysisError> {
        for &(tile, item, amount) in &self.plan.stocks {
            let takes_stocks =
                |&index: &usize| self.layout.nodes[index].kind().has(Trait::TakesStocks);
            let index = self
                .layout
                .index_at(tile)
                .filter(takes_stocks)
                .ok_or(AnalysisError::NoStore(tile))?;
            let node = &self.layout.nodes[index];
            let most = node.stats.item_capacity.max(if node.shares_cores { CORE_STOCK } else { 0 });
            if amount.is_some_and(|amount| !(1..=most).contains(&amount)) {
                return Err(AnalysisError::StockAmount(node.stats.block, tile, most));
            }
            if self.done.stocks.iter().any(|it| (it.at, it.item) == (node.at(), item)) {
                return Err(AnalysisError::GivenTwice(tile));
            }
            self.put_stock(index, item, amount, self.plan.reason_at(tile));
        }
        for &(tile, _) in &self.plan.outlets {
            let Some(index) = self.layout.index_at(tile) else { continue };
            if self.has_catcher(self.layout.nodes[index].at()) {
                return Err(AnalysisError::GivenTwice(tile));
            }
            if !self.put_catcher(index, self.plan.reason_at(tile)) {
                return Err(AnalysisError::NoCatcher(tile));
            }
        }
        Ok(())
    }

    pub(super) fn has_catcher(&self, driver: Tile) -> bool {
        self.done.catchers.iter().any(|catcher| catcher.from == driver)
    }

    /// Whether a driver has no partner, is nobody's, and has no stock.
    pub(super) fn is_spare_driver(&self, index: usize) -> bool {
        let node = &self.layout.nodes[index];
        node.partner.is_none()
            && !node.is_a_partner()
            && !self.has_catcher(node.at())
            && self.done.stocks.iter().all(|stock| stock.at != node.at())
    }

    /// Gives a driver the next catcher at the world's north edge, and returns whether that is in
    /// range. The spec's `H + 1` is this world's height, since its worlds are one row lower.
    pub(super) fn put_catcher(&mut self, index: usize, reason: Reason) -> bool {
        let node = &self.layout.nodes[index];
        let at =
            Tile::new(1 + CATCHER_ROOM * self.done.catchers.len() as i32, self.layout.height());
        let theirs = Footprint::new(at, node.stats.size);
        let is_free = |tile| self.layout.index_at(tile).is_none() && !self.used.contains(&tile);
        let fits = theirs.tiles().all(is_free)
            && MassDriver::is_in_range(node.stats, node.footprint.centre(), theirs.centre());
        self.done.catchers.extend(fits.then_some(Catcher { from: node.at(), at, reason }));
        self.used.extend(theirs.tiles().filter(|_| fits));
        fits
    }
}

impl Catcher {
    /// The tile of its void.
    pub fn void(&self) -> Tile {
        self.at.offset(0, 2)
    }

    pub(super) fn build(&self, world: &mut World) {
        world.grow_to(self.at.x + 2, self.void().y + 1);
        let link = Config::Link(self.at.x - self.from.x, self.at.y - self.from.y);
        (world.place(Placement::new(Block::MASS_DRIVER, self.at)))
            .and_then(|()| world.place(Placement::new(Block::ITEM_VOID, self.void())))
            .and_then(|()| world.configure(self.from, link))
            .expect("the world has just grown by these tiles");
    }
}
