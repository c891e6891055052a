//! Star systems (spec 4.1).

use super::{Galaxy, ListEdit, PlanetId, SystemId};
use crate::name::{Name, NameMap, NameSet};

/// A star system.
#[derive(Clone, Debug)]
pub struct System {
    pub(crate) id: SystemId,
    pub(crate) name: Name,
    pub(super) position: Option<[f64; 2]>,
    pub(crate) government: Option<Name>,
    pub(crate) attributes: NameSet,
    pub(super) written_links: NameMap<SystemId>,
    /// The written links that the last survey found open, in name order.
    pub(super) links: Vec<SystemId>,
    pub(super) objects: Vec<Object>,
    pub(crate) prices: NameMap<i32>,
    pub(super) jump_range: f64,
    pub(super) inaccessible: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Object {
    pub(super) planet: PlanetId,
    pub(super) visible: bool,
}

/// One line of a system's definition.
#[derive(Clone, Debug)]
pub(crate) enum SystemEdit {
    Position([f64; 2]),
    Government(Option<Name>),
    Attributes(ListEdit),
    Links(ListEdit),
    AddObject { planet: Name, visible: bool },
    RemoveObject(Name),
    ClearObjects,
    Price(Name, i32),
    ClearPrices,
    JumpRange(f64),
    Inaccessible(bool),
}

impl System {
    pub(super) fn new(id: SystemId, name: Name) -> Self {
        Self {
            id,
            name,
            position: None,
            government: None,
            attributes: NameSet::default(),
            written_links: NameMap::default(),
            links: Vec::new(),
            objects: Vec::new(),
            prices: NameMap::default(),
            jump_range: 0.0,
            inaccessible: false,
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its place on the map, with y growing southwards.
    pub fn position(&self) -> [f64; 2] {
        self.position.unwrap_or_default()
    }

    /// Its government.
    pub fn government(&self) -> Option<&str> {
        self.government.as_deref()
    }

    /// Its attributes, in name order.
    pub fn attributes(&self) -> impl Iterator<Item = &str> {
        self.attributes.names()
    }

    /// Whether it is marked `inaccessible`.
    pub fn is_inaccessible(&self) -> bool {
        self.inaccessible
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.position.is_some()
    }

    pub(super) fn is_open(&self) -> bool {
        self.is_valid() && !self.inaccessible
    }
}

impl Galaxy {
    pub(super) fn edit_system(&mut self, id: SystemId, edit: &SystemEdit) {
        let system = &mut self.systems[id.0];
        match edit {
            SystemEdit::Position(position) => system.position = Some(*position),
            SystemEdit::Government(government) => system.government.clone_from(government),
            SystemEdit::Attributes(edit) => edit.apply(&mut system.attributes),
            SystemEdit::Links(ListEdit::Clear) => system.written_links.clear(),
            SystemEdit::Links(ListEdit::Remove(other)) => system.written_links.remove(other),
            SystemEdit::Links(ListEdit::Add(other)) => self.link(id, other),
            SystemEdit::AddObject { planet, visible } => self.add_object(id, planet, *visible),
            SystemEdit::RemoveObject(planet) => {
                let planet = self.planet_id(planet);
                self.remove_objects(id, |object| object.planet == planet);
            }
            SystemEdit::ClearObjects => self.remove_objects(id, |_| true),
            SystemEdit::Price(commodity, price) => system.prices.insert(commodity.clone(), *price),
            SystemEdit::ClearPrices => system.prices.clear(),
            SystemEdit::JumpRange(range) => system.jump_range = *range,
            SystemEdit::Inaccessible(flag) => system.inaccessible = *flag,
        }
    }

    /// Links one way.
    pub(super) fn link(&mut self, from: SystemId, to: &Name) {
        let target = self.system_id(to);
        if target != from {
            self.systems[from.0].written_links.insert(to.clone(), target);
        }
    }

    pub(super) fn remove_objects(&mut self, id: SystemId, which: impl Fn(&Object) -> bool) {
        for object in self.systems[id.0].objects.extract_if(.., |object| which(object)) {
            self.planets[object.planet.0].systems.retain(|&holder| holder != id);
        }
    }

    fn add_object(&mut self, id: SystemId, planet: &Name, visible: bool) {
        let planet = self.planet_id(planet);
        self.systems[id.0].objects.push(Object { planet, visible });
        let holders = &mut self.planets[planet.0].systems;
        if !holders.contains(&id) {
            holders.push(id);
        }
    }
}
