//! Names that nothing defines, where that need not be a fault.

use super::{Finding, FindingKind, Review};
use crate::name::{Name, NameSet};
use crate::rules::data::Dangling;
use crate::rules::galaxy::Change;
use crate::rules::origin::Quote;
use crate::{Filter, GameData, Mission};

/// The places and governments that the data or any event defines.
#[derive(Default)]
struct Defined {
    systems: NameSet,
    planets: NameSet,
    governments: NameSet,
}

impl Defined {
    fn of(data: &GameData) -> Self {
        let mut defined = Self::default();
        for system in data.galaxy.systems() {
            defined.systems.add(system.name.clone());
            system.government.iter().for_each(|name| defined.governments.add(name.clone()));
        }
        for planet in data.galaxy.planets() {
            defined.planets.add(planet.name.clone());
            planet.government.iter().for_each(|name| defined.governments.add(name.clone()));
        }
        for (name, _) in data.galaxy.governments.sorted() {
            defined.governments.add(name.clone());
        }
        for change in data.events.sorted().into_iter().flat_map(|(_, event)| &event.changes) {
            match &change.value {
                Change::System(name, _) => defined.systems.add(name.clone()),
                Change::Planet(name, _) => defined.planets.add(name.clone()),
                Change::Government(name, _) => defined.governments.add(name.clone()),
                _ => {}
            }
        }
        defined
    }

    fn unknown<'a>(&self, filter: &'a Filter) -> Vec<(&'static str, &'a Name, &'a Quote)> {
        let lists = [
            ("system", &filter.systems, &self.systems),
            ("planet", &filter.planets, &self.planets),
            ("government", &filter.governments, &self.governments),
        ];
        let mut unknown = Vec::new();
        for (noun, list, defined) in lists {
            if let Some(list) = list {
                let missing =
                    list.value.sorted().into_iter().filter(|(name, _)| !defined.contains(name));
                unknown.extend(missing.map(|(name, _)| (noun, name, &list.quote)));
            }
        }
        if let Some((centre, reach)) =
            filter.near.as_ref().filter(|(it, _)| !self.systems.contains(it))
        {
            unknown.push(("system", centre, &reach.quote));
        }
        unknown
    }
}

/// Adds a doubt for each such name, unless its line has a fault already.
pub(super) fn review(data: &GameData, review: &mut Review, missions: &[&Mission]) {
    review.doubts.extend(data.dangling.iter().map(dangling_doubt));
    let defined = Defined::of(data);
    review.faults.sort();
    for mission in missions {
        let filters = [&mission.source.filter, &mission.destination.filter, &mission.complete_at];
        let stops = mission.waypoints.filters.iter().chain(&mission.stopovers.filters);
        let parts = filters.into_iter().chain(stops).flat_map(Filter::parts);
        let mut unknown: Vec<_> = parts.flat_map(|filter| defined.unknown(filter)).collect();
        for action in &mission.actions {
            let failed = action.fails.iter().filter(|name| data.find_mission(name).is_none());
            unknown.extend(failed.map(|name| ("mission", name, &action.heading)));
        }
        for (noun, name, line) in unknown {
            if review.faults.binary_search_by(|fault| fault.origin.cmp(&line.origin)).is_err() {
                let message = format!("no {noun} \"{name}\" is defined");
                review.doubts.push(Finding::new(
                    FindingKind::UnknownName,
                    mission,
                    &line.origin,
                    message,
                ));
            }
        }
    }
}

fn dangling_doubt(Dangling { kind, name, origin, mission }: &Dangling) -> Finding {
    Finding {
        origin: origin.clone(),
        kind: FindingKind::UnknownName,
        mission: mission.as_ref().map(ToString::to_string),
        message: format!(
            "no {kind} \"{name}\" is defined; unless another plugin has it, the game offers no \
             mission that uses it"
        ),
    }
}
