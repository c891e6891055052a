//! What follows from the definitions as a whole (spec 4.3).

use super::planet::UNINHABITED;
use super::{Galaxy, Passage, Planet, PlanetId, System, SystemId};
use crate::name::NameMap;

impl Galaxy {
    /// Ends a batch of changes. The game looks validity and governments up whenever it needs
    /// them, so those are always renewed. What the survey finds goes stale until the next one.
    pub(crate) fn settle(&mut self, survey: bool) {
        for planet in &mut self.planets {
            let mut holders = planet.systems.iter().map(|id| &self.systems[id.0]);
            let home = holders.clone().next();
            planet.valid = planet.defined && home.is_some() && holders.all(System::is_valid);
            planet.government = planet.own_government.clone().or_else(|| home?.government.clone());
            if let Some(home) = home {
                planet.system = home.name.clone();
            }
        }
        let systems = self.system_ids.sorted().into_iter().map(|(_, &id)| id);
        self.valid_systems = systems.filter(|id| self.systems[id.0].is_valid()).collect();
        let planets = self.planet_ids.sorted().into_iter().map(|(_, &id)| id);
        self.valid_planets = planets.filter(|id| self.planets[id.0].valid).collect();
        if survey {
            self.survey();
        }
    }

    fn survey(&mut self) {
        for index in 0..self.planets.len() {
            let planet = &self.planets[index];
            if planet.systems.len() > 1 && !planet.is_wormhole() {
                self.planets[index].passage = Some(Passage::Surveyed(self.ring(PlanetId(index))));
            }
        }
        for index in 0..self.systems.len() {
            let system = &self.systems[index];
            if !system.is_open() {
                self.systems[index].links.clear();
                continue;
            }
            let written = system.written_links.sorted().into_iter().map(|(_, &id)| id);
            let links = written.filter(|id| self.systems[id.0].is_open()).collect();
            let has_people = |planet: &Planet| {
                planet.is_inhabited() && !planet.is_wormhole() && !planet.restricted
            };
            let inhabited = self.visible(system).any(has_people);
            self.systems[index].links = links;
            self.systems[index].attributes.set(&UNINHABITED, !inhabited);
        }
        let open = self.systems.iter().filter(|system| system.is_open());
        let mut eastwards: Vec<&System> = open.collect();
        eastwards.sort_by(|one, other| one.position()[0].total_cmp(&other.position()[0]));
        self.eastwards = eastwards.into_iter().map(|system| system.id).collect();
    }

    /// The exits of a planet in several systems: from each where it is visible to the next.
    fn ring(&self, planet: PlanetId) -> NameMap<SystemId> {
        let holders = &self.planets[planet.0].systems;
        let mut exits = NameMap::default();
        for (id, &next) in holders.iter().zip(holders.iter().cycle().skip(1)) {
            let system = &self.systems[id.0];
            if system.objects.iter().any(|object| object.planet == planet && object.visible) {
                exits.insert(system.name.clone(), next);
            }
        }
        exits
    }
}
