//! Definitions of systems, planets, wormholes, governments and outfitters (spec 4).

use super::reading::Reading;
use super::syntax::Node;
use crate::NoticeKind;
use crate::name::Name;
use crate::rules::galaxy::{Change, GovernmentEdit, ListEdit, PlanetEdit, Port, SystemEdit};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Prefix {
    None,
    Add,
    Remove,
}

/// A line of a definition, taken apart.
struct Entry<'a> {
    node: &'a Node<'a>,
    prefix: Prefix,
    key: &'a str,
    values: &'a [&'a str],
}

impl<'a> Entry<'a> {
    fn new(node: &'a Node<'a>) -> Option<Self> {
        let (prefix, rest) = match node.key() {
            "add" => (Prefix::Add, &node.tokens[1..]),
            "remove" => (Prefix::Remove, &node.tokens[1..]),
            _ => (Prefix::None, &node.tokens[..]),
        };
        let (key, values) = rest.split_first()?;
        Some(Self { node, prefix, key, values })
    }

    fn resets(&self) -> bool {
        self.prefix == Prefix::Remove && self.values.is_empty()
    }

    /// The index of its first value among the line's tokens.
    fn first(&self) -> usize {
        self.node.tokens.len() - self.values.len()
    }

    /// Whether it empties a list key: as a reset, or as the definition's first plain line of it.
    fn empties(&self, has_begun: &mut bool) -> bool {
        let is_first = self.prefix == Prefix::None && !std::mem::replace(has_begun, true);
        is_first || self.resets()
    }

    /// What it does to a list, with up to `most` of its values.
    fn list_edits(&self, empties: bool, most: usize) -> impl Iterator<Item = ListEdit> {
        let edit = if self.prefix == Prefix::Remove { ListEdit::Remove } else { ListEdit::Add };
        let values = self.values.iter().take(most).map(move |&value| edit(value.into()));
        empties.then_some(ListEdit::Clear).into_iter().chain(values)
    }
}

impl Reading {
    /// The definition that a node is, if it is one.
    pub(super) fn change(&mut self, node: &Node<'_>) -> Option<Change> {
        let name = || node.token(1).map(Name::from);
        Some(match node.key() {
            "system" => Change::System(name()?, self.system(node)),
            "planet" => Change::Planet(name()?, self.planet(node)),
            "wormhole" => Change::Wormhole(name()?, wormhole(node)),
            "government" => Change::Government(name()?, self.government(node)),
            "outfitter" => Change::Outfitter(name()?, self.items(node)),
            _ => return None,
        })
    }

    /// The first token of each child of an `outfitter` or `commodity`.
    pub(super) fn items(&mut self, node: &Node<'_>) -> Vec<Name> {
        let kept = node.children.iter().filter(|child| !self.skips_removal(child));
        kept.map(|child| child.key().into()).collect()
    }

    pub(super) fn skips_removal(&mut self, node: &Node<'_>) -> bool {
        let removes = matches!(node.key(), "remove" | "clear");
        if removes {
            self.note(NoticeKind::Removal, node);
        }
        removes
    }

    fn system(&mut self, node: &Node<'_>) -> Vec<SystemEdit> {
        let mut edits = Vec::new();
        let [mut attributes, mut links, mut objects] = [false; 3];
        for entry in node.children.iter().filter_map(Entry::new) {
            let (line, first) = (entry.node, entry.first());
            match (entry.key, entry.values) {
                ("attributes", _) => {
                    let list = entry.list_edits(entry.empties(&mut attributes), usize::MAX);
                    edits.extend(list.map(SystemEdit::Attributes));
                }
                ("link", _) => edits
                    .extend(entry.list_edits(entry.empties(&mut links), 1).map(SystemEdit::Links)),
                ("object", _) => self.objects(&entry, entry.empties(&mut objects), &mut edits),
                ("government", _) if entry.resets() => edits.push(SystemEdit::Government(None)),
                ("trade", _) if entry.resets() => edits.push(SystemEdit::ClearPrices),
                ("jump range", _) if entry.resets() => edits.push(SystemEdit::JumpRange(0.0)),
                ("inaccessible", _) if entry.resets() => {
                    edits.push(SystemEdit::Inaccessible(false))
                }
                _ if entry.prefix == Prefix::Remove => {}
                ("pos", [_, _, ..]) => {
                    edits.push(SystemEdit::Position([
                        self.real(line, first),
                        self.real(line, first + 1),
                    ]));
                }
                ("government", &[name, ..]) => {
                    edits.push(SystemEdit::Government(Some(name.into())))
                }
                ("trade", &[name, _, ..]) => {
                    edits.push(SystemEdit::Price(name.into(), self.int(line, first + 1)))
                }
                ("jump range", [_, ..]) => {
                    edits.push(SystemEdit::JumpRange(self.real(line, first)))
                }
                ("inaccessible", _) => edits.push(SystemEdit::Inaccessible(true)),
                _ => {}
            }
        }
        edits
    }

    fn objects(&mut self, entry: &Entry<'_>, empties: bool, edits: &mut Vec<SystemEdit>) {
        let planet = entry.values.first().copied();
        if entry.prefix == Prefix::Remove && !entry.node.children.is_empty() {
            self.note(NoticeKind::RemoveObject, entry.node);
        } else if empties {
            edits.push(SystemEdit::ClearObjects);
        }
        if entry.prefix == Prefix::Remove {
            edits.extend(planet.map(|planet| SystemEdit::RemoveObject(planet.into())));
        } else {
            add_objects(entry.node, planet, edits);
        }
    }

