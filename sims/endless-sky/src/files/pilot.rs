//! The pilot file (spec 11).

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::folders::{MOST_BYTES, too_large};
use super::reading::{Reading, has_only_carriage_returns};
use super::syntax::{Node, parse};
use super::{FileError, FileErrorKind};
use crate::name::Name;
use crate::rules::conditions::Condition;
use crate::rules::data::Start;
use crate::rules::event::Event;
use crate::rules::fleet::{Capacity, add};
use crate::rules::game::{List, Past, SavedShip};
use crate::rules::pilot::Pilot;
use crate::{Hold, Mission, NoticeKind, PilotFile, Ship};

/// The supply at which a price has moved by 100 erf(1).
const SUPPLY_SCALE: f64 = 20_000.0;

/// Reads a saved game. `name` is what messages call the file.
pub fn pilot(name: &str, bytes: &[u8]) -> Result<PilotFile, FileError> {
    if bytes.len() as u64 > MOST_BYTES {
        return Err(too_large().in_file(name));
    }
    let mut reading = Reading::new(name);
    let text = reading.text(bytes);
    if has_only_carriage_returns(&text) {
        return Err(
            FileError::new(FileErrorKind::Invalid, NoticeKind::CarriageReturns).in_file(name)
        );
    }
    let nodes = parse(&text).map_err(|error| error.in_file(name))?;
    let mut file = reading.whereabouts(&nodes).map_err(|error| error.in_file(name))?;
    for node in &nodes {
        reading.pilot_node(&mut file, node);
    }
    file.pilot.scheduled.sort_by_key(|&(date, _)| date);
    if file.pilot.fleet.flagship >= file.ships.len() {
        file.pilot.fleet.flagship = 0;
    }
    Ok(PilotFile { notices: reading.finish()?, ..file })
}

fn no_such_date(node: &Node<'_>) -> FileError {
    FileError::new(FileErrorKind::Invalid, "expected a day, month and year of the calendar")
        .at(node.line)
}

