//! One instruction, with its keywords resolved (spec sections 3 and 7).

use super::OperandId;
use crate::logic::{ContentKind, Operator, Property, Test};

/// One instruction of a [`Program`](super::Program).
///
/// Its fields are the arguments that matter without units or pictures, in the order in which they
/// are written; `to` is where a result is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the spec's arguments, under its names")]
pub enum Instruction {
    /// `set`
    Set { to: OperandId, from: OperandId },
    /// `op`
    Op { operator: Operator, to: OperandId, a: OperandId, b: OperandId },
    /// `select`
    Select {
        to: OperandId,
        test: Test,
        a: OperandId,
        b: OperandId,
        then: OperandId,
        otherwise: OperandId,
    },
    /// `jump`, to the instruction with this number, or nowhere for −1.
    Jump { target: i32, test: Test, a: OperandId, b: OperandId },
    /// `wait`
    Wait { seconds: OperandId },
    /// `end`
    End,
    /// `stop`
    Stop,
    /// `noop`, and every statement that the game does not understand.
    Noop,
    /// `read`
    Read { to: OperandId, from: OperandId, index: OperandId },
    /// `write`
    Write { value: OperandId, into: OperandId, index: OperandId },
    /// `getlink`
    GetLink { to: OperandId, index: OperandId },
    /// `lookup`. It has no `kind` if it names a list that is empty.
    Lookup { kind: Option<ContentKind>, to: OperandId, index: OperandId },
    /// `sensor`
    Sensor { to: OperandId, of: OperandId, what: OperandId },
    /// `control`
    Control { property: Property, of: OperandId, value: OperandId },
    /// `print`
    Print { value: OperandId },
    /// `printchar`
    PrintChar { value: OperandId },
    /// `format`
    Format { value: OperandId },
    /// `printflush`
    PrintFlush { message: OperandId },
    /// `draw`
    Draw { shape: &'static str },
    /// `drawflush`
    DrawFlush { display: OperandId },
    /// `packcolor`
    PackColor { to: OperandId, rgba: [OperandId; 4] },
    /// `unpackcolor`
    UnpackColor { rgba: [OperandId; 4], from: OperandId },
    /// `radar` or `uradar`
    Radar { to: OperandId },
    /// `ubind`
    UnitBind { unit: OperandId },
    /// `ucontrol`
    UnitControl { order: &'static str },
    /// `ulocate`
    UnitLocate { found: OperandId },
}

impl Instruction {
    /// The operand that it senses, controls, reads or writes.
    pub(in crate::logic) fn building(&self) -> Option<OperandId> {
        match *self {
            Self::Sensor { of, .. } | Self::Control { of, .. } => Some(of),
            Self::Read { from, .. } => Some(from),
            Self::Write { into, .. } => Some(into),
            _ => None,
        }
    }

    /// The operands into which it stores.
    pub fn results(&self) -> &[OperandId] {
        match self {
            Self::Set { to, .. }
            | Self::Op { to, .. }
            | Self::Select { to, .. }
            | Self::Read { to, .. }
            | Self::GetLink { to, .. }
            | Self::Lookup { to, .. }
            | Self::Sensor { to, .. }
            | Self::PackColor { to, .. }
            | Self::Radar { to }
            | Self::UnitLocate { found: to } => std::slice::from_ref(to),
            Self::UnpackColor { rgba, .. } => rgba,
            _ => &[],
        }
    }
}
