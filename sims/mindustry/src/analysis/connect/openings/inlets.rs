//! The ways in.

use std::collections::{BTreeMap, BTreeSet};

use super::{Door, Fitting, Inlet, Need, Outside, Standing};
use crate::analysis::connect::Connector;
use crate::analysis::connect::layout::Node;
use crate::analysis::connect::reach::{Reach, takes_from_source};
use crate::analysis::{Phase, Thing};
use crate::blocks::{ConfigForm, Trait};
use crate::{Block, Config, Direction, Footprint, Kind, OverBudget, Placement, Power, Tile, World};

/// Three tiles beside one building are enough for three different things.
const MOST_TWINS: usize = 3;

/// A building that takes the thing, and the heading with which it comes.
type Entrance = (usize, Direction);

/// An inlet before it is known where it leads.
struct Draft {
    door: Door,
    fitting: Option<Fitting>,
    thing: Thing,
    standing: Standing,
    entrances: Vec<Entrance>,
    /// Whether the author laid a line for it.
    is_line_start: bool,
}

/// An inlet that reaches a need, with all its twins.
struct Route {
    drafts: Vec<Draft>,
    reach: Reach,
    needs: Vec<usize>,
    spills_at: Vec<Tile>,
}

impl Route {
    fn first(&self) -> &Draft {
        &self.drafts[0]
    }

    fn covers(&self, other: &Self) -> bool {
        let mut entrances = other.first().entrances.iter();
        entrances.any(|&(index, heading)| self.reach.has_entered(index, heading))
    }
}

