//! Picking a mission's stops and destination, and counting its jumps (spec 7, 9.2).

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Game;
use super::matching::Viewpoint;
use crate::name::Name;
use crate::rules::galaxy::Port;
use crate::rules::mission::Progress;
use crate::{Filter, Galaxy, Mission, Planet, RuleError, System, Travel};

/// What a planet is picked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Purpose {
    pub(crate) is_destination: bool,
    /// Whether planets where the pilot cannot land count too.
    pub(crate) ignores_landing: bool,
}

impl Purpose {
    pub(crate) fn of(mission: &Mission, is_destination: bool) -> Self {
        Self {
            is_destination,
            ignores_landing: mission.clearance.granted || mission.clearance.ignored,
        }
    }
}

/// The way through a mission's waypoints and stopovers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tour {
    pub(crate) end: Name,
    pub(crate) jumps: i32,
    pub(crate) has_gap: bool,
}

impl Game {
    /// Steps 1 to 3.
    pub(super) fn pick_route(
        &mut self,
        mission: &Mission,
    ) -> Result<Option<(Progress, Name)>, RuleError> {
        let galaxy = Arc::clone(&self.galaxy);
        let (mut waypoints, mut stopovers) = self.named_stops(mission);
        for filter in &mission.waypoints.filters {
            let systems = self.systems_to_pick(&galaxy, filter)?;
            let Some(system) = self.pick(&systems, "waypoint") else { return Ok(None) };
            waypoints.insert(system.name.clone());
        }
        waypoints.remove(&self.pilot.system);
        for filter in &mission.stopovers.filters {
            let planets = self.planets_to_pick(&galaxy, filter, Purpose::of(mission, false))?;
            let Some(planet) = self.pick(&planets, "stopover") else { return Ok(None) };
            stopovers.insert(planet.name.clone());
        }
        let destination = match self.fixed_destination(mission)? {
            Some(name) => name,
            None => {
                let filter = &mission.destination.filter;
                let planets = self.planets_to_pick(&galaxy, filter, Purpose::of(mission, true))?;
                let Some(planet) = self.pick(&planets, "destination") else { return Ok(None) };
                planet.name.clone()
            }
        };
        Ok(Some((Progress { waypoints, stopovers, ..Progress::default() }, destination)))
    }

    /// The named waypoints, and the named stopovers that are valid.
    pub(crate) fn named_stops(&self, mission: &Mission) -> (BTreeSet<Name>, BTreeSet<Name>) {
        let waypoints = mission.waypoints.named.iter().map(|named| named.value.clone());
        let stopovers = mission.stopovers.named.iter().map(|named| named.value.clone());
        let valid = stopovers.filter(|name| self.galaxy.valid_planet(name).is_some());
        (waypoints.collect(), valid.collect())
    }

    /// The destination, unless it is to be picked.
    pub(crate) fn fixed_destination(&self, mission: &Mission) -> Result<Option<Name>, RuleError> {
        Ok(match &mission.destination.named {
            Some(named) if self.galaxy.valid_planet(&named.value).is_some() => {
                Some(named.value.clone())
            }
            None if !mission.destination.filter.is_empty() => None,
            // QUIRK: a destination that is not on the map is this planet (9.2).
            _ => Some(self.landed_on()?),
        })
    }

    pub(crate) fn systems_to_pick<'g>(
        &mut self,
        galaxy: &'g Galaxy,
        filter: &Filter,
    ) -> Result<Vec<&'g System>, RuleError> {
        let origin = self.pilot.system.clone();
        let mut matcher = self.matcher();
        let mut found = Vec::new();
        for system in galaxy.systems().filter(|system| !system.is_inaccessible()) {
            if matcher.system(filter, system, Viewpoint::Origin(&origin))?.is_none() {
                found.push(system);
            }
        }
        Ok(found)
    }

    pub(crate) fn planets_to_pick<'g>(
        &mut self,
        galaxy: &'g Galaxy,
        filter: &Filter,
        purpose: Purpose,
    ) -> Result<Vec<&'g Planet>, RuleError> {
        self.budget.spend(galaxy.planets().len() as u64)?;
        let origin = self.pilot.system.clone();
        let mut found = Vec::new();
        for planet in galaxy.planets() {
            if self.is_eligible(planet, filter, purpose)?
                && self.matcher().planet(filter, planet, Viewpoint::Origin(&origin))?.is_none()
            {
                found.push(planet);
            }
        }
        Ok(found)
    }

    pub(crate) fn is_eligible(
        &mut self,
        planet: &Planet,
        filter: &Filter,
        purpose: Purpose,
    ) -> Result<bool, RuleError> {
        if self.galaxy.home(planet).is_none_or(System::is_inaccessible) {
            return Ok(false);
        }
        if filter.names_planet(&planet.name) {
            return Ok(true);
        }
        let lacks_service = purpose.is_destination && !planet.port.has_any(Port::OFFERS_MISSIONS);
        if planet.is_wormhole() || lacks_service {
            return Ok(false);
        }
        Ok(purpose.ignores_landing || self.can_land_on(planet)?)
    }

    pub(super) fn pick<'a, T>(&mut self, list: &'a [T], decides: &'static str) -> Option<&'a T> {
        if list.is_empty() {
            return None;
        }
        list.get(self.rng.int(list.len() as u32, decides) as usize)
    }

    /// Step 6.
    pub(super) fn route_jumps(
        &mut self,
        stops: &Progress,
        destination: &Name,
        travel: Travel,
    ) -> Result<i32, RuleError> {
        let tour = self.tour(&stops.waypoints, &stops.stopovers, travel)?;
        let distances = self.search(&tour.end, travel)?;
        let last_leg = self.galaxy.home_of(destination).map_or(-1, |system| distances.to(system));
        Ok(tour.jumps.wrapping_add(last_leg))
    }

    /// QUIRK: it goes to the nearest stop each time, and a leg with no route adds -1 (9.2).
    pub(crate) fn tour(
        &mut self,
        waypoints: &BTreeSet<Name>,
        stopovers: &BTreeSet<Name>,
        travel: Travel,
    ) -> Result<Tour, RuleError> {
        let galaxy = Arc::clone(&self.galaxy);
        let homes = stopovers.iter().filter_map(|planet| Some(&galaxy.home_of(planet)?.name));
        let mut left: Vec<&Name> = waypoints.iter().chain(homes).collect();
        let mut tour = Tour { end: self.pilot.system.clone(), jumps: 0, has_gap: false };
        while !left.is_empty() {
            self.budget.spend(2 * left.len() as u64)?;
            let distances = self.search(&tour.end, travel)?;
            let jumps =
                left.iter().map(|stop| galaxy.any_system(stop).map_or(-1, |it| distances.to(it)));
            let nearest = jumps.zip(0..).filter(|&(jumps, _)| jumps >= 0).min();
            let (leg, index) = nearest.unwrap_or((-1, 0));
            tour.end = left.remove(index).clone();
            tour.jumps = tour.jumps.wrapping_add(leg);
            tour.has_gap |= leg < 0;
        }
        Ok(tour)
    }
}
