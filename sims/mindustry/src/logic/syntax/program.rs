//! A text as a processor reads it.

use std::collections::BTreeMap;
use std::ops::Index;

use super::parser::Parser;
use super::{Instruction, Operand, OperandId, Reserved, Span, Warning};
use crate::logic::Value;

/// An mlog text, read exactly as the game reads it.
///
/// Every text is a program. The game turns what it does not understand into nothing, without a
/// word; here that gives [`warnings`](Self::warnings).
///
/// ```
/// use sametick_mindustry::logic::{Instruction, Program};
///
/// let program = Program::parse("set a 1\nop mull a a 2");
/// assert_eq!(program.instructions()[1], Instruction::Noop);
/// let warning = &program.warnings()[0];
/// assert_eq!((warning.span.line, warning.span.column), (2, 4));
/// assert_eq!(warning.suggestion().as_deref(), Some("mul"));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Program {
    pub(super) text: String,
    pub(super) instructions: Vec<Instruction>,
    pub(super) spans: Vec<Span>,
    pub(super) operands: Vec<Operand>,
    pub(super) variables: BTreeMap<String, OperandId>,
    pub(super) warnings: Vec<Warning>,
    pub(super) refusal: Option<Warning>,
}

impl Program {
    /// The most instructions that the game reads.
    pub const MOST_INSTRUCTIONS: usize = 1_000;

    /// Reads a text.
    pub fn parse(text: &str) -> Self {
        Parser::new(Self::without_instructions(text)).read(text).unwrap_or_else(|fault| Self {
            refusal: Some(fault),
            ..Self::without_instructions(text)
        })
    }

    fn without_instructions(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            instructions: Vec::new(),
            spans: Vec::new(),
            operands: vec![Operand::Reserved(Reserved::Counter)],
            variables: BTreeMap::new(),
            warnings: Vec::new(),
            refusal: None,
        }
    }

    /// The text that it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its instructions, in order. There are none if it is [refused](Self::refusal).
    pub fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }

    /// Where each instruction stands in the text.
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// Its operands, each once.
    pub fn operands(&self) -> &[Operand] {
        &self.operands
    }

    /// The names of its variables and links, in order of their code points.
    pub fn variables(&self) -> impl Iterator<Item = (&str, OperandId)> {
        self.variables.iter().map(|(name, &id)| (name.as_str(), id))
    }

    /// The operand that is the variable or link with this name.
    pub fn variable(&self, name: &str) -> Option<OperandId> {
        self.variables.get(name).copied()
    }

    /// Whether it has a `ubind`. There are no units here, so its orders come to nothing.
    pub fn binds_units(&self) -> bool {
        self.instructions.iter().any(|it| matches!(it, Instruction::UnitBind { .. }))
    }

    /// Whether it names a reading of a power network, or `@totalPower`.
    pub fn senses_power(&self) -> bool {
        self.operands.iter().any(
            |operand| matches!(operand, Operand::Constant(Value::Property(it)) if it.is_of_power()),
        )
    }

    /// The words that are probably not what their author meant, in the order of the text.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The fault for which the game refuses the whole program.
    pub fn refusal(&self) -> Option<&Warning> {
        self.refusal.as_ref()
    }
}

impl Index<OperandId> for Program {
    type Output = Operand;

    fn index(&self, id: OperandId) -> &Operand {
        &self.operands[id.index()]
    }
}
