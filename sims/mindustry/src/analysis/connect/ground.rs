//! Step 1: the ground under drills, pumps, extractors and whatever else depends on it.

use std::collections::BTreeMap;

use super::Connector;
use super::erekir::grounds_by_preference;
use super::reach::Reach;
use crate::analysis::thing::{makes, stands_on_vents};
use crate::analysis::{AnalysisError, GroundChoice, Reason, Thing};
use crate::{Config, Ground, Item, Kind, Liquid, OverBudget, Table, Tile, World};

impl Connector<'_> {
    pub(super) fn lay_grounds(&mut self, world: &mut World) -> Result<(), AnalysisError> {
        let table = world.rules().table();
        let mut given = self.given_grounds(table)?;
        self.add_ore_for_all(&mut given, table)?;
        let found: BTreeMap<Tile, Ground> =
            self.plan.found.iter().flat_map(|it| &it.ores).copied().collect();
        let mut dead_ends = BTreeMap::new();
        for index in 0..self.layout.nodes.len() {
            let size = self.layout.nodes[index].stats.size;
            let (ground, tiles, reason) = match given.get(&index) {
                Some(&(ground, tiles)) => (ground, tiles, Reason::Given),
                None => match found.get(&self.layout.nodes[index].at()) {
                    Some(&ground) => (ground, size * size, Reason::Guess),
                    None => match self.guess_ground(index, table, &mut dead_ends)? {
                        Some(ground) => (ground, size * size, Reason::Guess),
                        None => continue,
                    },
                },
            };
            let node = &mut self.layout.nodes[index];
            let (at, block) = (node.at(), node.stats.block);
            node.config = Config::Ground(ground, tiles);
            node.makes = makes(node.stats, node.config, table);
            world.configure(at, node.config).expect("the ground suits the building");
            self.done.grounds.push(GroundChoice { at, block, ground, tiles, reason });
        }
        Ok(())
    }

    /// The plan's grounds, checked, by building.
    fn given_grounds(&self, table: &Table) -> Result<BTreeMap<usize, (Ground, u8)>, AnalysisError> {
        let mut given = BTreeMap::new();
        for &(tile, ground, tiles) in &self.plan.grounds {
            let index = self.layout.index_at(tile).ok_or(AnalysisError::NoMiner(tile))?;
            let stats = self.layout.nodes[index].stats;
            let takes = |ground| stats.config_form().takes_ground(ground, table);
            if !Ground::all().any(takes) {
                return Err(AnalysisError::NoMiner(tile));
            }
            let mines = matches!(stats.kind, Kind::Drill | Kind::BurstDrill | Kind::Pump);
            let lacks_steam = stands_on_vents(stats) && table.grounds()[ground.id()].steam == 0.0;
            let yields = || !makes(stats, Config::Ground(ground, 1), table).is_empty();
            let suits = takes(ground) && (!mines || yields()) && !lacks_steam;
            if !suits {
                return Err(AnalysisError::WrongGround(stats.block, tile, ground));
            }
            let all = stats.size * stats.size;
            let tiles = tiles.unwrap_or(all);
            if !(1..=all).contains(&tiles) {
                return Err(AnalysisError::GroundTiles(stats.block, tile, all));
            }
            if given.insert(index, (ground, tiles)).is_some() {
                return Err(AnalysisError::GivenTwice(tile));
            }
        }
        Ok(given)
    }

    fn add_ore_for_all(
        &self,
        given: &mut BTreeMap<usize, (Ground, u8)>,
        table: &Table,
    ) -> Result<(), AnalysisError> {
        let Some((ground, tiles)) = self.plan.ore else { return Ok(()) };
        let mut any_suits = false;
        for (index, node) in self.layout.nodes.iter().enumerate() {
            let is_drill = matches!(node.kind(), Kind::Drill | Kind::BurstDrill);
            if is_drill && !makes(node.stats, Config::Ground(ground, 1), table).is_empty() {
                let all = node.stats.size * node.stats.size;
                if tiles == Some(0) {
                    return Err(AnalysisError::GroundTiles(node.stats.block, node.at(), all));
                }
                given.entry(index).or_insert((ground, tiles.map_or(all, |tiles| tiles.min(all))));
                any_suits = true;
            }
        }
        if any_suits { Ok(()) } else { Err(AnalysisError::NoDrill(ground)) }
    }

    fn guess_ground(
        &mut self,
        index: usize,
        table: &Table,
        dead_ends: &mut BTreeMap<Thing, Reach>,
    ) -> Result<Option<Ground>, OverBudget> {
        let (at, stats) = (self.layout.nodes[index].at(), self.layout.nodes[index].stats);
        if stats.kind == Kind::Thermal {
            return Ok(Some(Ground::MAGMAROCK));
        }
        if stands_on_vents(stats) {
            return Ok(Some(Ground::RHYOLITE_VENT));
        }
        if !matches!(stats.kind, Kind::Drill | Kind::BurstDrill | Kind::Pump) {
            return Ok((stats.result == Some(Liquid::OIL)).then_some(Ground::DARKSAND));
        }
        let mut best = None;
        for ground in grounds_by_preference(stats) {
            let [thing] = makes(stats, Config::Ground(ground, 1), table)[..] else { continue };
            let needs = self.try_out(dead_ends, at, thing)?;
            if needs > 0 && thing == Item::SAND.into() {
                return Ok(Some(Ground::SAND_FLOOR));
            }
            if best.is_none_or(|(most, _)| needs > most) {
                best = Some((needs, ground));
            }
        }
        Ok(best.map(|(_, ground)| ground))
    }
}