    fn planet(&mut self, node: &Node<'_>) -> Vec<PlanetEdit> {
        let mut edits = Vec::new();
        let [mut attributes, mut port] = [false; 2];
        for mut entry in node.children.iter().filter_map(Entry::new) {
            if entry.values.first() == Some(&"clear") {
                entry = Entry { prefix: Prefix::Remove, values: &[], ..entry };
            }
            let (line, first) = (entry.node, entry.first());
            let is_port = matches!(entry.key, "spaceport" | "port");
            if is_port && entry.empties(&mut port) {
                edits.push(PlanetEdit::BlankPort);
            }
            match (entry.key, entry.values) {
                ("attributes", _) => {
                    let list = entry.list_edits(entry.empties(&mut attributes), usize::MAX);
                    edits.extend(list.map(PlanetEdit::Attributes));
                }
                ("outfitter", _) => {
                    edits.extend(entry.list_edits(entry.resets(), 1).map(PlanetEdit::Outfitters))
                }
                ("shipyard", _) => {
                    edits.extend(entry.list_edits(entry.resets(), 1).map(PlanetEdit::Shipyards))
                }
                (key, _) if entry.resets() => edits.extend(planet_reset(key)),
                ("to", ["land"]) if entry.prefix == Prefix::Remove => {
                    edits.push(PlanetEdit::ToLand(None))
                }
                _ if entry.prefix == Prefix::Remove => {}
                ("spaceport", [_, ..]) => edits.push(PlanetEdit::AddToPort(Port::SPACEPORT)),
                ("port", values) => {
                    edits.push(PlanetEdit::AddToPort(self.port(line, !values.is_empty())))
                }
                ("government", &[name, ..]) => {
                    edits.push(PlanetEdit::Government(Some(name.into())))
                }
                ("wormhole", &[name, ..]) => edits.push(PlanetEdit::Wormhole(Some(name.into()))),
                ("required reputation", [_, ..]) => {
                    edits.push(PlanetEdit::RequiredReputation(self.real(line, first)));
                }
                ("security", [_, ..]) => {
                    edits.push(PlanetEdit::Security(Some(self.real(line, first))))
                }
                ("tribute", [_, ..]) if line.child_keys().any(|key| key == "fleet") => {
                    edits.push(PlanetEdit::Defended(true));
                }
                ("to", ["land", ..]) => {
                    edits.push(PlanetEdit::ToLand(Some(self.condition_set(line))))
                }
                _ => {}
            }
        }
        edits
    }

    fn port(&mut self, node: &Node<'_>, is_named: bool) -> u16 {
        let mut flags = Port::CUSTOM | if is_named { Port::NAMED } else { 0 };
        for child in &node.children {
            match child.tokens[..] {
                ["description", _, ..] => flags |= Port::NAMED,
                ["news", ..] => flags |= Port::NEWS,
                ["services", ..] => flags |= features(child) & Port::SERVICES,
                ["recharges", ..] => flags |= features(child) & Port::RECHARGES,
                ["to", ..] => self.note(NoticeKind::PortCondition, child),
                _ => {}
            }
        }
        flags
    }

    fn government(&mut self, node: &Node<'_>) -> Vec<GovernmentEdit> {
        let mut edits = Vec::new();
        for child in &node.children {
            match child.tokens[..] {
                _ if self.skips_removal(child) => {}
                ["player reputation", _, ..] => {
                    edits.push(GovernmentEdit::Starting(self.real(child, 1)))
                }
                ["reputation", ..] => {
                    edits.extend(child.children.iter().filter_map(|line| match line.tokens[..] {
                        ["player reputation", _, ..] => {
                            Some(GovernmentEdit::Starting(self.real(line, 1)))
                        }
                        ["min", _, ..] => Some(GovernmentEdit::Least(self.real(line, 1))),
                        ["max", _, ..] => Some(GovernmentEdit::Most(self.real(line, 1))),
                        _ => None,
                    }))
                }
                ["enforces", ..] => self.note(NoticeKind::Enforcement, child),
                _ => {}
            }
        }
        edits
    }
}

fn add_objects(node: &Node<'_>, planet: Option<&str>, edits: &mut Vec<SystemEdit>) {
    if let Some(planet) = planet {
        let visible =
            node.children.iter().any(|child| matches!(child.tokens[..], ["sprite", _, ..]));
        edits.push(SystemEdit::AddObject { planet: planet.into(), visible });
    }
    for child in node.children.iter().filter(|child| child.key() == "object") {
        add_objects(child, child.token(1), edits);
    }
}

fn planet_reset(key: &str) -> Option<PlanetEdit> {
    match key {
        "government" => Some(PlanetEdit::Government(None)),
        "wormhole" => Some(PlanetEdit::Wormhole(None)),
        "required reputation" => Some(PlanetEdit::RequiredReputation(0.0)),
        "security" => Some(PlanetEdit::Security(None)),
        "tribute" => Some(PlanetEdit::Defended(false)),
        _ => None,
    }
}

/// The services or recharges that a line names.
fn features(node: &Node<'_>) -> u16 {
    let mut flags = 0;
    for word in node.tokens[1..].iter().copied().chain(node.child_keys()) {
        for (flag, name, _) in Port::FEATURES {
            if word == name || word == "all" {
                flags |= flag;
            }
        }
    }
    flags
}

fn wormhole(node: &Node<'_>) -> Vec<(ListEdit, Option<Name>)> {
    let mut edits = Vec::new();
    let mut has_begun = false;
    for entry in node.children.iter().filter_map(Entry::new).filter(|entry| entry.key == "link") {
        let exit = entry.values.get(1).map(|&exit| Name::from(exit));
        edits.extend(
            entry.list_edits(entry.empties(&mut has_begun), 1).map(|edit| (edit, exit.clone())),
        );
    }
    edits
}
