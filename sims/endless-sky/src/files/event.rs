//! Events (spec 10.5).

use super::reading::Reading;
use super::syntax::Node;
use crate::NoticeKind;
use crate::rules::conditions::{Assignment, Condition, Update};
use crate::rules::event::{Event, Visit};
use crate::rules::galaxy::Change;

/// Changes that play no part in these rules.
const OTHER_CHANGES: [&str; 5] = ["fleet", "galaxy", "news", "shipyard", "substitutions"];

impl Reading {
    /// Adds a definition to an event.
    pub(super) fn extend_event(&mut self, event: &mut Event, name: &str, node: &Node<'_>) {
        if event.assignments.lines.is_empty() {
            event.origin = self.origin(node);
        }
        let happened = Condition::new(&format!("event: {name}"));
        event.assignments.lines.push(Assignment::constant(happened, Update::Replace, 1));
        let ((), notices) = self.apart(|reading| {
            node.children.iter().for_each(|child| reading.event_line(event, child));
        });
        event.notices.extend(notices);
    }

    fn event_line(&mut self, event: &mut Event, node: &Node<'_>) {
        match node.tokens[..] {
            ["date", _, _, _, ..] => event.date = self.date(node),
            [key @ ("visit" | "unvisit" | "visit planet" | "unvisit planet"), place, ..] => {
                let (is_planet, visited) = (key.ends_with("planet"), key.starts_with("visit"));
                event.visits.push(Visit { place: place.into(), is_planet, visited });
            }
            _ if self.add_change(event, node) => {}
            _ => self.add_assignment(&mut event.assignments, node),
        }
    }

    /// Adds a node to an event's changes, and says whether it was one.
    pub(super) fn add_change(&mut self, event: &mut Event, node: &Node<'_>) -> bool {
        let change = match node.tokens[..] {
            ["link", one, other, ..] => Change::Link(one.into(), other.into()),
            ["unlink", one, other, ..] => Change::Unlink(one.into(), other.into()),
            _ => match self.change(node) {
                Some(change) => change,
                None => return OTHER_CHANGES.contains(&node.key()),
            },
        };
        if let Change::Planet(..) = change
            && let Some(line) = node.children.iter().find(|child| child.key() == "landscape")
        {
            self.note(NoticeKind::Landscape, line);
        }
        event.size += node.size();
        event.changes.push(self.written(change, node));
        true
    }
}
