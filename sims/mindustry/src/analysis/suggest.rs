//! Small changes at the bottleneck, each tried in a run of its own.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;

use super::steward::boosts_in_words;
use super::{AnalysisError, Edit, Plan, Rig, Throughput, Traffic, each_in_parallel};
use crate::files::Schematic;
use crate::{Block, Budget, Kind, OverBudget, Tile};

/// Each block with a faster one of its size.
const UPGRADES: [(Block, Block); 7] = [
    (Block::CONVEYOR, Block::TITANIUM_CONVEYOR),
    (Block::CONVEYOR, Block::PLASTANIUM_CONVEYOR),
    (Block::TITANIUM_CONVEYOR, Block::PLASTANIUM_CONVEYOR),
    (Block::BRIDGE_CONVEYOR, Block::PHASE_CONVEYOR),
    (Block::CONDUIT, Block::PULSE_CONDUIT),
    (Block::BRIDGE_CONDUIT, Block::PHASE_CONDUIT),
    (Block::MECHANICAL_DRILL, Block::PNEUMATIC_DRILL),
];
/// A smaller gain may be no more than where the run happened to end.
const LEAST_GAIN: f64 = 0.01;
const MOST_IDEAS: usize = 24;

/// A change that raises the output.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Suggestion {
    /// The change in words.
    pub change: String,
    /// The flags that make it.
    pub flags: Vec<String>,
    /// The [main figure](super::Verdict::per_second) with it, under the same feeding.
    pub per_second: f64,
    /// The changes to the schematic. There are none if it only supplies the [boosts](Plan::boosted).
    #[serde(skip)]
    pub edits: Vec<Edit>,
}

struct Idea {
    change: String,
    edits: Vec<Edit>,
}

impl Rig {
    /// The small changes that raise the output of `run`, best first. This rig must have been
    /// built from `schematic`, and have measured `run`.
    pub fn suggest(
        &self,
        schematic: &Schematic,
        run: &Throughput,
        budget: &mut Budget,
    ) -> Result<Vec<Suggestion>, OverBudget> {
        let mut ideas = self.ideas(run);
        ideas.truncate(MOST_IDEAS);
        let portion = budget.portion(budget.left() / ideas.len().max(1) as u64);
        let results = each_in_parallel(&ideas, |idea| {
            let mut budget = portion.clone();
            let output = self.output_with(schematic, idea, &mut budget)?;
            Ok::<_, OverBudget>((output, portion.left() - budget.left()))
        });

        let before = run.verdict.per_second;
        let mut suggestions: Vec<Suggestion> = Vec::new();
        for (Idea { change, edits }, result) in ideas.into_iter().zip(results) {
            let (output, work) = result?;
            budget.spend(work)?;
            let gains = |from: f64, to: f64| to > from + LEAST_GAIN * from.abs();
            let Some(per_second) = output.filter(|&after| gains(before, after)) else { continue };
            // Upgrading all of a block is no news if upgrading some does as well.
            let is_no_better = |earlier: &Suggestion| match (&edits[..], earlier.edits.first()) {
                ([Edit::ReplaceAll(_, all)], Some(Edit::Replace(_, some))) => {
                    all == some && !gains(earlier.per_second, per_second)
                }
                _ => false,
            };
            if !suggestions.iter().any(is_no_better) {
                let mut flags: Vec<String> = edits.iter().map(|edit| format!("--{edit}")).collect();
                flags.extend(edits.is_empty().then(|| "--boosted".to_owned()));
                suggestions.push(Suggestion { change, flags, per_second, edits });
            }
        }
        suggestions.sort_by(|a, b| b.per_second.total_cmp(&a.per_second));
        Ok(suggestions)
    }

    /// `None` if the change cannot be built.
    fn output_with(
        &self,
        schematic: &Schematic,
        idea: &Idea,
        budget: &mut Budget,
    ) -> Result<Option<f64>, OverBudget> {
        let mut changed = schematic.clone();
        budget.spend((idea.edits.len() * self.world().building_count()) as u64)?;
        if idea.edits.iter().any(|edit| edit.apply(&mut changed).is_err()) {
            return Ok(None);
        }
        let plan =
            Plan { boosted: self.plan().boosted || idea.edits.is_empty(), ..self.plan().clone() };
        match Rig::new(&changed, &plan, budget) {
            Ok(rig) => Ok(Some(rig.measure(budget)?.verdict.per_second)),
            Err(AnalysisError::OverBudget(over)) => Err(over),
            Err(_) => Ok(None),
        }
    }

    fn ideas(&self, run: &Throughput) -> Vec<Idea> {
        let fitted: BTreeSet<Tile> =
            self.plan().fittings().iter().map(|fitting| fitting.at).collect();
        let own = || run.buildings.iter().filter(|building| !fitted.contains(&building.at));
        let mut full = BTreeMap::<_, Vec<&Traffic>>::new();
        for carrier in own().filter(|building| building.is_at_capacity()) {
            full.entry((carrier.block, &carrier.holds)).or_default().push(carrier);
        }

        let mut ideas = Vec::new();
        let boosts = boosts_in_words(self.world()).filter(|_| !self.plan().boosted);
        ideas.extend(boosts.map(|change| Idea { change, edits: Vec::new() }));
        for ((block, _), carriers) in &full {
            let which = match carriers.len() {
                1 => format!("the full {block} at {}", carriers[0].at),
                count => format!("the full {block} at {} and {} more", carriers[0].at, count - 1),
            };
            for (_, faster) in UPGRADES.into_iter().filter(|(slower, _)| slower == block) {
                let edits = carriers.iter().map(|it| Edit::Replace(it.at, faster)).collect();
                ideas.push(Idea { change: format!("{faster} for {which}"), edits });
            }
            if self.world().table()[*block].kind == Kind::Belt {
                ideas.push(Idea {
                    change: format!("bridges for {which}"),
                    edits: bridged(carriers),
                });
            }
        }
        for (slower, faster) in UPGRADES.into_iter().filter(|it| own().any(|own| own.block == it.0))
        {
            let edits = vec![Edit::ReplaceAll(slower, faster)];
            ideas.push(Idea { change: format!("{faster} for every {slower}"), edits });
        }
        ideas
    }
}

/// Makes each belt a bridge to the next, so that whatever fed a belt from the side still does.
fn bridged(belts: &[&Traffic]) -> Vec<Edit> {
    let tiles: BTreeSet<Tile> = belts.iter().map(|belt| belt.at).collect();
    let replaced = belts.iter().map(|belt| Edit::Replace(belt.at, Block::BRIDGE_CONVEYOR));
    let links = belts.iter().map(|belt| (belt.at, belt.at.step(belt.rot)));
    let links =
        links.filter(|(_, ahead)| tiles.contains(ahead)).map(|(at, ahead)| Edit::Link(at, ahead));
    replaced.chain(links).collect()
}