impl Connector<'_> {
    pub(super) fn ways_in(
        &mut self,
        world: &World,
        outside: &Outside,
        needs: &[Need],
    ) -> Result<Vec<Inlet>, OverBudget> {
        let things: BTreeSet<Thing> = needs.iter().flat_map(|need| &need.things).copied().collect();
        let can_stock = world.power() == Power::Networks;
        let mut groups = BTreeMap::<_, Vec<Draft>>::new();
        for &thing in &things {
            let mut drafts = self.source_drafts(outside, thing, can_stock);
            drafts.extend(self.bridge_drafts(outside, thing));
            if can_stock && thing.phase() == Phase::Item {
                drafts.extend(self.stock_drafts(outside, thing));
                drafts.extend(self.storage_drafts(world, thing));
            }
            for draft in drafts {
                let twins = groups.entry(self.signature(&draft)).or_default();
                if twins.len() < MOST_TWINS {
                    twins.push(draft);
                }
            }
        }
        let mut routes = Vec::new();
        for drafts in groups.into_values() {
            routes.extend(self.follow(world, drafts, needs)?);
        }
        self.budget.spend((routes.len() as u64).pow(2) * (1 + needs.len() as u64 / 32))?;
        let is_plausible: Vec<bool> =
            routes.iter().map(|route| is_plausible(route, &routes, needs)).collect();
        let mut kept = is_plausible.into_iter();
        routes.retain(|_| kept.next() == Some(true));
        Ok(listed(&routes, |entrance| self.line_of(entrance), |draft| self.lead_in(draft)))
    }

    /// What twins have in common.
    fn signature(&self, draft: &Draft) -> (Standing, Thing, Option<Tile>, Vec<Entrance>) {
        let holder = match (draft.fitting, draft.door) {
            (Some(fitting), _) => Some(fitting.placement.at),
            (None, Door::Stock(at)) => Some(at),
            (None, Door::Source(at)) => self.layout.index_at(at).map(|_| at),
        };
        let lines = draft.entrances.iter().map(|&entrance| self.line_of(entrance));
        (draft.standing, draft.thing, holder, lines.collect())
    }

    fn lead_in(&self, draft: &Draft) -> Option<Direction> {
        let (Door::Source(at), None, &[(_, heading)]) =
            (draft.door, draft.fitting, &draft.entrances[..])
        else {
            return None;
        };
        let (layout, back) = (&self.layout, at.step(heading.opposite()));
        let is_clear =
            Direction::ALL.iter().all(|&side| layout.index_at(back.step(side)).is_none());
        let has_room = layout.is_empty(back) && !self.used.contains(&back) && is_clear;
        (draft.is_line_start && has_room).then_some(heading)
    }

    /// Most buildings mix what comes from all sides.
    fn line_of(&self, (index, heading): Entrance) -> Entrance {
        (index, if self.layout.nodes[index].minds_heading() { heading } else { Direction::East })
    }

    /// A source on each free tile, and each source of the schematic that is set to nothing.
    fn source_drafts(&self, outside: &Outside, thing: Thing, can_stock: bool) -> Vec<Draft> {
        let layout = &self.layout;
        let is_unset =
            |node: &&Node| node.stats.block == thing.phase().source() && node.makes.is_empty();
        let unset = layout.nodes.iter().filter(is_unset).map(Node::at);
        let free = layout
            .free_tiles()
            .filter(|&tile| !layout.is_pointed_at(tile) && !layout.gets_units(tile));
        let draft = |tile: Tile| {
            let entrance = |side: Direction| {
                let index = layout.index_at(tile.step(side))?;
                let node = &layout.nodes[index];
                let is_sink = matches!(
                    node.kind(),
                    Kind::ItemVoid
                        | Kind::LiquidVoid
                        | Kind::Incinerator
                        | Kind::SlagIncinerator
                        | Kind::LaunchPad
                );
                let is_stocked = can_stock && node.kind().has(Trait::TakesStocks);
                let takes = takes_from_source(layout, node, side, thing);
                (takes && !is_sink && !is_stocked).then_some((index, side))
            };
            let entrances: Vec<Entrance> =
                Direction::ALL.into_iter().filter_map(entrance).collect();
            let best = entrances.iter().map(|&it| self.standing_of(it, thing)).min()?;
            let is_marked = layout.index_at(tile).is_some();
            let standing = match best {
                _ if is_marked => Standing::Firm,
                _ if outside.has(layout, tile) => best,
                // A hole can be reached by a bridge, but only a line that starts there asks for one.
                Standing::Firm => Standing::Loose,
                _ => return None,
            };
            let is_line_start = is_marked || best == Standing::Firm;
            let door = Door::Source(tile);
            Some(Draft { door, fitting: None, thing, standing, entrances, is_line_start })
        };
        unset.chain(free).filter(|tile| !self.used.contains(tile)).filter_map(draft).collect()
    }

    fn standing_of(&self, (index, heading): Entrance, thing: Thing) -> Standing {
        let node = &self.layout.nodes[index];
        let starts_line = match node.kind() {
            _ if node.uses(thing) => return Standing::Direct,
            Kind::Sorter => node.config == thing.config(),
            _ if node.partner.is_some() => node.sender_sides == [false; 4],
            _ => {
                node.starts_lines() && node.rot == heading && !self.layout.is_pointed_at(node.at())
            }
        };
        if starts_line && !self.is_reached(index) { Standing::Firm } else { Standing::Loose }
    }

    /// A bridge to which nothing leads waits for a link from outside.
    fn bridge_drafts(&self, outside: &Outside, thing: Thing) -> Vec<Draft> {
        let layout = &self.layout;
        let is_vacant = |tile: Tile| outside.has(layout, tile) && !self.used.contains(&tile);
        let is_clear = |tile: Tile| {
            is_vacant(tile)
                && Direction::ALL.iter().all(|&it| layout.index_at(tile.step(it)).is_none())
        };
        let mut drafts = Vec::new();
        for (index, node) in layout.nodes.iter().enumerate() {
            let is_at_edge = node.ring.iter().any(|&(tile, _)| is_vacant(tile));
            let waits = node.bridged_phase() == Some(thing.phase())
                && node.sender_sides == [false; 4]
                && !self.is_reached(index)
                && (node.partner.is_none() || !is_at_edge);
            for side in
                Direction::ALL.into_iter().filter(|&it| waits && node.partner_side() != Some(it))
            {
                let (dx, dy) = side.offset();
                let mut line =
                    (2..=node.stats.range as i32).map(|far| node.at().offset(dx * far, dy * far));
                // Beside a machine, it would be handed the product.
                let Some(at) = line.find(|&tile| is_clear(tile) && is_clear(tile.step(side)))
                else {
                    continue;
                };
                let config = match node.stats.config_form() {
                    ConfigForm::Offset => Config::Link(node.at().x - at.x, node.at().y - at.y),
                    _ => Config::None,
                };
                let placement =
                    Placement::new(node.stats.block, at).facing(side.opposite()).configured(config);
                let fitting = Some(Fitting { placement, footprint: Footprint::new(at, 1) });
                let sources = [0, 1, 3].map(|turns| at.step(side.turned(turns)));
                drafts.extend(sources.into_iter().filter(|&tile| is_clear(tile)).map(|tile| {
                    Draft {
                        door: Door::Source(tile),
                        fitting,
                        thing,
                        standing: if is_at_edge { Standing::Firm } else { Standing::Loose },
                        entrances: vec![(index, side.opposite())],
                        is_line_start: false,
                    }
                }));
            }
        }
        drafts
    }

    fn stock_drafts(&self, outside: &Outside, thing: Thing) -> Vec<Draft> {
        let is_drained = |index: usize| self.drained_of(thing).any(|drained| drained == index);
        let draft = |(index, node): (usize, &Node)| {
            let is_at_edge = node.ring.iter().any(|&(tile, _)| outside.has(&self.layout, tile));
            let standing = match node.kind() {
                Kind::MassDriver if node.is_a_partner() || self.has_catcher(node.at()) => {
                    return None;
                }
                Kind::MassDriver if node.partner.is_some() && self.is_reached(index) => {
                    return None;
                }
                Kind::Storage if node.shares_cores || is_drained(index) => return None,
                Kind::MassDriver | Kind::Core => Standing::Firm,
                Kind::Storage if is_at_edge => Standing::Firm,
                Kind::Storage => Standing::Loose,
                _ => return None,
            };
            let (door, entrances) = (Door::Stock(node.at()), vec![(index, Direction::East)]);
            Some(Draft { door, fitting: None, thing, standing, entrances, is_line_start: false })
        };
        self.layout.nodes.iter().enumerate().filter_map(draft).collect()
    }

    /// An unloader beside empty ground may be meant to stand against the core.
    fn storage_drafts(&self, world: &World, thing: Thing) -> Vec<Draft> {
        let layout = &self.layout;
        let is_vacant = |tile: Tile| {
            layout.is_empty(tile)
                && !self.used.contains(&tile)
                && !layout.is_pointed_at(tile)
                && tile.x.min(tile.y) > 0
        };
        let touched =
            |fitting: &Fitting| fitting.footprint.ring().filter_map(|tile| layout.index_at(tile));
        let merit = |fitting: &Fitting| -> i32 {
            touched(fitting)
                .map(|index| if layout.nodes[index].is_unloader() { 3 } else { -1 })
                .sum()
        };
        let mut fittings = BTreeMap::new();
        for node in layout.nodes.iter().filter(|node| node.is_unloader()) {
            let backs = node
                .ring
                .iter()
                .filter(|(_, side)| node.kind() == Kind::Unloader || *side == node.rot.opposite());
            let places =
                backs.filter(|back| is_vacant(back.0)).flat_map(|back| storage_over(back.0, world));
            let best = places.filter(|it| it.footprint.tiles().all(is_vacant)).max_by_key(merit);
            fittings.extend(
                best.map(|fitting| ((fitting.placement.at, fitting.placement.block), fitting)),
            );
        }
        let draft = |fitting: Fitting| {
            let unloaders = touched(&fitting).filter(|&index| layout.nodes[index].is_unloader());
            let entrances: Vec<Entrance> =
                unloaders.map(|index| (index, Direction::East)).collect();
            let is_idle = |&(index, _): &Entrance| !self.has_supply(&layout.nodes[index], thing);
            let is_clear = entrances.len() > 2 || entrances.iter().any(is_idle);
            Draft {
                door: Door::Stock(fitting.placement.at),
                fitting: Some(fitting),
                thing,
                standing: if is_clear { Standing::Firm } else { Standing::Loose },
                entrances,
                is_line_start: false,
            }
        };
        fittings.into_values().map(draft).collect()
    }

    /// Whether an unloader has a neighbour to take from.
    fn has_supply(&self, unloader: &Node, thing: Thing) -> bool {
        let mut neighbours =
            unloader.ring.iter().filter_map(|&(tile, _)| self.layout.node_at(tile));
        neighbours.any(|it| {
            it.kind().has(Trait::TakesStocks)
                || (it.stats.size > 1 && unloader.config == Config::None)
                || it.uses(thing)
        })
    }

    fn follow(
        &mut self,
        world: &World,
        drafts: Vec<Draft>,
        needs: &[Need],
    ) -> Result<Option<Route>, OverBudget> {
        let (layout, first) = (&self.layout, &drafts[0]);
        // Each route keeps a byte for every building.
        self.budget.spend((layout.nodes.len() + needs.len()) as u64)?;
        let mut reach = Reach::new(layout, first.thing);
        let gain = match (first.fitting, first.door) {
            (Some(fitting), _) => {
                let mut holder = Node::new(world, &fitting.placement);
                let target = layout.nodes[first.entrances[0].0].at();
                holder.partner = holder.bridged_phase().map(|_| target);
                reach.add_beside(layout, &holder, self.budget)?
            }
            (None, door) => reach.add(layout, door.at(), self.budget)?,
        };
        let is_met = |need: &Need| {
            need.things.contains(&first.thing)
                && layout.index_at(need.at).is_some_and(|index| reach.has(index))
        };
        let needs: Vec<usize> = (0..needs.len()).filter(|&index| is_met(&needs[index])).collect();
        let mut spills_at: Vec<Tile> =
            gain.cells.iter().map(|&cell| layout.tile(cell as usize)).collect();
        spills_at.sort_unstable();
        spills_at.dedup();
        Ok((!needs.is_empty()).then_some(Route { drafts, reach, needs, spills_at }))
    }
}

