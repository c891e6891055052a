//! Gathering what files define, and making a catalog of it.

use std::collections::{BTreeMap, BTreeSet};

use super::effects::Modifier;
use super::facts::{self, Lore};
use super::inheritance::{Allowance, trim};
use super::{Content, attacks};
use crate::files::error::{FileError, FileErrorKind, excerpt};
use crate::files::wml::node::Node;
use crate::files::wml::source::Expansion;
use crate::rules::facts::stock::{Movetype, Race};
use crate::{Catalog, Faction};

/// A `[unit_type]`, and the reading that it came from.
struct Definition {
    node: Node,
    reading: usize,
    added: bool,
}

pub(super) struct Definitions {
    catalog: Catalog,
    lore: Lore,
    global_traits: BTreeSet<String>,
    types: BTreeMap<String, Definition>,
    readings: Vec<Expansion>,
    pub(super) notes: Vec<String>,
}

impl Definitions {
    pub(super) fn over(catalog: Catalog) -> Self {
        Self {
            global_traits: catalog.tables().global_traits.iter().cloned().collect(),
            catalog,
            lore: Lore::default(),
            types: BTreeMap::new(),
            readings: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Takes in one file's tree. The first definition of a name counts.
    pub(super) fn gather(&mut self, tree: Node, expansion: Expansion, added: bool) {
        self.readings.push(expansion);
        let mut repeated = BTreeSet::new();
        for (tag, node) in tree.children {
            match tag.as_str() {
                "era" => self.gather_era(&node),
                "units" => {
                    for (tag, node) in node.children {
                        repeated.extend(self.gather_one(&tag, node, added));
                    }
                }
                _ => {}
            }
        }
        if added && !repeated.is_empty() {
            let names: Vec<String> = repeated.into_iter().collect();
            self.notes.push(format!("defined again, which the game ignores: {}", names.join(", ")));
        }
    }

    /// Gives what to call the node, if its name was taken.
    fn gather_one(&mut self, tag: &str, mut node: Node, added: bool) -> Option<String> {
        let name = node.text(if tag == "movetype" { "name" } else { "id" }).to_owned();
        let is_built_in = self.catalog.get(&name).is_some();
        let tables = self.catalog.tables_mut();
        match tag {
            "unit_type" if name.is_empty() => {
                self.notes.push("a `[unit_type]` without an `id` is left out".to_owned());
            }
            "unit_type" if !is_built_in && !self.types.contains_key(&name) => {
                trim(&mut node);
                self.types
                    .insert(name, Definition { node, reading: self.readings.len() - 1, added });
            }
            "movetype" if !tables.movetypes.contains_key(&name) => {
                let defense = attacks::table(&node, "defense");
                let resistance = attacks::table(&node, "resistance");
                tables.movetypes.insert(name, Movetype { defense, resistance });
            }
            "race" if !tables.races.contains_key(&name) => {
                let altered = node.tagged("trait").filter_map(Modifier::altered_trait);
                self.lore.race_remarks.insert(name.clone(), altered.collect());
                tables.races.insert(name, race(&node));
            }
            "trait" if self.global_traits.insert(name.clone()) => {
                if facts::is_compulsory(&node) {
                    self.lore.compulsory_globals.insert(name.clone());
                }
                self.notes.extend(Modifier::altered_trait(&node));
                tables.global_traits.push(name);
            }
            "unit_type" | "movetype" | "race" | "trait" => {
                return Some(format!("[{tag}] {}", excerpt(name.as_bytes())));
            }
            "resistance_defaults" | "terrain_defaults" => {
                self.notes.push(format!("`[{tag}]` for `{name}` is not modelled"));
            }
            _ => {}
        }
        None
    }

    /// An era's faction whose name is taken goes by `ERA/NAME`.
    fn gather_era(&mut self, era: &Node) {
        let factions = &mut self.catalog.tables_mut().factions;
        for side in era.tagged("multiplayer_side") {
            let list = |key| side.list(key).map(str::to_owned).collect();
            let faction = Faction { recruit: list("recruit"), leader: list("leader") };
            let name = match factions.get(side.text("id")) {
                _ if faction.recruit.is_empty() => continue,
                Some(known) if *known != faction => {
                    format!("{}/{}", era.text("id"), side.text("id"))
                }
                _ => side.text("id").to_owned(),
            };
            factions.entry(name).or_insert(faction);
        }
    }

    pub(super) fn resolve(mut self) -> Result<Content, FileError> {
        let mut allowance = Allowance::new();
        let mut inherited = BTreeMap::new();
        for name in self.types.keys() {
            self.inherit(name, &mut inherited, &mut allowance)?;
        }
        let mut catalog = self.catalog.clone();
        for (name, node) in inherited {
            let facts = facts::unit_type(node, self.catalog.tables(), &self.lore, &mut allowance);
            let facts = facts.map_err(|error| self.blame(name, error))?;
            let too_large = |error| FileError::new(FileErrorKind::TooLarge, error);
            catalog.add(name, facts).map_err(|error| self.blame(name, too_large(error)))?;
        }
        self.types.retain(|_, definition| definition.added);
        self.notes.dedup();
        Ok(Content { catalog, added: self.types.into_keys().collect(), notes: self.notes })
    }

    /// Lays a type over its `[base_unit]`, after the same for that one.
    fn inherit<'a>(
        &'a self,
        name: &'a str,
        inherited: &mut BTreeMap<&'a str, Node>,
        allowance: &mut Allowance,
    ) -> Result<(), FileError> {
        let mut waiting = Vec::new();
        let mut seen = BTreeSet::new();
        let mut next = Some(name);
        while let Some(name) = next.filter(|name| !inherited.contains_key(name)) {
            if !seen.insert(name) {
                let message =
                    format!("`{name}` is its own `[base_unit]`, by way of itself or others");
                return Err(self.blame(name, FileError::new(FileErrorKind::Invalid, message)));
            }
            next = self.base_of(name)?;
            waiting.push((name, next));
        }
        for (name, base) in waiting.into_iter().rev() {
            let own = &self.types[name].node;
            let node = match base {
                Some(base) => allowance.lay(own, &inherited[base]),
                None => Ok(own.clone()),
            };
            inherited.insert(name, node.map_err(|error| self.blame(name, error))?);
        }
        Ok(())
    }

    fn base_of(&self, name: &str) -> Result<Option<&str>, FileError> {
        let Some(base) = self.types[name].node.child("base_unit") else { return Ok(None) };
        let base = base.text("id");
        if self.types.contains_key(base) {
            return Ok(Some(base));
        }
        let message = if self.catalog.get(base).is_some() {
            format!(
                "`{name}` is based on the core type `{base}`, which needs the game's data folder"
            )
        } else {
            let known = self.types.keys().map(String::as_str);
            sametick_core::UnknownName::new("base unit", base, known).to_string()
        };
        Err(self.blame(name, FileError::new(FileErrorKind::Missing, message)))
    }

    fn blame(&self, name: &str, error: FileError) -> FileError {
        let Definition { node, reading, .. } = &self.types[name];
        self.readings[*reading].blame(node.offset, error)
    }
}

fn race(node: &Node) -> Race {
    let mut last = BTreeMap::new();
    let mut traits = Vec::new();
    for own in node.tagged("trait") {
        traits.push(own.text("id").to_owned());
        last.insert(own.text("id"), facts::is_compulsory(own));
    }
    Race {
        num_traits: node.number("num_traits").unwrap_or(0),
        global_traits: !node.is_true("ignore_global_traits"),
        compulsory: traits.iter().filter(|id| last[id.as_str()]).cloned().collect(),
        traits,
        undead_variation: node.text("undead_variation").to_owned(),
    }
}
