//! The walls of rock that bores and crushers work on (Erekir spec section 10).

use std::collections::BTreeMap;

use super::Connector;
use super::layout::Node;
use super::reach::Reach;
use crate::analysis::nominal::use_per_second;
use crate::analysis::rock::{lane_length, mined};
use crate::analysis::warning::{by_key, if_any};
use crate::analysis::{AnalysisError, Reason, Rock, Thing, WallChoice, Warning};
use crate::{Item, Kind, OverBudget, Tile, Wall, WallOre, World};

/// The walls laid so far.
type Laid = BTreeMap<Tile, Rock>;

impl Connector<'_> {
    /// Where two buildings face one tile, a given wall comes first, and then a bore's: its ore lies
    /// in rock that a crusher can use too.
    pub(super) fn lay_walls(&mut self, world: &mut World) -> Result<(), AnalysisError> {
        let given = self.given_walls()?;
        let kind = |index: usize| self.layout.nodes[index].kind();
        let mut miners: Vec<usize> = (0..self.layout.nodes.len())
            .filter(|&index| matches!(kind(index), Kind::BeamDrill | Kind::Crusher))
            .collect();
        miners.sort_by_key(|&index| (!given.contains_key(&index), kind(index) == Kind::Crusher));

        let sandy =
            if self.plan.found.is_some() { self.sandy_enough() } else { Wall::REGOLITH_WALL };
        let (mut laid, mut dead_ends) = (Laid::new(), BTreeMap::new());
        for &index in &miners {
            let (rock, lanes, reason) = match given.get(&index) {
                Some(&(rock, lanes)) => (rock, lanes, Reason::Given),
                None => {
                    let ore = self.guess_ore(index, &mut dead_ends)?;
                    (ore.unwrap_or(Rock::Bare(sandy)), usize::MAX, Reason::Guess)
                }
            };
            let node = &self.layout.nodes[index];
            let mut tiles: Vec<Tile> = self.lane_ends(index).take(lanes).collect();
            tiles.retain(|tile| !laid.contains_key(tile));
            laid.extend(tiles.iter().map(|&tile| (tile, rock)));
            if !tiles.is_empty() {
                let (at, block) = (node.at(), node.stats.block);
                self.done.walls.push(WallChoice { at, block, rock, tiles, reason });
            }
        }

        laid.keys().for_each(|&tile| self.layout.reserve(tile));
        world.add_walls(laid.iter().map(|(&tile, rock)| rock.at(tile)));
        for &index in &miners {
            let node = &mut self.layout.nodes[index];
            node.makes = world.building(node.at()).map_or(Vec::new(), |it| mined(world, &it));
            node.makes.sort_unstable();
            node.makes.dedup();
        }

        let guesses = self.done.walls.iter().filter(|choice| choice.reason == Reason::Guess);
        let guesses = by_key(guesses.map(|it| (it.rock, it.at)), Warning::GuessedWalls);
        let idle = miners.iter().map(|&index| &self.layout.nodes[index]);
        let idle = idle.filter(|node| node.makes.is_empty()).map(|node| node.at());
        self.done.warnings.extend(guesses.into_iter().chain(if_any(idle, Warning::NoWall)));
        Ok(())
    }

    /// For each lane that has one, the first empty tile, on which the building would work a wall.
    fn lane_ends(&self, index: usize) -> impl Iterator<Item = Tile> {
        let (layout, node) = (&self.layout, &self.layout.nodes[index]);
        node.footprint.side(node.rot).filter_map(move |start| {
            let mut lane =
                (0..lane_length(node.stats)).map(|distance| start.ahead(node.rot, distance));
            let end =
                lane.find(|&tile| layout.node_at(tile).is_none_or(|it| !it.stats.passable))?;
            (layout.is_empty(end) && !self.used.contains(&end)).then_some(end)
        })
    }

    /// The plan's walls, checked, by building, each with its number of lanes.
    fn given_walls(&self) -> Result<BTreeMap<usize, (Rock, usize)>, AnalysisError> {
        let mut given = BTreeMap::new();
        for &(tile, rock, lanes) in &self.plan.walls {
            let index = self.layout.index_at(tile).ok_or(AnalysisError::NoWallMiner(tile))?;
            let stats = self.layout.nodes[index].stats;
            if !matches!(stats.kind, Kind::BeamDrill | Kind::Crusher) {
                return Err(AnalysisError::NoWallMiner(tile));
            }
            if rock.yield_to(stats).is_none() {
                return Err(AnalysisError::WrongWall(stats.block, tile, rock));
            }
            let lanes = lanes.unwrap_or(stats.size);
            if !(1..=stats.size).contains(&lanes) {
                return Err(AnalysisError::WallLanes(stats.block, tile, stats.size));
            }
            if given.insert(index, (rock, lanes.into())).is_some() {
                return Err(AnalysisError::GivenTwice(tile));
            }
        }
        Ok(given)
    }

    /// The poorest rock on which the crushers, boosted if they can be, give all the sand that is
    /// used; or else the richest. Dunes lie on Serpulo, so they need one of its machines.
    fn sandy_enough(&self) -> Wall {
        let (nodes, sand) = (&self.layout.nodes, Item::SAND.into());
        let users = nodes.iter().filter(|node| node.uses(sand));
        let demand: f64 = users.map(|node| use_per_second(node.stats, sand)).sum();
        let crushed = |(index, node): (usize, &Node)| {
            let lanes = self.lane_ends(index).count() as f32;
            f64::from(
                60.0 * lanes * node.stats.item_boost_intensity.max(1.0) / node.stats.drill_time,
            )
        };
        let crushers = nodes.iter().enumerate().filter(|(_, node)| node.kind() == Kind::Crusher);
        let supply: f64 = crushers.map(crushed).sum();
        let is_enough = |wall: &Wall| supply * f64::from(wall.sand()) >= 0.97 * demand;

        let is_serpulos =
            |node: &Node| !node.stats.block.is_erekir() && node.stats.power_use.is_some();
        let richest =
            if nodes.iter().any(is_serpulos) { Wall::DUNE_WALL } else { Wall::RED_STONE_WALL };
        [Wall::REGOLITH_WALL, Wall::RED_STONE_WALL].into_iter().find(is_enough).unwrap_or(richest)
    }

    /// For a bore, the usable ore that would reach the most needs.
    fn guess_ore(
        &mut self,
        index: usize,
        dead_ends: &mut BTreeMap<Thing, Reach>,
    ) -> Result<Option<Rock>, OverBudget> {
        let (at, stats) = (self.layout.nodes[index].at(), self.layout.nodes[index].stats);
        let mut best = None;
        for rock in WallOre::all().map(Rock::Ore).filter(|_| stats.kind == Kind::BeamDrill) {
            let Some(thing) = rock.yield_to(stats) else { continue };
            let needs = self.try_out(dead_ends, at, thing)?;
            if best.is_none_or(|(most, _)| needs > most) {
                best = Some((needs, rock));
            }
        }
        Ok(best.map(|(_, rock)| rock))
    }
}
