//! Sets and assignments (spec 5.1, 5.2).

use super::expression::{is_name, joiner};
use super::reading::Reading;
use super::syntax::Node;
use crate::rules::conditions::{Assignment, Expression, Joiner, Line, LineBody, Operator, Update};
use crate::rules::origin::Quote;
use crate::{Assignments, ConditionSet, NoticeKind};

impl Reading {
    /// The set that a node's children are.
    pub(super) fn condition_set(&mut self, node: &Node<'_>) -> ConditionSet {
        match self.lines(node) {
            Ok(lines) => ConditionSet { lines, malformed: None, size: node.size() },
            Err(quote) => ConditionSet { malformed: Some(quote), ..ConditionSet::default() },
        }
    }

    /// The error is the malformed line.
    fn lines(&mut self, parent: &Node<'_>) -> Result<Vec<Line>, Quote> {
        if parent.children.is_empty() {
            return Err(self.quote(parent));
        }
        parent.children.iter().map(|node| self.line(node)).collect()
    }

    fn line(&mut self, node: &Node<'_>) -> Result<Line, Quote> {
        let quote = self.quote(node);
        if let [only] = node.tokens[..]
            && let Some(joiner) = joiner(only)
        {
            return Ok(Line { quote, body: LineBody::Group(joiner, self.lines(node)?) });
        }
        let expression = match node.tokens[..] {
            _ if !node.children.is_empty() => None,
            ["never"] => Some(Expression::Number(0)),
            ["has", name] if is_name(name) => Some(Expression::Read(self.condition(node, name))),
            ["not", name] if is_name(name) => {
                let read = Expression::Read(self.condition(node, name));
                Some(Expression::chain(read, vec![(Operator::Equal, Expression::Number(0))]))
            }
            ["never" | "has" | "not", ..] => None,
            _ => self.expression(node, 0),
        };
        match expression {
            Some(expression) => Ok(Line { quote, body: LineBody::Expression(expression) }),
            None => Err(quote),
        }
    }

    pub(super) fn assignments(&mut self, nodes: &[Node<'_>]) -> Assignments {
        let mut assignments = Assignments::default();
        nodes.iter().for_each(|node| self.add_assignment(&mut assignments, node));
        assignments
    }

    pub(super) fn add_assignment(&mut self, assignments: &mut Assignments, node: &Node<'_>) {
        match self.assignment(node) {
            Some(assignment) => assignments.lines.push(assignment),
            None => self.note(NoticeKind::DroppedLine, node),
        }
    }

    pub(super) fn assignment(&mut self, node: &Node<'_>) -> Option<Assignment> {
        let (name, update, value) = match node.tokens[..] {
            ["set", name] => (name, Update::Replace, 1),
            ["clear", name] => (name, Update::Replace, 0),
            ["set" | "clear", ..] => return None,
            [name, "++"] => (name, Update::Combine(Operator::Plus), 1),
            [name, "--"] => (name, Update::Combine(Operator::Minus), 1),
            [target, operator, _, ..] => {
                let update = update(operator)?;
                let expression = self.expression(node, 2)?;
                let size = node.tokens.len() as u64;
                return Some(Assignment {
                    target: self.condition(node, target),
                    update,
                    expression,
                    size,
                });
            }
            _ => return None,
        };
        is_name(name).then(|| Assignment::constant(self.condition(node, name), update, value))
    }
}

fn update(operator: &str) -> Option<Update> {
    Some(Update::Combine(match operator {
        "=" => return Some(Update::Replace),
        "+=" => Operator::Plus,
        "-=" => Operator::Minus,
        "*=" => Operator::Times,
        "/=" => Operator::Over,
        "<?=" => Operator::Join(Joiner::Min),
        ">?=" => Operator::Join(Joiner::Max),
        _ => return None,
    }))
}
