//! The ways out.

use std::collections::{BTreeMap, BTreeSet};

use super::{Exit, Outside, Product, Standing, Way};
use crate::analysis::chain::{Trade, last_machines};
use crate::analysis::connect::Connector;
use crate::analysis::connect::layout::Node;
use crate::analysis::connect::reach::Reach;
use crate::analysis::{Phase, Thing};
use crate::{Direction, Kind, OverBudget, Tile, World};

/// A second tile serves when a source has taken the first.
const MOST_TWINS: usize = 2;

/// What is known of one way out so far.
struct Draft {
    standing: Standing,
    /// The buildings that hand things to it.
    givers: BTreeSet<usize>,
    products: Vec<usize>,
    steals: bool,
}

impl Connector<'_> {
    pub(super) fn ways_out(
        &mut self,
        world: &World,
        outside: &Outside,
    ) -> Result<(Vec<Product>, Vec<Exit>), OverBudget> {
        let last = last_machines(world);
        let mut products = Vec::new();
        let mut drafts = BTreeMap::<Way, Draft>::new();
        for (maker, thing) in self.makers() {
            let layout = &self.layout;
            let node = layout.node_at(maker).expect("a maker is a building");
            self.budget.spend(layout.nodes.len() as u64)?;
            let mut reach = Reach::new(layout, thing);
            let gain = reach.add(layout, maker, self.budget)?;
            let tiles: BTreeSet<Tile> =
                gain.cells.iter().map(|&cell| layout.tile(cell as usize)).collect();
            let reached = || layout.nodes.iter().enumerate().filter(|&(index, _)| reach.has(index));

            let is_source = matches!(node.kind(), Kind::ItemSource | Kind::LiquidSource);
            let is_last = last.contains(&maker);
            let is_used = !is_last && reached().any(|(_, it)| it.uses(thing));
            let is_burnt = reached()
                .any(|(_, it)| matches!(it.kind(), Kind::Incinerator | Kind::SlagIncinerator));
            let is_given = |&(tile, phase): &(Tile, Option<Phase>)| {
                tiles.contains(&tile) && phase.is_none_or(|it| it == thing.phase())
            };
            let is_caught = |&driver: &usize| self.has_catcher(layout.nodes[driver].at());
            let has_outlet = gain.reaches_void
                || self.plan.outlets.iter().any(is_given)
                || gain.idle_drivers.iter().any(is_caught)
                || self.is_drained(&reach, thing);
            let is_left_over =
                !is_used && !is_burnt && Trade::of(node.stats) != Some(Trade::Mining);
            let wants_exit = !is_source && !has_outlet && (is_last || is_left_over);

            let voids =
                tiles.iter().filter_map(|&tile| self.void_at(outside, tile, thing, maker, &reach));
            let holders = self.holders(thing, maker, &reach, &gain.idle_drivers);
            for (way, standing, givers) in voids.chain(holders) {
                let blank = Draft {
                    standing: Standing::Direct,
                    givers: BTreeSet::new(),
                    products: Vec::new(),
                    steals: false,
                };
                let draft = drafts.entry(way).or_insert(blank);
                draft.givers.extend(givers);
                draft.steals |= is_used || is_source;
                // What is not wanted outside leaves only where the author clearly meant it to.
                let is_buffer = is_used && matches!(way, Way::Drain(..));
                if wants_exit || (standing == Standing::Firm && !is_source && !is_buffer) {
                    draft.standing = draft.standing.min(standing);
                    draft.products.push(products.len());
                }
            }
            products.push(Product { maker, thing, wants_exit });
        }
        drafts.retain(|_, draft| !draft.products.is_empty());
        Ok((products.clone(), listed(drafts, &products)))
    }

    /// A void on a tile to which the thing is offered, with the buildings that offer it.
    fn void_at(
        &self,
        outside: &Outside,
        tile: Tile,
        thing: Thing,
        maker: Tile,
        reach: &Reach,
    ) -> Option<(Way, Standing, Vec<usize>)> {
        let layout = &self.layout;
        let giver = |side: Direction| {
            let index = layout.index_at(tile.step(side))?;
            let node = &layout.nodes[index];
            let standing = match node.kind() {
                _ if node.at() == maker => Standing::Direct,
                _ if !reach.has(index)
                    || node.uses(thing)
                    || node.stats.size > 1 && node.stats.has_items =>
                {
                    return None;
                }
                Kind::StackBelt if layout.index_at(node.ahead()).is_none() => Standing::Firm,
                _ if node.points() && node.ahead() == tile => Standing::Firm,
                _ if self.is_last_bridge(node, thing) => Standing::Firm,
                Kind::Sorter | Kind::Unloader if node.config == thing.config() => Standing::Firm,
                _ => Standing::Loose,
            };
            Some((standing, index))
        };
        let givers: Vec<(Standing, usize)> = Direction::ALL.into_iter().filter_map(giver).collect();
        let standing = match givers.iter().min()?.0 {
            _ if !layout.is_empty(tile) || layout.gets_units(tile) || self.used.contains(&tile) => {
                return None;
            }
            best if outside.has(layout, tile) => best,
            Standing::Firm => Standing::Loose,
            _ => return None,
        };
        Some((
            Way::Void(tile, thing.phase()),
            standing,
            givers.into_iter().map(|it| it.1).collect(),
        ))
    }

    /// Whether it is a bridge that ends a line, with no machine beside it to hand the thing to.
    fn is_last_bridge(&self, node: &Node, thing: Thing) -> bool {
        let mut neighbours = node.ring.iter().filter_map(|&(tile, _)| self.layout.node_at(tile));
        node.bridged_phase().is_some()
            && node.partner.is_none()
            && !neighbours.any(|it| it.uses(thing))
    }

    /// The storage that an item reaches, and the idle mass drivers to which it is offered.
    fn holders(
        &self,
        thing: Thing,
        maker: Tile,
        reach: &Reach,
        drivers: &[usize],
    ) -> Vec<(Way, Standing, Vec<usize>)> {
        let Thing::Item(item) = thing else { return Vec::new() };
        let layout = &self.layout;
        let holder = |(index, node): (usize, &Node)| {
            let way = match node.kind() {
                Kind::Storage if reach.has(index) && !node.shares_cores => {
                    Way::Drain(node.at(), item)
                }
                Kind::MassDriver if drivers.contains(&index) && self.is_spare_driver(index) => {
                    Way::Driver(node.at())
                }
                _ => return None,
            };
            let touches_maker = node
                .ring
                .iter()
                .any(|&(tile, _)| layout.node_at(tile).is_some_and(|it| it.at() == maker));
            Some((way, if touches_maker { Standing::Loose } else { Standing::Firm }, vec![index]))
        };
        layout.nodes.iter().enumerate().filter_map(holder).collect()
    }
}

fn listed(drafts: BTreeMap<Way, Draft>, products: &[Product]) -> Vec<Exit> {
    let mut has_carrier = vec![false; products.len()];
    // An idle driver may be the way in.
    let is_carrier = |(way, draft): &(&Way, &Draft)| {
        draft.standing != Standing::Direct && !draft.steals && !matches!(way, Way::Driver(_))
    };
    for (_, draft) in drafts.iter().filter(is_carrier) {
        draft.products.iter().for_each(|&product| has_carrier[product] = true);
    }
    let mut exits: Vec<Exit> = Vec::new();
    let mut twins = BTreeMap::<_, Vec<usize>>::new();
    for (way, Draft { standing, givers, products, steals }) in drafts {
        // Emptying a machine by hand would hide that the line from it carries too little.
        if standing == Standing::Direct && products.iter().all(|&product| has_carrier[product]) {
            continue;
        }
        let twins = twins.entry((standing, givers, products.clone())).or_default();
        if twins.len() < MOST_TWINS {
            twins.push(exits.len());
            exits.push(Exit { way, standing, twin: twins[0], products, steals });
        }
    }
    exits
}
