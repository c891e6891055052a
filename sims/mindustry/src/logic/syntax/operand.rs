//! What an argument that is no keyword stands for (spec sections 3 and 4).

use super::{WarningKind, literal};
use crate::logic::catalogue::CATALOGUE;
use crate::logic::{Content, Property, Value};

/// A longer string refuses the program.
const MOST_STRING_BYTES: usize = 65_535;

/// Picks one of a [`Program`](super::Program)'s operands, by indexing the program. Every mention
/// of a variable has the same id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OperandId(pub(in crate::logic) u16);

impl OperandId {
    /// Every program's first operand is `@counter`.
    pub(in crate::logic) const COUNTER: Self = Self(0);

    #[inline(always)]
    pub(in crate::logic) fn index(self) -> usize {
        self.0.into()
    }
}

/// The meaning of an argument.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Operand {
    /// A literal, or a built-in name whose value never changes.
    Constant(Value),
    /// A name whose value the world or the processor supplies.
    Reserved(Reserved),
    /// A variable, unless the processor has a link of this name.
    Variable(String),
}

/// A name whose value the world or the processor supplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reserved {
    /// `@counter`: the number of the next instruction, and the only one that can be set.
    Counter,
    /// `@this`
    This,
    /// `@thisx`
    ThisX,
    /// `@thisy`
    ThisY,
    /// `@ipt`
    InstructionsPerTick,
    /// `@links`
    Links,
    /// `@unit`, which is always null.
    Unit,
    /// `@tick`
    Tick,
    /// `@second`
    Second,
    /// `@minute`
    Minute,
    /// `@time`, in milliseconds.
    Time,
    /// `@mapw`
    MapWidth,
    /// `@maph`
    MapHeight,
}

/// The names that all processors share.
const OF_THE_WORLD: [(&str, Reserved); 6] = [
    ("@tick", Reserved::Tick),
    ("@second", Reserved::Second),
    ("@minute", Reserved::Minute),
    ("@time", Reserved::Time),
    ("@mapw", Reserved::MapWidth),
    ("@maph", Reserved::MapHeight),
];

/// The names of which each processor has its own.
const OF_THE_PROCESSOR: [(&str, Reserved); 7] = [
    ("@counter", Reserved::Counter),
    ("@this", Reserved::This),
    ("@thisx", Reserved::ThisX),
    ("@thisy", Reserved::ThisY),
    ("@ipt", Reserved::InstructionsPerTick),
    ("@links", Reserved::Links),
    ("@unit", Reserved::Unit),
];

fn reserved(names: &[(&str, Reserved)], word: &str) -> Option<Operand> {
    names.iter().find(|(name, _)| *name == word).map(|&(_, name)| Operand::Reserved(name))
}

/// Every name that a misspelt `@name` might be meant for, without its `@`.
pub(super) fn built_in_names() -> impl Iterator<Item = &'static str> {
    let reserved = OF_THE_WORLD.iter().chain(&OF_THE_PROCESSOR).map(|(name, _)| *name);
    let constants = CATALOGUE.constants.keys().map(String::as_str);
    let marked = reserved.chain(constants).filter_map(|name| name.strip_prefix('@'));
    let content = CATALOGUE.content.keys().map(String::as_str);
    marked.chain(Property::WORDS.iter().copied()).chain(content)
}

impl Operand {
    /// The meaning of a word, and what its author would want to be told about it.
    pub(super) fn read(word: &str) -> (Self, Option<WarningKind>) {
        if let Some(built_in) = Self::built_in(word) {
            return (built_in, None);
        }
        // QUIRK: section 3, `logic-syntax`. Trimming comes too late for a built-in name.
        let word = word.trim_matches(|c| c <= ' ');
        if let Some(text) = word.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            let fault = (text.len() > MOST_STRING_BYTES).then_some(WarningKind::StringTooLong);
            return (Self::Constant(Value::Text(text.replace("\\n", "\n"))), fault);
        }
        if literal::is_not_established(word) {
            return (Self::Variable(word.to_owned()), Some(WarningKind::NotEstablished));
        }
        if let Some(number) = literal::number(word) {
            let value = if number.is_finite() { number } else { 0.0 };
            let expected = literal::usual_reading(word).unwrap_or(value);
            let misread = !number.is_finite() || (value - expected).abs() > expected.abs() * 1e-9;
            let doubt = misread.then_some(WarningKind::MisreadNumber(value));
            return (Self::Constant(Value::Number(value)), doubt);
        }
        if let Some(own) = reserved(&OF_THE_PROCESSOR, word) {
            return (own, None);
        }
        let doubt = if word.starts_with('@') {
            Some(WarningKind::UnknownBuiltIn)
        } else if literal::usual_reading(word).is_some() || word.starts_with('%') {
            Some(WarningKind::NotANumber)
        } else {
            None
        };
        (Self::Variable(word.to_owned()), doubt)
    }

    fn built_in(word: &str) -> Option<Self> {
        if let Some(constant) = CATALOGUE.constants.get(word) {
            return Some(Self::Constant(constant.map_or(Value::Null, Value::Number)));
        }
        let name = word.strip_prefix('@')?;
        let content = Content::from_name(name).map(Value::Content);
        let constant = content.or_else(|| Property::from_word(name).map(Value::Property));
        constant.map(Self::Constant).or_else(|| reserved(&OF_THE_WORLD, word))
    }

    /// Its name, if storing into it can have an effect: that of a variable, or `@counter`.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Variable(name) => Some(name),
            Self::Reserved(Reserved::Counter) => Some("@counter"),
            _ => None,
        }
    }
}
