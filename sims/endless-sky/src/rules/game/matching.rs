//! Testing a filter (spec 7). The order of the tests matters to the remembered search.

use std::sync::Arc;

use sametick_core::{Budget, OverBudget};

use super::{Game, Remembered};
use crate::name::{Name, NameSet};
use crate::rules::filter::Reach;
use crate::rules::galaxy::Searches;
use crate::rules::origin::Written;
use crate::rules::pilot::Pilot;
use crate::{Filter, Galaxy, Planet, Reason, RuleError, System, Test};

/// The system that a filter's `distance` is counted from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Viewpoint<'a> {
    /// QUIRK: `distance` is then skipped, so that `not distance` never matches (7).
    Nowhere,
    Origin(&'a Name),
    /// An action's filter, whose own `distance` became `near` this system when it was made.
    MadeIn(&'a Name),
}

impl<'a> Viewpoint<'a> {
    pub(super) fn origin_for(self, filter: &Filter) -> Option<&'a Name> {
        match self {
            Self::Origin(system) => Some(system),
            Self::MadeIn(system) if filter.near.is_none() => Some(system),
            _ => None,
        }
    }

    fn for_sub_filters(self) -> Self {
        if let Self::MadeIn(_) = self { Self::Nowhere } else { self }
    }
}

/// The first demand of a filter that a place does not meet, with its index among its kind.
/// They are in the order of a planet's tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mismatch {
    Invalid,
    VisitedPlanet,
    Category,
    Government,
    Planet,
    Attributes(usize),
    Not(usize),
    Outfits(usize),
    System,
    Visited,
    Neighbor(usize),
    Near,
    Distance,
}

type Verdict = Result<Option<Mismatch>, OverBudget>;

pub(crate) struct Matcher<'a> {
    galaxy: &'a Galaxy,
    pilot: &'a Pilot,
    remembered: &'a mut Option<Remembered>,
    searches: &'a mut Searches,
    budget: &'a mut Budget,
}

impl Game {
    /// Why a planet does not match a filter, or `None` if it does. Its `distance` lines count from
    /// the system `origin`, and are skipped without one.
    pub fn match_planet(
        &mut self,
        filter: &Filter,
        planet: &str,
        origin: Option<&str>,
    ) -> Result<Option<Reason>, RuleError> {
        let galaxy = Arc::clone(&self.galaxy);
        let (planet, from) = (galaxy.planet(planet)?, viewpoint(&galaxy, origin)?);
        let mismatch = self.matcher().planet(filter, planet, from)?;
        mismatch.map(|it| self.explain_planet(Test::Filter, filter, planet, from, it)).transpose()
    }

    /// Why a system does not match a filter, or `None` if it does.
    pub fn match_system(
        &mut self,
        filter: &Filter,
        system: &str,
        origin: Option<&str>,
    ) -> Result<Option<Reason>, RuleError> {
        let galaxy = Arc::clone(&self.galaxy);
        let (system, from) = (galaxy.system(system)?, viewpoint(&galaxy, origin)?);
        let mismatch = self.matcher().system(filter, system, from)?;
        mismatch.map(|it| self.explain_system(Test::Filter, filter, system, from, it)).transpose()
    }

    /// The planets, and then the systems, that match a filter, each in name order.
    pub fn matches(
        &mut self,
        filter: &Filter,
        origin: Option<&str>,
    ) -> Result<(Vec<String>, Vec<String>), RuleError> {
        let galaxy = Arc::clone(&self.galaxy);
        let from = viewpoint(&galaxy, origin)?;
        let mut matcher = self.matcher();
        let (mut planets, mut systems) = (Vec::new(), Vec::new());
        for planet in galaxy.planets() {
            if matcher.planet(filter, planet, from)?.is_none() {
                planets.push(planet.name().to_owned());
            }
        }
        for system in galaxy.systems() {
            if matcher.system(filter, system, from)?.is_none() {
                systems.push(system.name().to_owned());
            }
        }
        Ok((planets, systems))
    }

    pub(crate) fn matcher(&mut self) -> Matcher<'_> {
        let Self { galaxy, pilot, remembered, searches, budget, .. } = self;
        Matcher { galaxy, pilot, remembered, searches, budget }
    }
}

fn viewpoint<'a>(galaxy: &'a Galaxy, origin: Option<&str>) -> Result<Viewpoint<'a>, RuleError> {
    let Some(origin) = origin else { return Ok(Viewpoint::Nowhere) };
    Ok(Viewpoint::Origin(&galaxy.system(origin)?.name))
}

/// Whether there is a list, and the name is not on it.
fn excludes(list: &Option<Written<NameSet>>, name: Option<&Name>) -> bool {
    list.as_ref().is_some_and(|list| !name.is_some_and(|name| list.value.contains(name)))
}

/// The first list of which no member is met.
fn unmet(lists: &[Written<Vec<Name>>], is_met: impl Fn(&Name) -> bool) -> Option<usize> {
    lists.iter().position(|list| !list.value.iter().any(&is_met))
}

