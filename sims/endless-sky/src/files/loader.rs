//! Putting files together: what a second definition does (spec 3).

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::FileError;
use super::mentions::Mentions;
use super::reading::Reading;
use super::syntax::{Node, for_each_node};
use crate::name::{Name, NameMap};
use crate::rules::conditions::{Expression, Line, LineBody};
use crate::rules::data::{Dangling, Start};
use crate::rules::event::Event;
use crate::rules::fleet::Capacity;
use crate::rules::galaxy::Change;
use crate::rules::origin::Quote;
use crate::{ConditionSet, Galaxy, GameData, Mission, NoticeKind, Thing};

/// The data so far.
#[derive(Default)]
pub(super) struct Loader {
    data: GameData,
    galaxy: Galaxy,
    missions: BTreeMap<Name, Mission>,
    /// What the definitions of each name say. An `overwrite` forgets it with them.
    mentions: BTreeMap<(Thing, Name), Vec<Mentions>>,
    defined: BTreeSet<(Thing, Name)>,
    /// The kinds of thing that the game's own files define.
    kinds_of_game: BTreeSet<Thing>,
    disabled: Vec<(Thing, Name, Quote)>,
}

impl Loader {
    /// The files that follow are this plugin's.
    pub(super) fn begin_plugin(&mut self, name: &str) {
        self.data.plugins.push(name.into());
    }

