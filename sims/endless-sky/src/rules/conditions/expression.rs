//! Expressions and their arithmetic (spec 5.1).

use super::Condition;
use crate::RuleError;

/// Gives conditions their values.
pub(crate) trait Reader {
    fn read(&mut self, condition: &Condition) -> Result<i64, RuleError>;
}

impl<F: FnMut(&Condition) -> Result<i64, RuleError>> Reader for F {
    fn read(&mut self, condition: &Condition) -> Result<i64, RuleError> {
        self(condition)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Times,
    Over,
    Remainder,
    Plus,
    Minus,
    Equal,
    Unequal,
    Less,
    Greater,
    AtMost,
    AtLeast,
    Join(Joiner),
}

/// The operators that can also stand alone over lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joiner {
    And,
    Or,
    Min,
    Max,
}

impl Operator {
    pub(crate) fn compares(self) -> bool {
        use Operator::*;
        matches!(self, Equal | Unequal | Less | Greater | AtMost | AtLeast)
    }

    /// Whether the left operand is the result already, so that the right one is not evaluated.
    pub(crate) fn stops_at(self, left: i64) -> bool {
        match self {
            Self::Join(Joiner::And) => left == 0,
            Self::Join(Joiner::Or) => left != 0,
            _ => false,
        }
    }

    pub(crate) fn apply(self, left: i64, right: i64) -> Result<i64, RuleError> {
        let overflow = || RuleError::arithmetic("-2^63 divided by -1");
        Ok(match self {
            Self::Times => left.wrapping_mul(right),
            // QUIRK: dividing by 0 gives the largest integer, and leaves all as remainder (5.1).
            Self::Over if right == 0 => i64::MAX,
            Self::Remainder if right == 0 => left,
            Self::Over => left.checked_div(right).ok_or_else(overflow)?,
            Self::Remainder => left.checked_rem(right).ok_or_else(overflow)?,
            Self::Plus => left.wrapping_add(right),
            Self::Minus => left.wrapping_sub(right),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::Greater => (left > right).into(),
            Self::AtMost => (left <= right).into(),
            Self::AtLeast => (left >= right).into(),
            // QUIRK: `and` gives its first operand, not 1 or the last (5.1).
            Self::Join(Joiner::And) if right == 0 => 0,
            Self::Join(Joiner::And) => left,
            Self::Join(Joiner::Or) if left == 0 => right,
            Self::Join(Joiner::Or) => left,
            Self::Join(Joiner::Min) => left.min(right),
            Self::Join(Joiner::Max) => left.max(right),
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Number(i64),
    Read(Condition),
    /// Operators applied from the left. It is flat, so only brackets add depth.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
}

impl Expression {
    pub(crate) fn chain(first: Self, rest: Vec<(Operator, Self)>) -> Self {
        if rest.is_empty() { first } else { Self::Chain(Box::new(first), rest) }
    }

    pub(crate) fn value(&self, reader: &mut impl Reader) -> Result<i64, RuleError> {
        Ok(self.value_and_sides(reader)?.0)
    }

    /// The value and, if a comparison gave it, what was compared.
    pub(crate) fn value_and_sides(
        &self,
        reader: &mut impl Reader,
    ) -> Result<(i64, Option<[i64; 2]>), RuleError> {
        let (first, rest) = match self {
            Self::Number(number) => return Ok((*number, None)),
            Self::Read(condition) => return Ok((reader.read(condition)?, None)),
            Self::Chain(first, rest) => (first, rest),
        };
        let mut value = first.value(reader)?;
        let mut sides = None;
        for (operator, operand) in rest {
            if !operator.stops_at(value) {
                let right = operand.value(reader)?;
                sides = operator.compares().then_some([value, right]);
                value = operator.apply(value, right)?;
            }
        }
        Ok((value, sides))
    }

    /// Adds every condition that it could read.
    pub(crate) fn gather<'a>(&'a self, found: &mut Vec<&'a Condition>) {
        match self {
            Self::Number(_) => {}
            Self::Read(condition) => found.push(condition),
            Self::Chain(first, rest) => {
                first.gather(found);
                rest.iter().for_each(|(_, operand)| operand.gather(found));
            }
        }
    }
}
