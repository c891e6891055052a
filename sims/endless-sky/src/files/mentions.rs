//! Who writes which condition, and who names what, in all of a definition.
//!
//! The rules do not run conversations or NPCs, but a plugin's conditions are often set there. So
//! this looks at the lines alone, wherever they are.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::reading::Reading;
use super::syntax::Node;
use crate::name::Name;
use crate::{Origin, Thing, Writer};

/// What one top-level definition says.
pub(super) struct Mentions {
    kind: Thing,
    owner: Arc<str>,
    pub(super) from_plugin: bool,
    pub(super) writes: Vec<(Name, Writer)>,
    pub(super) names: BTreeMap<(Thing, Name), Origin>,
}

impl Reading {
    pub(super) fn mentions(&mut self, kind: Thing, node: &Node<'_>, from_plugin: bool) -> Mentions {
        let owner = node.token(1).unwrap_or_default().into();
        let mut mentions =
            Mentions { kind, owner, from_plugin, writes: Vec::new(), names: BTreeMap::new() };
        // The proper readers have their say about these lines, where they matter.
        self.apart(|reading| {
            reading.scan(&mut mentions, node, matches!(kind, Thing::Event | Thing::Start))
        });
        mentions
    }

    /// `acts` is whether the node's children are the lines of an action.
    fn scan(&mut self, mentions: &mut Mentions, parent: &Node<'_>, acts: bool) {
        for node in &parent.children {
            if let Some((thing, name)) = named(parent, node, acts) {
                mentions.names.entry((thing, name.into())).or_insert_with(|| self.origin(node));
            }
            if acts && let Some(condition) = self.written_by(node) {
                let (origin, text) = (self.origin(node), self.quote(node).text);
                let writer =
                    Writer { kind: mentions.kind, name: Arc::clone(&mentions.owner), origin, text };
                mentions.writes.push((condition, writer));
            }
            self.scan(
                mentions,
                node,
                matches!(node.key(), "on" | "action" | "apply" | "conditions"),
            );
        }
    }

    fn written_by(&mut self, node: &Node<'_>) -> Option<Name> {
        match node.tokens[..] {
            ["event", name, ..] => Some(format!("event: {name}").as_str().into()),
            _ => self.assignment(node).map(|assignment| assignment.target.name),
        }
    }
}

/// The thing that a line needs to be defined.
fn named<'a>(parent: &Node<'a>, node: &Node<'a>, acts: bool) -> Option<(Thing, &'a str)> {
    match (parent.key(), &node.tokens[..]) {
        (_, ["event", name, ..]) if acts => Some((Thing::Event, name)),
        (_, ["outfit" | "require", name, ..]) if acts => Some((Thing::Outfit, name)),
        (_, ["give" | "take", "ship", name, ..]) if acts => Some((Thing::Ship, name)),
        (_, ["dialog", "phrase", name]) | ("dialog", ["phrase", name]) => {
            Some((Thing::Phrase, name))
        }
        // With children, these define the thing in place.
        _ if !node.children.is_empty() => None,
        (_, ["conversation", name]) => Some((Thing::Conversation, name)),
        ("npc", ["ship", name, ..]) => Some((Thing::Ship, name)),
        ("npc", ["fleet", name, ..]) => Some((Thing::Fleet, name)),
        _ => None,
    }
}
