//! Finding out how programs set sorters and unloaders, so that the connecting rule can allow for it.
//!
//! Most programs work out their targets and items as they go, so reading them is not enough. The
//! connected schematic is run for a while, and connected again if that showed something new.

use std::collections::BTreeSet;

use super::{AnalysisError, Plan, Rig};
use crate::logic::{Content, Instruction, Operand, Processor, Property, Value};
use crate::{Budget, Config, Item, Kind, Tile, World};

/// Feeding a new route may show another, but seldom a third.
const MOST_TRIALS: usize = 3;

/// Something that a program does to a sorter or unloader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Programmed {
    /// It sets it to this item, or to none.
    SetTo(Option<Item>),
    /// It disables a sorter, which then routes as the other kind of sorter.
    Disabled,
}

/// Connects by `plan`, and by all that its trials add to [`Plan::programmed`].
pub(super) fn with_trials(
    plan: &Plan,
    budget: &mut Budget,
    connect: impl Fn(&Plan, &mut Budget) -> Result<Rig, AnalysisError>,
) -> Result<Rig, AnalysisError> {
    let mut rig = connect(plan, budget)?;
    if plan.trial_ticks == 0 || !may_reroute(rig.world()) {
        return Ok(rig);
    }
    let mut plan = plan.clone();
    for _ in 0..MOST_TRIALS {
        let mut run = rig.start();
        run.advance(plan.trial_ticks, budget)?;
        let world = run.world();
        let mut known: BTreeSet<_> = plan.programmed.iter().copied().collect();
        let before = known.len();
        let found = world.processors().flat_map(|it| seen(it).into_iter().chain(written(it)));
        known.extend(found.filter_map(|found| rerouting(rig.world(), found)));
        if known.len() == before {
            break;
        }
        plan.programmed = known.into_iter().collect();
        let again = connect(&plan, budget)?;
        let is_the_same = again.world() == rig.world();
        rig = again;
        if is_the_same {
            break;
        }
    }
    Ok(rig)
}

/// Every unloader that a program could set, as if it took any item. A program that waits for its
/// inputs sets nothing in a trial that does not bring them.
pub(super) fn open_unloaders(world: &World) -> impl Iterator<Item = (Tile, Programmed)> {
    let configures = |processor: &Processor<'_>| {
        let mut instructions = processor.program().instructions().iter();
        instructions.any(|it| matches!(it, Instruction::Control { property: Property::Config, .. }))
    };
    let links = world.processors().filter(configures).flat_map(Processor::links);
    let linked = links.filter_map(|link| world.building(link.tile));
    linked
        .filter(|it| matches!(it.kind(), Kind::Unloader | Kind::DuctUnloader))
        .map(|it| (it.at(), Programmed::SetTo(None)))
}

fn may_reroute(world: &World) -> bool {
    let mut instructions = world.processors().flat_map(|it| it.program().instructions());
    instructions.any(|instruction| matches!(instruction, Instruction::Control { .. }))
        && world.buildings().any(|it| is_set_to_items(it.kind()))
}

/// The finding under its building's origin, if it opens a way that the stored setting does not.
fn rerouting(world: &World, (tile, what): (Tile, Programmed)) -> Option<(Tile, Programmed)> {
    let building = world.building(tile)?;
    let is_new = match (building.kind(), what) {
        (Kind::Sorter, Programmed::Disabled) => true,
        (kind, Programmed::SetTo(item)) if is_set_to_items(kind) => {
            building.config() != item.map_or(Config::None, Config::Item)
        }
        _ => false,
    };
    is_new.then_some((building.at(), what))
}

/// What it did in the trial.
fn seen(processor: Processor<'_>) -> Vec<(Tile, Programmed)> {
    let mut found = Vec::new();
    for switching in processor.switching() {
        let items = switching.configs.iter().map(|config| config.and_then(Content::item));
        found.extend(items.map(|item| (switching.at, Programmed::SetTo(item))));
        found.extend((switching.toggles > 0).then_some((switching.at, Programmed::Disabled)));
    }
    found
}

/// What its text spells out, even in a branch that the trial did not take.
fn written(processor: Processor<'_>) -> impl Iterator<Item = (Tile, Programmed)> {
    let program = processor.program();
    program.instructions().iter().filter_map(move |instruction| {
        let &Instruction::Control { property: Property::Config, of, value } = instruction else {
            return None;
        };
        let Operand::Constant(Value::Content(content)) = program[value] else { return None };
        let (item, name) = (content.item()?, program[of].name()?);
        let link = processor.links().find(|link| link.live && link.name == name)?;
        Some((link.tile, Programmed::SetTo(Some(item))))
    })
}

/// Whether it sorts or unloads by an item that a program may set.
fn is_set_to_items(kind: Kind) -> bool {
    use Kind::{DuctRouter, DuctUnloader, Sorter, StackRouter, Unloader};
    matches!(kind, Sorter | Unloader | DuctRouter | StackRouter | DuctUnloader)
}
