//! What a schematic's processors do, and what they lack here.

use schemars::JsonSchema;
use serde::Serialize;

use super::Warning;
use super::warning::if_any;
use crate::logic::{Content, Instruction, Processor, Program, Switching};
use crate::{Tile, World};

/// The orders by which a unit changes what a factory holds, or what it is made of.
const HANDLING: [&str; 8] =
    ["itemDrop", "itemTake", "payDrop", "payTake", "payEnter", "mine", "build", "deconstruct"];
/// More warnings of one sort would bury the others.
const MOST_WARNINGS: usize = 5;

/// What one processor did in the whole run.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Controller {
    /// Its origin.
    pub at: Tile,
    /// Its block.
    pub block: Content,
    /// The length of its program.
    pub instructions: usize,
    /// Whether its program has a `ubind`.
    pub commands_units: bool,
    /// The buildings that it changed.
    pub switching: Vec<Switching>,
}

/// The processors of a world that has run.
pub(super) fn controllers(world: &World) -> Vec<Controller> {
    let controller = |processor: Processor<'_>| Controller {
        at: processor.origin(),
        block: processor.block(),
        instructions: processor.program().instructions().len(),
        commands_units: processor.program().binds_units(),
        switching: processor.switching().cloned().collect(),
    };
    world.processors().map(controller).collect()
}

/// Whether it can change the factory: itself, or through another processor that reads it.
fn has_a_say(program: &Program) -> bool {
    let acts =
        |it: &Instruction| matches!(it, Instruction::Control { .. } | Instruction::Write { .. });
    program.instructions().iter().any(acts)
}

/// Whether its units would carry things, or what it learns from them could decide a `control`.
fn units_matter(program: &Program) -> bool {
    let handles = |it: &Instruction| matches!(it, Instruction::UnitControl { order } if HANDLING.contains(order));
    program.binds_units() && (has_a_say(program) || program.instructions().iter().any(handles))
}

/// What may make the programs of a world that has run act otherwise than in a player's game.
pub(super) fn warnings(world: &World, is_supplied: bool) -> Vec<Warning> {
    let those = |test: fn(&Program) -> bool| {
        world.processors().filter(move |it| test(it.program())).map(Processor::origin)
    };
    let mut warnings = Vec::from_iter(if_any(those(units_matter), Warning::CommandsUnits));
    if is_supplied {
        let sensing = those(|program| program.senses_power() && has_a_say(program));
        warnings.extend(if_any(sensing, Warning::SensesPower));
    }
    let refused = world.processors().filter_map(|processor| {
        Some(Warning::Refused(processor.origin(), processor.program().refusal()?.clone()))
    });
    warnings.extend(refused.take(MOST_WARNINGS));
    let deciding = world.processors().filter(|processor| has_a_say(processor.program()));
    let unlinked = deciding.filter_map(|processor| {
        let names: Vec<String> =
            processor.missing_links().map(|name| format!("{name:.40}")).collect();
        (!names.is_empty()).then(|| Warning::MissingLinks(processor.origin(), names))
    });
    warnings.extend(unlinked.take(MOST_WARNINGS));
    let gaps = world.gaps().filter(|gap| !gap.kind.is_cosmetic());
    warnings.extend(gaps.take(MOST_WARNINGS).map(Warning::NotEstablished));
    warnings
}
