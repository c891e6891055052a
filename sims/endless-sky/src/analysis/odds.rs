//! The exact chance that a set holds.
//!
//! Each reading of `random` or `roll: ` is a draw of its own, so the parts of a set are independent
//! and their distributions can simply be combined.

use crate::rules::conditions::{
    Condition, Expression, Joiner, Line, LineBody, Meaning, Operator, Reader,
};
use crate::{ConditionSet, Game, RuleError};

/// The most pairs of values that one operator is worked out for.
const MOST_PAIRS: usize = 1_000_000;

/// A chance, or the range that it lies in where something is not known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Chance {
    pub(super) least: f64,
    pub(super) most: f64,
}

impl Chance {
    const UNKNOWN: Self = Self { least: 0.0, most: 1.0 };

    pub(super) const fn exactly(chance: f64) -> Self {
        Self { least: chance, most: chance }
    }

    pub(super) fn not(self) -> Self {
        Self { least: 1.0 - self.most, most: 1.0 - self.least }
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self { least: self.least * other.least, most: self.most * other.most }
    }

    fn joined(self, joiner: Joiner, other: Self) -> Self {
        if joiner == Joiner::And { self.and(other) } else { self.not().and(other.not()).not() }
    }
}

/// Drops the noise that sums of fractions leave in the last digits.
pub(super) fn tidy(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value)
}

/// Values with their chances, or `None` if they are not known.
type Distribution = Option<Vec<(i64, f64)>>;

pub(super) struct Odds<'a> {
    game: &'a mut Game,
    /// Whether a condition has the pilot's value. Any other could have any value.
    is_fixed: &'a dyn Fn(&Condition) -> bool,
}

impl<'a> Odds<'a> {
    pub(super) fn for_pilot(game: &'a mut Game) -> Self {
        Self { game, is_fixed: &|_| true }
    }

    pub(super) fn fixing(game: &'a mut Game, is_fixed: &'a dyn Fn(&Condition) -> bool) -> Self {
        Self { game, is_fixed }
    }

    pub(super) fn holds(&mut self, set: &ConditionSet) -> Result<Chance, RuleError> {
        if set.is_valid() { self.group(Joiner::And, &set.lines) } else { Ok(Chance::exactly(0.0)) }
    }

    /// The chance that a `to fail` does not hold.
    pub(super) fn spares(&mut self, to_fail: &ConditionSet) -> Result<Chance, RuleError> {
        if to_fail.is_absent() { Ok(Chance::exactly(1.0)) } else { Ok(self.holds(to_fail)?.not()) }
    }

    pub(super) fn line(&mut self, line: &Line) -> Result<Chance, RuleError> {
        let chance = match &line.body {
            LineBody::Group(joiner @ (Joiner::And | Joiner::Or), lines) => {
                self.group(*joiner, lines)
            }
            LineBody::Group(..) => self.line_values(line).map(truth),
            LineBody::Expression(expression) => self.expression(expression),
        };
        chance.map_err(|error| error.at(&line.quote.origin))
    }

    fn group(&mut self, joiner: Joiner, lines: &[Line]) -> Result<Chance, RuleError> {
        let neutral = Chance::exactly(if joiner == Joiner::And { 1.0 } else { 0.0 });
        let mut chance = neutral;
        for line in lines {
            // The game would not read further either.
            if chance == neutral.not() {
                break;
            }
            chance = chance.joined(joiner, self.line(line)?);
        }
        Ok(chance)
    }

    fn expression(&mut self, expression: &Expression) -> Result<Chance, RuleError> {
        let Expression::Chain(first, rest) = expression else {
            return Ok(truth(self.values(expression)?));
        };
        // `and` and `or` bind loosest, so they end a chain. Only truth matters from there on.
        let is_logical = |operator| matches!(operator, Operator::Join(Joiner::And | Joiner::Or));
        let arithmetic = rest.iter().take_while(|(operator, _)| !is_logical(*operator)).count();
        let mut chance = match arithmetic {
            0 => self.expression(first)?,
            _ => truth(self.chain_values(first, &rest[..arithmetic])?),
        };
        for (operator, operand) in &rest[arithmetic..] {
            let joiner =
                if *operator == Operator::Join(Joiner::And) { Joiner::And } else { Joiner::Or };
            chance = chance.joined(joiner, self.expression(operand)?);
        }
        Ok(chance)
    }

    fn line_values(&mut self, line: &Line) -> Result<Distribution, RuleError> {
        let (joiner, lines) = match &line.body {
            LineBody::Expression(expression) => return self.values(expression),
            LineBody::Group(joiner, lines) => (*joiner, lines),
        };
        let mut values = None;
        for (index, line) in lines.iter().enumerate() {
            let next = self.line_values(line)?;
            values = if index == 0 {
                next
            } else {
                self.combined(values, Operator::Join(joiner), next)?
            };
        }
        Ok(values)
    }

    fn values(&mut self, expression: &Expression) -> Result<Distribution, RuleError> {
        self.game.budget.spend(5)?;
        match expression {
            Expression::Number(number) => Ok(Some(vec![(*number, 1.0)])),
            Expression::Read(condition) => self.reading(condition),
            Expression::Chain(first, rest) => self.chain_values(first, rest),
        }
    }

    fn chain_values(
        &mut self,
        first: &Expression,
        rest: &[(Operator, Expression)],
    ) -> Result<Distribution, RuleError> {
        let mut values = self.values(first)?;
        for (operator, operand) in rest {
            let next = self.values(operand)?;
            values = self.combined(values, *operator, next)?;
        }
        Ok(values)
    }

    fn reading(&mut self, condition: &Condition) -> Result<Distribution, RuleError> {
        let bound = match &condition.meaning {
            Meaning::Random => 100,
            Meaning::Roll(bound) => *bound,
            Meaning::RollOf(inner) => match self.reading(inner)?.as_deref() {
                Some(&[(bound, _)]) => bound,
                _ => return Ok(None),
            },
            _ if (self.is_fixed)(condition) => {
                return Ok(Some(vec![(self.game.read(condition)?, 1.0)]));
            }
            _ => return Ok(None),
        };
        let bound = bound.max(1);
        if bound > MOST_PAIRS as i64 {
            return Ok(None);
        }
        self.game.budget.spend(bound as u64)?;
        Ok(Some((0..bound).map(|value| (value, 1.0 / bound as f64)).collect()))
    }

    fn combined(
        &mut self,
        left: Distribution,
        operator: Operator,
        right: Distribution,
    ) -> Result<Distribution, RuleError> {
        let Some((left, right)) = left.zip(right) else { return Ok(None) };
        let pairs = left.len().saturating_mul(right.len());
        if pairs > MOST_PAIRS {
            return Ok(None);
        }
        self.game.budget.spend(3 * pairs as u64)?;
        let mut values = Vec::with_capacity(pairs);
        for &(one, first_chance) in &left {
            for &(other, second_chance) in &right {
                values.push((operator.apply(one, other)?, first_chance * second_chance));
            }
        }
        values.sort_by_key(|&(value, _)| value);
        let same = values.chunk_by(|one, other| one.0 == other.0);
        Ok(Some(same.map(|run| (run[0].0, run.iter().map(|&(_, chance)| chance).sum())).collect()))
    }
}

/// The chance of a value other than 0. It is exactly 0 or 1 where that is the truth.
fn truth(values: Distribution) -> Chance {
    let Some(values) = values else { return Chance::UNKNOWN };
    let (mut holds, mut fails) = (0.0, 0.0);
    for (value, chance) in values {
        if value == 0 { fails += chance } else { holds += chance }
    }
    Chance::exactly(holds / (holds + fails))
}
