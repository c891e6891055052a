//! A step's `out.logic` (logic spec, section 10).

use sametick_core::{Context, OverBudget};
use schemars::JsonSchema;
use serde::Serialize;

use super::FactoryOp;
use crate::blocks::ConfigForm;
use crate::logic::{Content, Processor, Value};
use crate::{Config, Tile, World};

/// The work of looking at a building, and of reporting a variable, link or number.
const ENTRY_WORK: u64 = 20;

/// The logic blocks. Each list is by rising origin y and then x.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub(crate) struct LogicState {
    processors: Vec<ProcessorState>,
    memory: Vec<MemoryState>,
    messages: Vec<MessageState>,
    /// The origins of the buildings that are disabled.
    disabled: Vec<Tile>,
    /// `[x, y, name]` for each sorter, unloader and source that is set to something.
    configs: Vec<(i32, i32, Content)>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct MemoryState {
    at: Tile,
    /// `[index, number]`, without +0.
    slots: Vec<(usize, Number)>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct MessageState {
    at: Tile,
    text: String,
}

impl LogicState {
    /// Nothing for a world without logic.
    pub(super) fn of(world: &World, context: &mut Context<'_>) -> Result<Option<Self>, OverBudget> {
        if world.circuits().is_none() {
            return Ok(None);
        }
        context.spend(ENTRY_WORK * world.building_count() as u64)?;
        let mut state = Self::default();
        for building in world.buildings() {
            let at = building.at();
            if let Some(processor) = world.processor(at) {
                state.processors.push(ProcessorState::of(processor, context)?);
            } else if let Some(numbers) = world.memory(at) {
                let used = numbers.iter().enumerate().filter(|(_, number)| number.to_bits() != 0);
                let slots: Vec<_> = used.map(|(index, &number)| (index, number.into())).collect();
                context.spend(ENTRY_WORK * slots.len() as u64)?;
                state.memory.push(MemoryState { at, slots });
            } else if let Some(text) = world.message(at) {
                state.messages.push(MessageState { at, text });
            }
            if !building.is_enabled() {
                state.disabled.push(at);
            }
            match (building.stats().config_form(), building.config()) {
                (ConfigForm::Item, Config::Item(it)) => state.configs.push((at.x, at.y, it.into())),
                (_, Config::Liquid(it)) => state.configs.push((at.x, at.y, it.into())),
                _ => {}
            }
        }
        Ok(Some(state))
    }
}

/// Says what an operation will do that its author cannot expect.
pub(super) fn warn_of_operation(op: &FactoryOp, world: &World, context: &mut Context<'_>) {
    if matches!(op, FactoryOp::LoadBelt { .. } | FactoryOp::ReloadBelt { .. })
        && world.circuits().is_some()
    {
        context.warn("loading a belt in a world with logic is not established");
    }
}

/// Says, once each, what is not established about the programs or missing for them.
pub(super) fn warn_of_news(world: &mut World, context: &mut Context<'_>) {
    for news in world.take_logic_news() {
        context.warn(news);
    }
}

/// A number of a program: an integer if that is exact, and otherwise its bits in hexadecimal.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum Number {
    Whole(i64),
    Bits(String),
}

impl From<f64> for Number {
    fn from(number: f64) -> Self {
        let whole = number as i64;
        let is_exact =
            (whole as f64).to_bits() == number.to_bits() && whole.unsigned_abs() <= 1 << 53;
        if is_exact {
            Self::Whole(whole)
        } else {
            Self::Bits(format!("{:#018x}", number.to_bits()))
        }
    }
}

/// A value that is not null.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum Held {
    Number(Number),
    /// `string`, `item`, `liquid`, `block`, `unit`, `weather`, `team` or `property`, and its text.
    Named(&'static str, String),
    /// `building`, and its origin.
    Building(&'static str, i32, i32),
}

impl Held {
    fn of(value: Value) -> Option<Self> {
        Some(match value {
            Value::Null => return None,
            Value::Number(number) => Self::Number(number.into()),
            Value::Text(text) => Self::Named("string", text),
            Value::Building { at, .. } => Self::Building("building", at.x, at.y),
            Value::Content(content) => Self::Named(content.kind().word(), content.name().into()),
            Value::Property(property) => Self::Named("property", property.word().into()),
        })
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct ProcessorState {
    at: Tile,
    /// The number of its instructions.
    length: usize,
    counter: Number,
    /// The instructions that it has saved up.
    budget: f32,
    /// What it has printed and not flushed.
    text: String,
    /// `[instruction, seconds]` for each `wait` that is under way.
    waits: Vec<(usize, f32)>,
    /// `[name, x, y, live]`, in order.
    links: Vec<(String, i32, i32, bool)>,
    /// By name, without nulls.
    variables: Vec<(String, Held)>,
}

impl ProcessorState {
    fn of(processor: Processor<'_>, context: &mut Context<'_>) -> Result<Self, OverBudget> {
        let (mut variables, mut links) = (Vec::new(), Vec::new());
        for (name, value) in processor.variables() {
            // Every variable may hold the same long string.
            let length = if let Value::Text(text) = &value { text.len() } else { 0 };
            context.spend(ENTRY_WORK + 4 * (name.len() + length) as u64)?;
            variables.extend(Held::of(value).map(|held| (name.to_owned(), held)));
        }
        for link in processor.links() {
            context.spend(ENTRY_WORK + link.name.len() as u64)?;
            links.push((link.name.to_owned(), link.tile.x, link.tile.y, link.live));
        }
        Ok(Self {
            at: processor.origin(),
            length: processor.program().instructions().len(),
            counter: processor.counter().into(),
            budget: processor.budget(),
            text: processor.text(),
            waits: processor.waits().collect(),
            links,
            variables,
        })
    }
}
