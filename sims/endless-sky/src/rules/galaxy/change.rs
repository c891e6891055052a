//! Definitions, whether a data file or an event gives them (spec 4, 10.5).

use super::{Galaxy, Government, Planet, PlanetEdit, System, SystemEdit};
use crate::name::{Name, NameSet};

/// One definition, read and ready to apply.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    System(Name, Vec<SystemEdit>),
    Planet(Name, Vec<PlanetEdit>),
    /// Each edit of the list of entrances, with the exit of one that is added.
    Wormhole(Name, Vec<(ListEdit, Option<Name>)>),
    Government(Name, Vec<GovernmentEdit>),
    Outfitter(Name, Vec<Name>),
    Link(Name, Name),
    Unlink(Name, Name),
}

#[derive(Clone, Debug)]
pub(crate) enum ListEdit {
    Clear,
    Add(Name),
    Remove(Name),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum GovernmentEdit {
    Starting(f64),
    Least(f64),
    Most(f64),
}

impl ListEdit {
    pub(super) fn apply(&self, list: &mut NameSet) {
        match self {
            Self::Clear => list.clear(),
            Self::Add(name) => list.add(name.clone()),
            Self::Remove(name) => list.remove(name),
        }
    }
}

impl Change {
    /// Whether a filter or a search could tell. Most events only rewrite text and fleets.
    pub(crate) fn matters(&self, galaxy: &Galaxy) -> bool {
        match self {
            Self::System(_, edits) => !edits.is_empty(),
            Self::Planet(name, edits) => !edits.is_empty() || galaxy.valid_planet(name).is_none(),
            Self::Government(..) => false,
            _ => true,
        }
    }

    pub(crate) fn needs_survey(&self) -> bool {
        matches!(self, Self::System(..) | Self::Link(..) | Self::Unlink(..))
    }
}

impl Galaxy {
    /// Applies one of a batch of changes, which [`settle`](Self::settle) must end.
    pub(crate) fn apply(&mut self, change: &Change) {
        match change {
            Change::System(name, edits) => {
                let id = self.system_id(name);
                edits.iter().for_each(|edit| self.edit_system(id, edit));
            }
            Change::Planet(name, edits) => {
                let id = self.planet_id(name);
                self.planets[id.0].define(edits);
            }
            Change::Wormhole(name, edits) => self.define_wormhole(name, edits),
            Change::Government(name, edits) => {
                let government = self.governments.or_default(name);
                for edit in edits {
                    match *edit {
                        GovernmentEdit::Starting(value) => government.starting_reputation = value,
                        GovernmentEdit::Least(value) => government.least_reputation = value,
                        GovernmentEdit::Most(value) => government.most_reputation = value,
                    }
                }
            }
            Change::Outfitter(name, outfits) => {
                let stock = self.outfitters.or_default(name);
                outfits.iter().for_each(|outfit| stock.add(outfit.clone()));
            }
            Change::Link(one, other) => {
                for (from, to) in [(one, other), (other, one)] {
                    let from = self.system_id(from);
                    self.link(from, to);
                }
            }
            Change::Unlink(one, other) => {
                for (from, to) in [(one, other), (other, one)] {
                    let from = self.system_id(from);
                    self.systems[from.0].written_links.remove(to);
                }
            }
        }
    }

    /// Forgets the thing that a definition after `overwrite` is about.
    pub(crate) fn forget(&mut self, change: &Change) {
        match change {
            Change::System(name, _) => {
                let id = self.system_id(name);
                self.remove_objects(id, |_| true);
                self.systems[id.0] = System::new(id, name.clone());
            }
            // QUIRK: it also forgets which systems hold it, and so leaves the map (3).
            Change::Planet(name, _) => {
                let id = self.planet_id(name);
                self.planets[id.0] = Planet::new(name.clone());
            }
            Change::Wormhole(name, _) => self.wormholes.remove(name),
            Change::Government(name, _) => {
                self.governments.insert(name.clone(), Government::default())
            }
            Change::Outfitter(name, _) => self.outfitters.remove(name),
            Change::Link(..) | Change::Unlink(..) => {}
        }
    }

    fn define_wormhole(&mut self, name: &Name, edits: &[(ListEdit, Option<Name>)]) {
        for (edit, exit) in edits {
            let exit = exit.as_ref().map(|exit| self.system_id(exit));
            let exits = self.wormholes.or_default(name);
            match (edit, exit) {
                (ListEdit::Clear, _) => exits.clear(),
                (ListEdit::Add(from), Some(exit)) => exits.insert(from.clone(), exit),
                (ListEdit::Remove(from), _)
                    if exit.is_none() || exits.get(from) == exit.as_ref() =>
                {
                    exits.remove(from);
                }
                _ => {}
            }
        }
    }
}