impl Matcher<'_> {
    pub(crate) fn planet(
        &mut self,
        filter: &Filter,
        planet: &Planet,
        from: Viewpoint<'_>,
    ) -> Verdict {
        self.budget.spend(1 + filter.size)?;
        let galaxy = self.galaxy;
        let Some(system) = galaxy.home(planet).filter(|_| planet.valid) else {
            return Ok(Some(Mismatch::Invalid));
        };
        if filter.visited_planet.is_some() && !self.pilot.visited_planets.contains(&planet.name) {
            return Ok(Some(Mismatch::VisitedPlanet));
        }
        if filter.category.is_some() {
            return Ok(Some(Mismatch::Category));
        }
        if excludes(&filter.governments, planet.government.as_ref()) {
            return Ok(Some(Mismatch::Government));
        }
        if excludes(&filter.planets, Some(&planet.name)) {
            return Ok(Some(Mismatch::Planet));
        }
        if let Some(index) = unmet(&filter.attributes, |name| planet.attributes.contains(name)) {
            return Ok(Some(Mismatch::Attributes(index)));
        }
        for (index, excluded) in filter.not.iter().enumerate() {
            if self.planet(excluded, planet, from.for_sub_filters())?.is_none() {
                return Ok(Some(Mismatch::Not(index)));
            }
        }
        if let Some(index) = unmet(&filter.outfits, |outfit| galaxy.sells(planet, outfit)) {
            return Ok(Some(Mismatch::Outfits(index)));
        }
        match self.identity(filter, system) {
            None => self.surroundings(filter, system, from),
            mismatch => Ok(mismatch),
        }
    }

    /// QUIRK: `planet` lines are ignored, so that `not planet X` rules out every system (7).
    pub(crate) fn system(
        &mut self,
        filter: &Filter,
        system: &System,
        from: Viewpoint<'_>,
    ) -> Verdict {
        self.budget.spend(1 + filter.size)?;
        if filter.category.is_some() {
            return Ok(Some(Mismatch::Category));
        }
        if let Some(mismatch) = self.identity(filter, system) {
            return Ok(Some(mismatch));
        }
        if excludes(&filter.governments, system.government.as_ref()) {
            return Ok(Some(Mismatch::Government));
        }
        let has = |name: &Name| {
            system.attributes.contains(name)
                || self.galaxy.visible(system).any(|planet| planet.attributes.contains(name))
        };
        if let Some(index) = unmet(&filter.attributes, has) {
            return Ok(Some(Mismatch::Attributes(index)));
        }
        for (index, excluded) in filter.not.iter().enumerate() {
            if self.system(excluded, system, from.for_sub_filters())?.is_none() {
                return Ok(Some(Mismatch::Not(index)));
            }
        }
        self.surroundings(filter, system, from)
    }

    fn identity(&self, filter: &Filter, system: &System) -> Option<Mismatch> {
        if !system.is_valid() {
            Some(Mismatch::Invalid)
        } else if excludes(&filter.systems, Some(&system.name)) {
            Some(Mismatch::System)
        } else if filter.visited.is_some() && !self.pilot.visited_systems.contains(&system.name) {
            Some(Mismatch::Visited)
        } else {
            None
        }
    }

    fn surroundings(&mut self, filter: &Filter, system: &System, from: Viewpoint<'_>) -> Verdict {
        for (index, neighbor) in filter.neighbors.iter().enumerate() {
            if !self.has_neighbor(neighbor, system, from.for_sub_filters())? {
                return Ok(Some(Mismatch::Neighbor(index)));
            }
        }
        if let Some((centre, reach)) = &filter.near
            && !self.is_within(centre, reach.value, system)?
        {
            return Ok(Some(Mismatch::Near));
        }
        if let Some((reach, origin)) = filter.distance().zip(from.origin_for(filter))
            && !self.is_within(origin, reach.value, system)?
        {
            return Ok(Some(Mismatch::Distance));
        }
        Ok(None)
    }

    fn has_neighbor(
        &mut self,
        filter: &Filter,
        system: &System,
        from: Viewpoint<'_>,
    ) -> Result<bool, OverBudget> {
        let galaxy = self.galaxy;
        for link in galaxy.links(system) {
            if self.system(filter, link, from)?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// QUIRK: a wider search that is remembered answers, even if an event has made it stale (6).
    fn is_within(
        &mut self,
        centre: &Name,
        reach: Reach,
        system: &System,
    ) -> Result<bool, OverBudget> {
        let Reach { least, most, travel } = reach;
        let serves =
            |it: &&Remembered| it.centre == *centre && it.travel == travel && it.limit >= most;
        let jumps = match self.remembered.as_ref().filter(serves) {
            Some(remembered) => remembered.distances.to(system),
            None => {
                let distances =
                    self.searches.fresh(self.galaxy, centre, travel, most, self.budget)?;
                let search = Remembered { centre: centre.clone(), travel, limit: most, distances };
                self.remembered.insert(search).distances.to(system)
            }
        };
        let jumps = if jumps > most { -1 } else { jumps };
        Ok(jumps >= least)
    }
}
