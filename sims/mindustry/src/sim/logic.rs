//! A step's `out.logic` (logic spec, section 10).

use schemars::JsonSchema;
use serde::Serialize;

use crate::Tile;
use crate::logic::{Processor, Value};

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
        let is_exact = (whole as f64).to_bits() == number.to_bits() && whole.unsigned_abs() <= 1 << 53;
        if is_exact { Self::Whole(whole) } else { Self::Bits(format!("{:#018x}", number.to_bits())) }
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
pub(crate) struct ProcessorState {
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
    pub(crate) fn of(processor: Processor<'_>) -> Self {
        let links = processor.links();
        let variables = processor.variables();
        Self {
            at: processor.origin(),
            length: processor.program().instructions().len(),
            counter: processor.counter().into(),
            budget: processor.budget(),
            text: processor.text(),
            waits: processor.waits().collect(),
            links: links.map(|it| (it.name.into(), it.tile.x, it.tile.y, it.live)).collect(),
            variables: variables.filter_map(|(name, it)| Some((name.into(), Held::of(it)?))).collect(),
        }
    }
}
