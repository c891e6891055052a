//! A choice of ores with the openings that it leaves, and the plan that a feeding comes to.

use super::feeding::{Feeding, are_beside};
use crate::analysis::connect::{Door, Inlet, Openings, Standing, Way};
use crate::analysis::plan::Found;
use crate::analysis::{AnalysisError, Plan, Powering, Reason, Rig, Thing};
use crate::files::Schematic;
use crate::{Block, Budget, Direction, Item, Placement, Tile};

/// Listing the openings takes about a byte of memory for each unit of work.
const MOST_WORK: u64 = 60_000_000;
/// A first guess takes time in the cube of their number.
const MOST_OPENINGS: usize = 2_000;
const MOST_SETTINGS: usize = 8;

pub(super) struct Setting {
    /// The caller's plan with these ores, to which nothing is added.
    base: Plan,
    pub openings: Openings,
}

impl Setting {
    /// The rule's own choice of ores first. `None` if there are too many openings to list.
    pub(super) fn all(
        schematic: &Schematic,
        plan: &Plan,
        fittings: &[Placement],
        budget: &mut Budget,
    ) -> Result<Option<Vec<Self>>, AnalysisError> {
        let with = |ores| Found { ores, fittings: fittings.to_vec(), ..Found::default() };
        let Some(first) = Self::new(schematic, plan, with(Vec::new()), budget)? else {
            return Ok(None);
        };
        let others = first.openings.other_ores.clone();
        let mut settings = vec![first];
        // Sharing the ores out by demand comes last, and is the likeliest.
        for ores in others.into_iter().rev().take(MOST_SETTINGS - 1) {
            settings.extend(Self::new(schematic, plan, with(ores), budget)?);
        }
        Ok(Some(settings))
    }

    fn new(
        schematic: &Schematic,
        plan: &Plan,
        found: Found,
        budget: &mut Budget,
    ) -> Result<Option<Self>, AnalysisError> {
        let found = Some(found);
        // A feeding is judged with every machine powered, so that all ways of powering share it.
        let base = Plan { found, trial_ticks: 0, power: Powering::Outside, ..plan.clone() };
        let limit = budget.left().min(MOST_WORK);
        let mut portion = budget.portion(limit);
        let openings =
            match Rig::openings(schematic, &Plan { ticks: 1, ..base.clone() }, &mut portion) {
                Err(AnalysisError::OverBudget(_)) if limit == MOST_WORK => None,
                openings => Some(openings?),
            };
        budget.spend(limit - portion.left())?;
        let openings = openings.filter(|it| it.inlets.len() + it.exits.len() <= MOST_OPENINGS);
        Ok(openings.map(|openings| Self { base, openings }))
    }

    pub(super) fn plan(&self, feeding: &Feeding) -> Plan {
        let mut plan = self.base.clone();
        let mut found = plan.found.take().unwrap_or_default();
        let Found { reasons, fittings, .. } = &mut found;
        let mut note = |at: Tile, standing: Standing| {
            let reason = reasons.entry(at).or_insert(Reason::OpenEnd);
            if standing != Standing::Firm {
                *reason = Reason::Guess;
            }
        };
        for inlet in feeding.inlets(&self.openings) {
            if let Some((passage, source)) = self.lead_in(feeding, inlet) {
                fittings.push(passage);
                plan.sources.push((source, inlet.thing));
                note(source, inlet.standing);
                continue;
            }
            match (inlet.door, inlet.thing) {
                (Door::Stock(at), Thing::Item(item)) => plan.stocks.push((at, item, None)),
                (Door::Source(at) | Door::Stock(at), thing) => plan.sources.push((at, thing)),
            }
            note(inlet.door.at(), inlet.standing);
            let fitting = inlet.fitting.map(|fitting| fitting.placement);
            if let Some(fitting) = fitting.filter(|it| !fittings.contains(it)) {
                fittings.push(fitting);
                // Like the core that it stands for, storage takes what its neighbours make.
                let is_storage = matches!(inlet.door, Door::Stock(_));
                plan.drains.extend(
                    self.wanted_items().filter(|_| is_storage).map(|item| (fitting.at, item)),
                );
            }
        }
        for exit in feeding.exits(&self.openings) {
            match exit.way {
                Way::Void(at, phase) => plan.outlets.push((at, Some(phase))),
                Way::Driver(at) => plan.outlets.push((at, None)),
                Way::Drain(at, item) => plan.drains.push((at, item)),
            }
            note(exit.way.at(), exit.standing);
        }
        plan.drains.retain(|&(at, item)| {
            !plan.stocks.iter().any(|stock| (stock.0, stock.1) == (at, item))
        });
        Plan { found: Some(found), ..plan }
    }

    /// Where a line comes in right beside one that goes out, the source stands back from the void,
    /// behind a block that only lets things straight through.
    fn lead_in(&self, feeding: &Feeding, inlet: &Inlet) -> Option<(Placement, Tile)> {
        let is_crowded = feeding.exits(&self.openings).any(|exit| are_beside(inlet, exit));
        let (at, heading) = (inlet.door.at(), inlet.lead_in.filter(|_| is_crowded)?);
        let is_beside = |other: &Inlet| {
            Direction::ALL.iter().any(|&side| other.door == Door::Source(at.step(side)))
        };
        let passage = match inlet.thing {
            Thing::Liquid(_) => Placement::new(Block::LIQUID_JUNCTION, at),
            // A sorter is faster, but would turn a neighbour's items into the line.
            _ if feeding.inlets(&self.openings).any(is_beside) => {
                Placement::new(Block::JUNCTION, at)
            }
            thing => Placement::new(Block::SORTER, at).configured(thing.config()),
        };
        Some((passage, at.step(heading.opposite())))
    }

    fn wanted_items(&self) -> impl Iterator<Item = Item> {
        let is_wanted = |item: &Item| {
            self.openings.products.iter().any(|it| it.wants_exit && it.thing == (*item).into())
        };
        Item::all().filter(is_wanted)
    }

    /// As much of what the rule chose as a player might.
    pub(super) fn feeding_of(&self, ruled: &Rig) -> Feeding {
        let (openings, chosen) = (&self.openings, ruled.as_plan());
        let mut feeding = Feeding::default();
        for (index, inlet) in openings.inlets.iter().enumerate() {
            let is_chosen = match inlet.door {
                Door::Source(at) => chosen.sources.contains(&(at, inlet.thing)),
                Door::Stock(at) => {
                    chosen.stocks.iter().any(|it| it.0 == at && inlet.thing == it.1.into())
                }
            };
            if is_chosen && inlet.fitting.is_none() && feeding.admits_inlet(openings, index) {
                feeding.inlets.insert(index);
            }
        }
        for (index, exit) in openings.exits.iter().enumerate() {
            let is_chosen = match exit.way {
                Way::Void(at, phase) => chosen.outlets.contains(&(at, Some(phase))),
                Way::Driver(at) => chosen.outlets.contains(&(at, None)),
                Way::Drain(..) => true,
            };
            if is_chosen && feeding.admits_exit(openings, index) {
                feeding.exits.insert(index);
            }
        }
        feeding
    }
}