impl Reading {
    fn whereabouts(&mut self, nodes: &[Node<'_>]) -> Result<PilotFile, FileError> {
        let line = |key: &str| {
            nodes.iter().rfind(|node| node.key() == key && node.tokens.len() > 1).ok_or_else(|| {
                FileError::new(
                    FileErrorKind::Invalid,
                    format!("this is no pilot file: it has no `{key}` line"),
                )
            })
        };
        let (date, system, planet) = (line("date")?, line("system")?, line("planet")?);
        let date = self.date(date).ok_or_else(|| no_such_date(date))?;
        Ok(PilotFile {
            pilot: Pilot::new(date, system.tokens[1].into(), planet.tokens[1].into()),
            planet_line: self.origin(planet),
            has_clearance: false,
            reputations: Vec::new(),
            conditions: Vec::new(),
            ships: Vec::new(),
            missions: Vec::new(),
            past: Vec::new(),
            notices: Vec::new(),
        })
    }

    fn pilot_node(&mut self, file: &mut PilotFile, node: &Node<'_>) {
        let pilot = &mut file.pilot;
        let has_children = !node.children.is_empty();
        match node.tokens[..] {
            ["clearance", ..] => file.has_clearance = true,
            ["reputation with", ..] => {
                for child in node.children.iter().filter(|child| child.tokens.len() > 1) {
                    file.reputations.push((child.key().into(), self.real(child, 1)));
                }
            }
            ["conditions", ..] => {
                for child in &node.children {
                    let value = if child.tokens.len() > 1 { self.long(child, 1) } else { 1 };
                    file.conditions.push((Condition::new(child.key()), value));
                }
            }
            ["account", ..] => self.account(pilot, node),
            ["licenses", ..] => {
                node.child_keys().for_each(|license| pilot.licenses.add(license.into()))
            }
            ["visited", system, ..] => pilot.visited_systems.add(system.into()),
            ["visited planet", planet, ..] => pilot.visited_planets.add(planet.into()),
            ["previous system", system, ..] => pilot.previous_system = Some(system.into()),
            ["previous planet", planet, ..] => pilot.previous_planet = Some(planet.into()),
            ["start", ..] => pilot.start_date = self.start(Start::default(), node).date,
            ["flagship index", _, ..] => pilot.fleet.flagship = self.int(node, 1).max(0) as usize,
            [name @ ("max escort count" | "max escort crew" | "admin cap"), _, ..] => {
                pilot.supplied.insert(name.into(), self.long(node, 1));
            }
            ["ship", model, ..] => file.ships.push(self.ship(pilot, model, node)),
            ["cargo", ..] => self.cargo(pilot, node),
            ["mission", name, ..] => self.saved_mission(file, List::Active, name, node),
            ["available job", name, ..] => self.saved_mission(file, List::Jobs, name, node),
            ["available mission", name, ..] => self.saved_mission(file, List::Waiting, name, node),
            ["event"] => self.note(NoticeKind::NamelessEvent, node),
            ["event", name, ..] => {
                let line = node.children.iter().find(|child| child.key() == "date").unwrap_or(node);
                match self.date(line) {
                    Some(date) => pilot.scheduled.push((date, name.into())),
                    None => self.fail(no_such_date(line)),
                }
            }
            ["changes", ..] => {
                file.past.extend(node.children.iter().filter_map(|child| self.past(child)))
            }
            ["economy", ..] => self.economy(pilot, node),
            ["tribute received", ..] if has_children => self.note(NoticeKind::Domination, node),
            ["mission cargo" | "mission passengers", ..] if has_children => {
                self.note(NoticeKind::AbsentLoad, node);
            }
            _ => {}
        }
    }

    fn account(&mut self, pilot: &mut Pilot, node: &Node<'_>) {
        for child in &node.children {
            match child.key() {
                "credits" => pilot.credits = self.long(child, 1).max(0),
                "salaries" => pilot.salaries_owed = self.long(child, 1),
                "score" => pilot.supplied.insert("credit score".into(), self.long(child, 1)),
                "history" => {}
                _ => self.note(NoticeKind::Finances, child),
            }
        }
    }

    fn ship(&mut self, pilot: &Pilot, model: &str, node: &Node<'_>) -> SavedShip {
        let mut bare = Capacity::default();
        let mut ship = Ship {
            model: model.into(),
            category: "".into(),
            cargo_space: 0,
            bunks: 0,
            required_crew: 1,
            crew: 0,
            outfits: BTreeMap::new(),
            system: pilot.system.clone(),
            planet: None,
            parked: false,
            hold: Hold::default(),
            carried: BTreeSet::new(),
        };
        for child in &node.children {
            match child.tokens[..] {
                ["attributes", ..] => {
                    bare = self.capacity(bare, child);
                    let category = child.children.iter().find(|line| line.key() == "category");
                    ship.category =
                        category.and_then(|line| line.token(1)).unwrap_or_default().into();
                }
                ["outfits", ..] => self.add_counts(&mut ship.outfits, child),
                ["cargo", ..] => {
                    for part in child.children.iter().filter(|part| part.key() == "commodities") {
                        self.add_counts(&mut ship.hold.commodities, part);
                    }
                }
                ["crew", _, ..] => ship.crew = self.int(child, 1),
                ["system", system, ..] => ship.system = system.into(),
                ["planet", planet, ..] => ship.planet = Some(planet.into()),
                ["parked", ..] => ship.parked = true,
                _ => {}
            }
        }
        SavedShip { ship, bare }
    }

    fn cargo(&mut self, pilot: &mut Pilot, node: &Node<'_>) {
        for part in &node.children {
            match part.key() {
                "commodities" => self.add_counts(&mut pilot.fleet.pool.commodities, part),
                "outfits" => {
                    self.add_counts(&mut pilot.fleet.loose_outfits, part);
                    self.note(NoticeKind::Outfit, part);
                }
                _ => {}
            }
        }
    }

    /// Adds children of the form `NAME [COUNT]`.
    fn add_counts(&mut self, counts: &mut BTreeMap<Name, i32>, node: &Node<'_>) {
        for child in &node.children {
            let count = if child.tokens.len() > 1 { self.int(child, 1) } else { 1 };
            if count > 0 {
                add(counts, child.key().into(), count);
            }
        }
    }

    fn saved_mission(&mut self, file: &mut PilotFile, list: List, name: &str, node: &Node<'_>) {
        let mission = Mission { saved_as: Some(file.missions.len()), ..self.mission(name, node) };
        file.missions.push((list, Arc::new(mission)));
    }

    fn past(&mut self, node: &Node<'_>) -> Option<Past> {
        if let ["event", name, ..] = node.tokens[..] {
            return Some(Past::Event(self.written(name.into(), node)));
        }
        let mut changes = Event::default();
        self.add_change(&mut changes, node).then_some(Past::Changes(changes))
    }

    /// A table of supplies, with a row for each system under a heading of commodities.
    fn economy(&mut self, pilot: &mut Pilot, node: &Node<'_>) {
        let mut commodities: &[&str] = &[];
        for row in &node.children {
            if row.key() == "system" && commodities.is_empty() {
                commodities = &row.tokens[1..];
                continue;
            }
            for (index, &commodity) in (1..row.tokens.len()).zip(commodities) {
                let shift = (-100.0 * libm::erf(self.real(row, index) / SUPPLY_SCALE)) as i32;
                if shift != 0 {
                    pilot
                        .price_shifts
                        .or_default(&row.key().into())
                        .insert(commodity.into(), shift);
                }
            }
        }
    }
}