    pub(super) fn read(&mut self, file: &str, bytes: &[u8]) -> Result<(), FileError> {
        let mut reading = Reading::new(file);
        let text = reading.text(bytes);
        let mut overwrites = false;
        for_each_node(&text, |node| {
            self.define(&mut reading, &node, overwrites);
            overwrites = node.key() == "overwrite";
        })
        .map_err(|error| error.in_file(file))?;
        self.data.notices.extend(reading.finish()?);
        if self.data.plugins.is_empty() {
            self.data.notices_before_plugins = self.data.notices.len();
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> GameData {
        for (thing, name, quote) in self.disabled {
            if thing == Thing::Event && self.data.events.contains(&name) {
                self.data.events.or_default(&name).disabled = true;
            } else if let Some(mission) =
                self.missions.get_mut(&name).filter(|_| thing == Thing::Mission)
            {
                let never = Line { quote, body: LineBody::Expression(Expression::Number(0)) };
                mission.to_offer = ConditionSet { lines: vec![never], malformed: None, size: 1 };
            }
        }
        // Where the game's own files name a thing that they lack, they are only part of its data.
        let mut whole_kinds = self.kinds_of_game;
        for ((kind, owner), all) in self.mentions {
            for mentions in all {
                for (condition, writer) in mentions.writes {
                    self.data.writers.or_default(&condition).push(writer);
                }
                for (named, origin) in mentions.names {
                    if self.defined.contains(&named) {
                        continue;
                    }
                    if mentions.from_plugin {
                        let mission = (kind == Thing::Mission).then(|| owner.clone());
                        let (kind, name) = named.clone();
                        let origin = origin.clone();
                        self.data.dangling.push(Dangling { kind, name, origin, mission });
                    } else {
                        whole_kinds.remove(&named.0);
                    }
                    self.data.undefined.entry(named).or_insert(origin);
                }
            }
        }
        self.data.dangling.retain(|name| whole_kinds.contains(&name.kind));
        self.galaxy.settle(true);
        let missions = self.missions.into_values().map(Arc::new).collect();
        GameData { galaxy: Arc::new(self.galaxy), missions, ..self.data }
    }

    fn define(&mut self, reading: &mut Reading, node: &Node<'_>, overwrites: bool) {
        if let Some(change) = reading.change(node) {
            if overwrites {
                if matches!(change, Change::System(..) | Change::Wormhole(..)) {
                    reading.note(NoticeKind::Overwrite, node);
                }
                self.galaxy.forget(&change);
            }
            self.galaxy.apply(&change);
            return;
        }
        let (thing, name) = match node.tokens[..] {
            ["mission", name, ..] => (Thing::Mission, name),
            ["event", name, ..] => (Thing::Event, name),
            ["conversation", name, ..] => (Thing::Conversation, name),
            ["start", ..] => (Thing::Start, node.token(1).unwrap_or("default")),
            ["outfit", name, ..] => (Thing::Outfit, name),
            ["ship", _, name, ..] | ["ship", name] => (Thing::Ship, name),
            ["fleet", name, ..] => (Thing::Fleet, name),
            ["phrase", name, ..] => (Thing::Phrase, name),
            ["trade", ..] => return self.trade(reading, node, overwrites),
            ["disable", "mission", ..] => return self.disable(Thing::Mission, reading, node),
            ["disable", "event", ..] => return self.disable(Thing::Event, reading, node),
            _ => return,
        };
        self.define_named(reading, node, (thing, name.into()), overwrites);
    }

    fn define_named(
        &mut self,
        reading: &mut Reading,
        node: &Node<'_>,
        key: (Thing, Name),
        overwrites: bool,
    ) {
        let is_new = self.defined.insert(key.clone()) || overwrites;
        let (thing, name) = &key;
        let from_plugin = !self.data.plugins.is_empty();
        if !from_plugin {
            self.kinds_of_game.insert(*thing);
        }
        match thing {
            Thing::Mission if !is_new => return reading.note(NoticeKind::DuplicateMission, node),
            Thing::Mission => {
                self.missions
                    .insert(name.clone(), Mission { from_plugin, ..reading.mission(name, node) });
            }
            Thing::Event => {
                let event = self.data.events.or_default(name);
                if is_new {
                    *event = Event { from_plugin, ..Event::default() };
                }
                reading.extend_event(event, name, node);
            }
            Thing::Start if &**name == "default" || self.data.start.is_none() => {
                let start = self.data.start.take().filter(|_| !is_new).unwrap_or_default();
                self.data.start = Some(reading.start(start, node));
            }
            Thing::Outfit => {
                let outfit = self.data.outfits.or_default(name);
                *outfit =
                    reading.capacity(if is_new { Capacity::default() } else { *outfit }, node);
                return;
            }
            Thing::Start | Thing::Conversation => {}
            Thing::Ship | Thing::Fleet | Thing::Phrase => return,
        }
        let said = reading.mentions(*thing, node, from_plugin);
        let mentions = self.mentions.entry(key).or_default();
        if is_new {
            mentions.clear();
        }
        mentions.push(said);
    }

    fn disable(&mut self, thing: Thing, reading: &Reading, node: &Node<'_>) {
        let quote = reading.quote(node);
        for name in node.tokens[2..].iter().copied().chain(node.child_keys()) {
            self.disabled.push((thing, name.into(), quote.clone()));
        }
    }

    fn trade(&mut self, reading: &mut Reading, node: &Node<'_>, overwrites: bool) {
        let data = &mut self.data;
        if overwrites {
            data.commodities.clear();
            data.ordinary_items = NameMap::default();
            data.special_items = NameMap::default();
        }
        for child in &node.children {
            let items = match child.tokens[..] {
                _ if reading.skips_removal(child) => continue,
                ["commodity", name, _, _, ..] => {
                    let name = Name::from(name);
                    if !data.ordinary_items.contains(&name) {
                        data.commodities.push(name.clone());
                    }
                    data.ordinary_items.or_default(&name)
                }
                ["commodity", name, ..] => data.special_items.or_default(&name.into()),
                _ => continue,
            };
            items.extend(reading.items(child));
        }
    }
}

impl Reading {
    /// The numbers that a node's children give, over those from before.
    pub(super) fn capacity(&mut self, mut capacity: Capacity, node: &Node<'_>) -> Capacity {
        for child in &node.children {
            match child.key() {
                "cargo space" => capacity.cargo_space = self.real(child, 1),
                "bunks" => capacity.bunks = self.real(child, 1),
                "required crew" => capacity.required_crew = self.real(child, 1),
                _ => {}
            }
        }
        capacity
    }

    pub(super) fn start(&mut self, mut start: Start, node: &Node<'_>) -> Start {
        for child in &node.children {
            match child.tokens[..] {
                ["date", ..] => start.date = self.date(child),
                ["planet", name, ..] => start.planet = Some(name.into()),
                ["account", ..] => {
                    for line in child.children.iter().filter(|line| line.key() == "credits") {
                        start.credits = self.long(line, 1);
                    }
                }
                _ => start.assignments.lines.extend(self.assignment(child)),
            }
        }
        start
    }
}
