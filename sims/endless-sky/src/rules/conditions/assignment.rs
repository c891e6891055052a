//! Assignments (spec 5.2).

use super::{Condition, Expression, Operator};

/// Lines such as `set x` and `x += 2`. [`files::assignments`](crate::files::assignments) reads
/// them, and [`Game::assign`](crate::Game::assign) runs them.
#[derive(Clone, Debug, Default)]
pub struct Assignments {
    pub(crate) lines: Vec<Assignment>,
}

#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub(crate) target: Condition,
    pub(crate) update: Update,
    pub(crate) expression: Expression,
    /// Its tokens, which measure the work of running it.
    pub(crate) size: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Update {
    Replace,
    /// The target's value is the left operand.
    Combine(Operator),
}

impl Assignment {
    pub(crate) fn constant(target: Condition, update: Update, value: i64) -> Self {
        Self { target, update, expression: Expression::Number(value), size: 2 }
    }
}