/// Each vault and then each container that would cover a tile.
fn storage_over(tile: Tile, world: &World) -> impl Iterator<Item = Fitting> {
    [Block::VAULT, Block::CONTAINER].into_iter().flat_map(move |block| {
        let size = world.table()[block].size;
        let offsets = Footprint::new(Tile::new(0, 0), size).tiles();
        offsets.map(move |offset| tile.offset(-offset.x, -offset.y)).map(move |at| Fitting {
            placement: Placement::new(block, at),
            footprint: Footprint::new(at, size),
        })
    })
}

/// Whether a player would feed the schematic there, given the other ways in.
fn is_plausible(route: &Route, all: &[Route], needs: &[Need]) -> bool {
    let draft = route.first();
    if draft.standing == Standing::Firm || draft.is_line_start {
        return true;
    }
    // A boost comes by a line of its own, or from a pipe at the edge.
    let is_piped = draft.standing == Standing::Loose && draft.thing.phase() == Phase::Liquid;
    if !is_piped && route.needs.iter().all(|&need| needs[need].is_boost) {
        return false;
    }
    // Topping a line up halfway would hide that it carries too little.
    let is_on_a_line = |it: &Route| {
        it.first().is_line_start && it.first().thing == draft.thing && it.covers(route)
    };
    if all.iter().any(is_on_a_line) && has_lines_enough(route, all, needs) {
        return false;
    }
    if draft.standing != Standing::Direct {
        return true;
    }
    // A machine is fed by hand only if it passes the thing on, or if there is no other way to it.
    let has_other_way = |need: &usize| {
        all.iter().any(|it| it.first().standing != Standing::Direct && it.needs.contains(need))
    };
    route.needs.len() > 1 || !has_other_way(&route.needs[0])
}

