//! Steps 2 and 3: stocks in inlets, sources on ports, and then wherever they help.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::Connector;
use super::reach::Reach;
use crate::analysis::warning::if_any;
use crate::analysis::{Added, Phase, Reason, Thing, Warning};
use crate::{Block, Config, Direction, OverBudget, Tile};

/// A tile from which a source would feed the start of a line.
#[derive(Clone, Copy)]
struct Port {
    tile: Tile,
    /// The building that makes it one.
    entrance: usize,
    /// A sorter makes a port for its own item only.
    only: Option<Thing>,
}

impl Connector<'_> {
    pub(super) fn add_sources(&mut self) -> Result<(), OverBudget> {
        for (maker, thing) in self.makers() {
            self.supply_from(maker, thing)?;
        }
        let is_candidate = |tile: &Tile| !self.layout.is_pointed_at(*tile);
        let candidates: Vec<Tile> = self.layout.free_tiles().filter(is_candidate).collect();
        let ports: Vec<Port> = (candidates.iter())
            .flat_map(|&tile| Direction::ALL.map(|side| self.port(tile, side)))
            .flatten()
            .collect();

        let inlets = self.inlets();

        for &(tile, thing) in &self.plan.sources {
            // The others are sources of the schematic, and so among the makers.
            if self.layout.index_at(tile).is_none() {
                self.put_source(tile, thing, None, self.plan.reason_at(tile))?;
            }
        }
        for stock in self.done.stocks.clone() {
            self.supply_from(stock.at, stock.item.into())?;
        }
        if self.plan.leaves_nothing_open() {
            return Ok(());
        }
        self.feed(inlets.into_iter().map(|tile| (tile, None)), Reason::OpenEnd)?;
        self.feed(ports.iter().map(|port| (port.tile, port.only)), Reason::OpenEnd)?;
        self.feed(candidates.iter().map(|&tile| (tile, None)), Reason::Guess)?;

        let unfed = ports.iter().filter(|port| {
            port.only.is_none()
                && !self.used.contains(&port.tile)
                && !self.is_reached(port.entrance)
        });
        let mut unfed: Vec<Tile> = unfed.map(|port| port.tile).collect();
        unfed.dedup();
        self.done.warnings.extend(if_any(unfed.into_iter(), Warning::UnfedEntrances));
        Ok(())
    }

    pub(super) fn is_reached(&self, index: usize) -> bool {
        self.supply.values().any(|reach| reach.has(index))
    }

    /// The port that the building on this side makes of a candidate.
    fn port(&self, tile: Tile, side: Direction) -> Option<Port> {
        let entrance = self.layout.index_at(tile.step(side))?;
        let node = &self.layout.nodes[entrance];
        let (is_entrance, only) = match (node.stats.block, node.config) {
            (Block::SORTER, Config::Item(item)) => {
                (self.layout.index_at(node.at().step(side)).is_some(), Some(item.into()))
            }
            _ if node.starts_lines() => {
                (node.rot == side && !self.layout.is_pointed_at(node.at()), None)
            }
            _ if node.kind().is_bridge() || node.is_directed_bridge() => {
                (node.partner_side() == Some(side) && !node.is_a_partner(), None)
            }
            _ => (false, None),
        };
        (is_entrance && !self.is_reached(entrance)).then_some(Port { tile, entrance, only })
    }

    /// As long as one closes any need, puts the source that closes the most on one of `places`; or
    /// the stock, where a building stands.
    fn feed(
        &mut self,
        places: impl Iterator<Item = (Tile, Option<Thing>)>,
        reason: Reason,
    ) -> Result<(), OverBudget> {
        let mut open = BTreeMap::<Thing, usize>::new();
        self.open_needs().for_each(|(_, thing)| *open.entry(thing).or_default() += 1);
        // What a source would close only falls, so each choice waits under an upper bound, and is
        // counted afresh when it comes to the top.
        let mut choices = BinaryHeap::new();
        for (tile, only) in places {
            let is_inlet = self.layout.index_at(tile).is_some();
            let things = open.iter().filter(|&(&thing, _)| {
                only.is_none_or(|only| only == thing)
                    && !(is_inlet && thing.phase() == Phase::Liquid)
            });
            choices.extend(things.map(|(&thing, &most)| (most, Reverse((tile, thing)))));
        }
        let mut explored = self.supply.clone();
        while let Some((bound, Reverse((tile, thing)))) = choices.pop() {
            if self.used.contains(&tile) || open[&thing] == 0 {
                continue;
            }
            let closes = self.try_out(&mut explored, tile, thing)?;
            if closes < bound {
                choices.extend((closes > 0).then_some((closes, Reverse((tile, thing)))));
                continue;
            }
            if let (Some(inlet), Thing::Item(item)) = (self.layout.index_at(tile), thing) {
                self.put_stock(inlet, item, None, reason);
                self.supply_from(tile, thing)?;
            } else {
                // Any other thing that does as well on this tile is next in the heap.
                let mut tied_with = None;
                while let Some(&(bound, Reverse((at, other)))) = choices.peek()
                    && (bound, at, reason) == (closes, tile, Reason::OpenEnd)
                {
                    choices.pop();
                    if other != thing && self.try_out(&mut explored, tile, other)? == closes {
                        tied_with = tied_with.or(Some(other));
                    }
                }
                self.put_source(tile, thing, tied_with, reason)?;
            }
            if let Some(reach) = explored.get_mut(&thing) {
                reach.add(&self.layout, tile, self.budget)?;
            }
            open.entry(thing).and_modify(|count| *count -= closes);
        }
        Ok(())
    }

    fn put_source(
        &mut self,
        at: Tile,
        thing: Thing,
        tied_with: Option<Thing>,
        reason: Reason,
    ) -> Result<(), OverBudget> {
        let block = thing.phase().source();
        self.used.insert(at);
        self.done.added.push(Added { at, block, supplies: Some(thing), tied_with, reason });
        self.supply_from(at, thing)
    }

    fn supply_from(&mut self, maker: Tile, thing: Thing) -> Result<(), OverBudget> {
        let reach = self.supply.entry(thing).or_insert_with(|| Reach::new(&self.layout, thing));
        let gain = reach.add(&self.layout, maker, self.budget)?;
        if gain.open_needs > 0 {
            self.budget.spend(self.layout.nodes.len() as u64 / 16)?;
            for (index, node) in self.layout.nodes.iter_mut().enumerate() {
                node.is_fuelled |= reach.has(index) && node.burns(thing);
            }
        }
        Ok(())
    }
}
