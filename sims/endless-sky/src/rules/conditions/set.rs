//! Sets of conditions, such as `to offer` (spec 5.1).

use super::{Condition, Expression, Joiner, Operator, Reader};
use crate::rules::origin::Quote;
use crate::{Reason, RuleError, Test, Values};

/// The lines of a `to offer` or the like. [`files::conditions`](crate::files::conditions) reads
/// one, and [`Game::evaluate`](crate::Game::evaluate) gives its value.
#[derive(Clone, Debug, Default)]
pub struct ConditionSet {
    pub(crate) lines: Vec<Line>,
    /// The line that makes the whole set invalid.
    pub(crate) malformed: Option<Quote>,
    /// Its tokens, which measure the work of evaluating it.
    pub(crate) size: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) quote: Quote,
    pub(crate) body: LineBody,
}

#[derive(Clone, Debug)]
pub(crate) enum LineBody {
    Expression(Expression),
    Group(Joiner, Vec<Line>),
}

impl ConditionSet {
    /// Whether every line parses. An invalid set has the value 0.
    pub fn is_valid(&self) -> bool {
        self.malformed.is_none()
    }

    /// Takes in a second block of the same name.
    pub(crate) fn append(&mut self, more: Self) {
        if self.is_valid() && more.is_valid() {
            self.lines.extend(more.lines);
            self.size += more.size;
        } else {
            *self = more;
        }
    }

    /// An absent set has no lines, and holds.
    pub(crate) fn is_absent(&self) -> bool {
        self.lines.is_empty() && self.is_valid()
    }

    pub(crate) fn value(&self, reader: &mut impl Reader) -> Result<i64, RuleError> {
        // QUIRK: one malformed line, at any depth, makes the whole set false (5.1).
        if self.is_valid() { joined(Joiner::And, &self.lines, reader) } else { Ok(0) }
    }

    /// The lines that decide its value. It reads exactly as [`value`](Self::value) does.
    pub(crate) fn explain(
        &self,
        test: Test,
        reader: &mut impl Reader,
    ) -> Result<Reason, RuleError> {
        if let Some(quote) = &self.malformed {
            return Ok(Reason::new(test, quote, Values::Malformed));
        }
        let whole = self.lines.first().map(|line| line.quote.clone()).unwrap_or_default();
        Ok(explain_group(test, &whole, Joiner::And, &self.lines, reader)?.1)
    }

    /// Every condition that it could read, with the line that reads it.
    pub(crate) fn conditions(&self) -> Vec<(&Condition, &Quote)> {
        let mut found = Vec::new();
        self.lines.iter().for_each(|line| line.gather(&mut found));
        found
    }
}

impl Line {
    pub(crate) fn value(&self, reader: &mut impl Reader) -> Result<i64, RuleError> {
        match &self.body {
            LineBody::Expression(expression) => {
                expression.value(reader).map_err(|error| error.at(&self.quote.origin))
            }
            LineBody::Group(joiner, lines) => joined(*joiner, lines, reader),
        }
    }

    /// Its value, and what decides it.
    pub(crate) fn explain(
        &self,
        test: Test,
        reader: &mut impl Reader,
    ) -> Result<(i64, Reason), RuleError> {
        match &self.body {
            LineBody::Group(joiner, lines) => {
                explain_group(test, &self.quote, *joiner, lines, reader)
            }
            LineBody::Expression(expression) => {
                let mut read = Vec::new();
                let (value, sides) = expression.value_and_sides(&mut |condition: &Condition| {
                    let value = reader.read(condition)?;
                    read.push((condition.name.to_string(), value));
                    Ok(value)
                })?;
                // `not x` is kept as `x == 0`, but its author wrote no comparison.
                let sides = sides.filter(|_| !self.quote.text.starts_with("not "));
                let values = Values::Conditions { value, sides, read };
                Ok((value, Reason::new(test, &self.quote, values)))
            }
        }
    }

    pub(crate) fn gather<'a>(&'a self, found: &mut Vec<(&'a Condition, &'a Quote)>) {
        match &self.body {
            LineBody::Group(_, lines) => lines.iter().for_each(|line| line.gather(found)),
            LineBody::Expression(expression) => {
                let mut conditions = Vec::new();
                expression.gather(&mut conditions);
                found.extend(conditions.into_iter().map(|condition| (condition, &self.quote)));
            }
        }
    }
}

fn joined(joiner: Joiner, lines: &[Line], reader: &mut impl Reader) -> Result<i64, RuleError> {
    fold(joiner, lines, |line| line.value(reader))
}

fn fold(
    joiner: Joiner,
    lines: &[Line],
    mut value_of: impl FnMut(&Line) -> Result<i64, RuleError>,
) -> Result<i64, RuleError> {
    let Some((first, rest)) = lines.split_first() else { return Ok(1) };
    let operator = Operator::Join(joiner);
    let mut value = value_of(first)?;
    for line in rest {
        if operator.stops_at(value) {
            break;
        }
        value = operator.apply(value, value_of(line)?)?;
    }
    Ok(value)
}

fn explain_group(
    test: Test,
    quote: &Quote,
    joiner: Joiner,
    lines: &[Line],
    reader: &mut impl Reader,
) -> Result<(i64, Reason), RuleError> {
    let mut parts = Vec::new();
    let value = fold(joiner, lines, |line| {
        let (value, reason) = line.explain(test, reader)?;
        parts.push(reason);
        Ok(value)
    })?;
    let last_decides = parts.len() == 1 || Operator::Join(joiner).stops_at(value);
    let reason = match parts.pop_if(|_| last_decides) {
        Some(last) => last,
        None => Reason::new(test, quote, Values::Together { lines: parts }),
    };
    Ok((value, reason))
}