/// Whether the machines that a route reaches have a marked line for each thing of its phase.
fn has_lines_enough(route: &Route, all: &[Route], needs: &[Need]) -> bool {
    let phase = route.first().thing.phase();
    let machines: BTreeSet<Tile> = route.needs.iter().map(|&need| needs[need].at).collect();
    let is_theirs = |need: &Need| {
        machines.contains(&need.at) && !need.is_boost && need.things[0].phase() == phase
    };
    let things: BTreeSet<Thing> =
        needs.iter().filter(|need| is_theirs(need)).map(|need| need.things[0]).collect();
    let leads_there = |it: &&Route| {
        it.first().is_line_start && it.needs.iter().any(|&need| is_theirs(&needs[need]))
    };
    let lines: BTreeSet<usize> =
        all.iter().filter(leads_there).map(|it| it.first().entrances[0].0).collect();
    lines.len() >= things.len()
}

fn listed(
    routes: &[Route],
    line_of: impl Fn(Entrance) -> Entrance,
    lead_in: impl Fn(&Draft) -> Option<Direction>,
) -> Vec<Inlet> {
    let mut firsts = vec![0];
    routes.iter().for_each(|route| firsts.push(firsts[firsts.len() - 1] + route.drafts.len()));
    let mut inlets = Vec::new();
    for (route, &twin) in routes.iter().zip(&firsts) {
        let is_below = |&(other, &first): &(&Route, &usize)| {
            first != twin && other.first().thing == route.first().thing && route.covers(other)
        };
        let covers: Vec<usize> =
            routes.iter().zip(&firsts).filter(is_below).map(|(_, &first)| first).collect();
        inlets.extend(route.drafts.iter().map(|draft| Inlet {
            door: draft.door,
            fitting: draft.fitting,
            thing: draft.thing,
            standing: draft.standing,
            lead_in: lead_in(draft),
            entrance: line_of(draft.entrances[0]),
            twin,
            needs: route.needs.clone(),
            covers: covers.clone(),
            spills_at: route.spills_at.clone(),
        }));
    }
    inlets
}
