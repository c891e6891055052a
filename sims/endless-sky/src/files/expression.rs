//! Expressions (spec 5.1).

use super::reading::Reading;
use super::syntax::{MOST_NESTING, Node, too_deep};
use crate::rules::conditions::{Condition, Expression, Joiner, Meaning, Operator};

/// The levels of operators, from the loosest.
const JOINING: u8 = 0;
const COMPARING: u8 = 1;
const ADDING: u8 = 2;
const MULTIPLYING: u8 = 3;

pub(super) fn joiner(token: &str) -> Option<Joiner> {
    match token {
        "and" => Some(Joiner::And),
        "or" => Some(Joiner::Or),
        "min" => Some(Joiner::Min),
        "max" => Some(Joiner::Max),
        _ => None,
    }
}

/// An operator that stands between its operands, and its level.
fn infix(token: &str) -> Option<(Operator, u8)> {
    Some(match token {
        // QUIRK: `and` binds no tighter than `or` (5.1).
        "and" => (Operator::Join(Joiner::And), JOINING),
        "or" => (Operator::Join(Joiner::Or), JOINING),
        "==" => (Operator::Equal, COMPARING),
        "!=" => (Operator::Unequal, COMPARING),
        "<" => (Operator::Less, COMPARING),
        ">" => (Operator::Greater, COMPARING),
        "<=" => (Operator::AtMost, COMPARING),
        ">=" => (Operator::AtLeast, COMPARING),
        "+" => (Operator::Plus, ADDING),
        "-" => (Operator::Minus, ADDING),
        "*" => (Operator::Times, MULTIPLYING),
        "/" => (Operator::Over, MULTIPLYING),
        "%" => (Operator::Remainder, MULTIPLYING),
        _ => return None,
    })
}

pub(super) fn is_name(token: &str) -> bool {
    let starts_with_letter = token.starts_with(|first: char| first.is_ascii_alphabetic());
    token == "'" || (starts_with_letter && token != "true" && token != "false")
}

impl Reading {
    /// The expression that a line's tokens hold from `start` on, if they parse.
    pub(super) fn expression(&mut self, node: &Node<'_>, start: usize) -> Option<Expression> {
        let mut parser = Parser { reading: self, node, next: start, depth: 0 };
        let expression = parser.expression()?;
        (parser.next == node.tokens.len()).then_some(expression)
    }

    pub(super) fn condition(&mut self, node: &Node<'_>, name: &str) -> Condition {
        let innermost = name.trim_start_matches("roll: ");
        let rolls = (name.len() - innermost.len()) / "roll: ".len();
        if rolls > MOST_NESTING {
            self.fail(too_deep("rolls").at(node.line));
            return Condition::new(innermost);
        }
        let Some(bound) = name.strip_prefix("roll: ") else { return Condition::new(name) };
        let meaning = match self.number(node, bound) {
            Some(number) => Meaning::Roll(self.truncated(node, number)),
            None => Meaning::RollOf(Box::new(self.condition(node, bound))),
        };
        Condition { name: name.into(), meaning }
    }
}

struct Parser<'a> {
    reading: &'a mut Reading,
    node: &'a Node<'a>,
    next: usize,
    depth: usize,
}

impl Parser<'_> {
    fn skip(&mut self, token: &str) -> bool {
        let is_next = self.node.token(self.next) == Some(token);
        self.next += usize::from(is_next);
        is_next
    }

    fn expression(&mut self) -> Option<Expression> {
        if self.depth > MOST_NESTING {
            self.reading.fail(too_deep("brackets").at(self.node.line));
            return None;
        }
        self.depth += 1;
        let first = self.operand(true)?;
        let whole = self.continued(first, JOINING);
        self.depth -= 1;
        whole
    }

    /// An operand with all that follows it at this level or a tighter one.
    fn continued(&mut self, first: Expression, loosest: u8) -> Option<Expression> {
        let mut rest = Vec::new();
        while let Some((operator, level)) = self.node.token(self.next).and_then(infix) {
            if level < loosest {
                break;
            }
            self.next += 1;
            let operand = self.operand(false)?;
            rest.push((operator, self.continued(operand, level + 1)?));
        }
        Some(Expression::chain(first, rest))
    }

    fn operand(&mut self, starts_expression: bool) -> Option<Expression> {
        // A lone `+` or `-` is a number elsewhere, but not here.
        let token = self.node.token(self.next).filter(|token| infix(token).is_none())?;
        self.next += 1;
        if let Some(number) = self.reading.number(self.node, token) {
            return Some(Expression::Number(self.reading.truncated(self.node, number)));
        }
        match joiner(token) {
            Some(extreme) => self.call(extreme, starts_expression),
            None if token == "(" => self.expression().filter(|_| self.skip(")")),
            None if is_name(token) => {
                Some(Expression::Read(self.reading.condition(self.node, token)))
            }
            None => None,
        }
    }

    fn call(&mut self, extreme: Joiner, starts_expression: bool) -> Option<Expression> {
        self.skip("(").then_some(())?;
        let first = self.expression()?;
        let mut rest = Vec::new();
        while self.skip(",") {
            rest.push((Operator::Join(extreme), self.expression()?));
        }
        self.skip(")").then_some(())?;
        // QUIRK: what follows a leading call continues its last argument (5.1).
        if let Some((operator, last)) = rest.pop_if(|_| starts_expression) {
            rest.push((operator, self.continued(last, COMPARING)?));
        }
        Some(Expression::chain(first, rest))
    }
}
