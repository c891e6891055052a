//! Other ores that the drills may be meant for.

use std::collections::{BTreeMap, BTreeSet};

use crate::analysis::connect::Connector;
use crate::analysis::connect::erekir::grounds_by_preference;
use crate::analysis::nominal::{drilled_per_second, use_per_second};
use crate::analysis::thing::makes;
use crate::analysis::{Reason, Thing};
use crate::{Config, Ground, Item, Kind, OverBudget, Table, Tile};

/// A drill whose ground is a guess.
struct Drill {
    at: Tile,
    ground: Ground,
    /// The ores that would reach a need from it, each with its ground and its rate.
    useful: BTreeMap<Thing, (Ground, f64)>,
}

impl Connector<'_> {
    /// Each ore under all the drills that it suits, then two ores side by side, and then the ores shared out by demand.
    pub(super) fn other_ores(
        &mut self,
        table: &Table,
    ) -> Result<Vec<Vec<(Tile, Ground)>>, OverBudget> {
        let drills = self.guessed_drills(table)?;
        let ores: BTreeSet<Thing> =
            drills.iter().flat_map(|drill| drill.useful.keys()).copied().collect();
        let all_on = |ore: &Thing| {
            drills.iter().map(|it| it.useful.get(ore).map_or(it.ground, |it| it.0)).collect()
        };
        let mut choices: Vec<Vec<Ground>> = ores.iter().map(all_on).collect();
        choices.extend(by_halves(&drills, &ores));
        choices.push(self.by_demand(&drills, &ores));

        let mut seen =
            BTreeSet::from([drills.iter().map(|drill| drill.ground).collect::<Vec<_>>()]);
        choices.retain(|choice| seen.insert(choice.clone()));
        let placed =
            |choice: Vec<Ground>| drills.iter().map(|drill| drill.at).zip(choice).collect();
        Ok(choices.into_iter().map(placed).collect())
    }

    fn guessed_drills(&mut self, table: &Table) -> Result<Vec<Drill>, OverBudget> {
        let crafters = self.layout.nodes.iter().filter(|node| node.kind() == Kind::Crafter);
        let crafted: BTreeSet<Thing> = crafters.flat_map(|node| &node.makes).copied().collect();
        let mut drills = Vec::new();
        let mut dead_ends = BTreeMap::new();
        for choice in self.done.grounds.clone().into_iter().filter(|it| it.reason == Reason::Guess)
        {
            let stats = &table[choice.block];
            if !matches!(stats.kind, Kind::Drill | Kind::BurstDrill) {
                continue;
            }
            let mut useful = BTreeMap::new();
            for ground in grounds_by_preference(stats) {
                let [ore] = makes(stats, Config::Ground(ground, 1), table)[..] else { continue };
                if !useful.contains_key(&ore) && self.try_out(&mut dead_ends, choice.at, ore)? > 0 {
                    let rate =
                        drilled_per_second(stats, &table.grounds()[ground.id()], choice.tiles);
                    useful.insert(ore, (ground, rate));
                }
            }
            if useful.keys().any(|ore| !crafted.contains(ore)) {
                useful.retain(|ore, _| !crafted.contains(ore));
            }
            drills.push(Drill { at: choice.at, ground: choice.ground, useful });
        }
        Ok(drills)
    }

    /// Gives each drill the ore that is furthest from being enough, those with least choice first.
    fn by_demand(&self, drills: &[Drill], ores: &BTreeSet<Thing>) -> Vec<Ground> {
        let demand = |ore: Thing| {
            let users = self.layout.nodes.iter().filter(|node| node.uses(ore));
            users.map(|node| use_per_second(node.stats, ore)).sum::<f64>()
        };
        let mut met: BTreeMap<Thing, (f64, f64)> =
            ores.iter().map(|&ore| (ore, (0.0, demand(ore)))).collect();
        let mut order: Vec<usize> = (0..drills.len()).collect();
        order.sort_by_key(|&index| drills[index].useful.len());
        let mut grounds: Vec<Ground> = drills.iter().map(|drill| drill.ground).collect();
        for index in order {
            let share = |ore: &Thing| met[ore].0 / met[ore].1;
            let scarcest =
                drills[index].useful.iter().min_by(|a, b| share(a.0).total_cmp(&share(b.0)));
            if let Some((ore, &(ground, rate))) = scarcest {
                grounds[index] = ground;
                met.entry(*ore).and_modify(|(supply, _)| *supply += rate);
            }
        }
        grounds
    }
}

/// A design for two ores is often built across the border between them.
fn by_halves(drills: &[Drill], ores: &BTreeSet<Thing>) -> Vec<Vec<Ground>> {
    let has_choice =
        |ore: &&Thing| drills.iter().any(|it| it.useful.len() > 1 && it.useful.contains_key(ore));
    let sand = Thing::Item(Item::SAND);
    let contested: Vec<Thing> = ores.iter().filter(has_choice).copied().collect();
    // Sand is a floor, so it is the likeliest to lie around another ore.
    let (one, other) = match contested[..] {
        [one, other] => (one, other),
        _ if contested.contains(&sand) && contested.contains(&Item::COAL.into()) => {
            (sand, Item::COAL.into())
        }
        _ => return Vec::new(),
    };
    let mut choices = Vec::new();
    for along in [|at: Tile| at.y, |at: Tile| at.x] {
        let places = || drills.iter().map(|drill| along(drill.at));
        let middle = places().min().unwrap_or(0) + places().max().unwrap_or(0);
        for halves in [[one, other], [other, one]] {
            let ground = |drill: &Drill| {
                let ore = halves[usize::from(2 * along(drill.at) > middle)];
                drill.useful.get(&ore).map_or(drill.ground, |choice| choice.0)
            };
            choices.push(drills.iter().map(ground).collect());
        }
    }
    choices
}
