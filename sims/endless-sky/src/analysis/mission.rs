//! One mission: where it is offered, at what odds, where it leads and what stops it.

use std::sync::Arc;

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::caveats::Caveats;
use super::influence::{Influence, is_about_the_map};
use super::probe::{Probe, asked_planet};
use super::prospect::Prospect;
use super::trips::Trips;
use crate::rules::game::Viewpoint;
use crate::{
    Filter, Galaxy, Game, Mission, Origin, Place, Planet, Reason, RuleError, Test, Values,
};

const MOST_TOURS: usize = 50_000;

/// The answer of [`mission`].
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MissionReport {
    /// The mission's name.
    pub mission: String,
    /// Where it is defined.
    #[serde(flatten)]
    pub origin: Origin,
    /// The screen that offers it.
    pub place: Place,
    /// Whether the odds are a saved pilot's. Otherwise they are a new pilot's.
    pub has_pilot: bool,
    /// Whether it can be offered: on `planet` if that was asked about, and else anywhere.
    pub offered: bool,
    /// If not, the first test that fails.
    pub reason: Option<Reason>,
    /// What could change the outcome of that test.
    pub changed_by: Vec<Influence>,
    /// No pilot has a better chance than this at one landing.
    pub best_chance: f64,
    /// The planets that match its source, in name order.
    pub sources: Vec<Source>,
    /// The planet that was asked about, or else a saved pilot's own.
    pub here: Option<Source>,
    /// The planet that was asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planet: Option<String>,
    /// Where it leads from there.
    #[serde(flatten)]
    pub trips: Option<Trips>,
    /// What was assumed or left out.
    #[serde(flatten)]
    pub caveats: Caveats,
    /// The map that all this is about.
    #[serde(skip)]
    pub galaxy: Arc<Galaxy>,
}

/// A planet, and how the mission fares there.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Source {
    /// The planet.
    pub planet: String,
    /// Its system.
    pub system: String,
    /// Whether the pilot may land there.
    pub can_land: bool,
    /// The odds.
    #[serde(flatten)]
    pub prospect: Prospect,
}

/// Tries a mission on every planet and, if `from` names one, works out its trips from there.
pub fn mission(
    game: &Game,
    name: &str,
    from: Option<&str>,
    budget: &mut Budget,
) -> Result<MissionReport, RuleError> {
    let (mission, galaxy) = (game.data().mission(name)?, game.galaxy());
    let from = from.map(|planet| asked_planet(galaxy, planet)).transpose()?;
    let own = game
        .pilot
        .planet
        .as_ref()
        .filter(|_| game.is_loaded)
        .and_then(|it| galaxy.valid_planet(it));
    Probe::run(game, budget, |probe| {
        let mut sources = Vec::new();
        for planet in probe.sources(galaxy, mission)? {
            sources.push(probe.source(mission, planet)?);
        }
        let here = from.or(own).map(|planet| probe.source(mission, planet)).transpose()?;
        let trips = from.map(|_| probe.trips(mission, MOST_TOURS)).transpose()?;
        let decisive = if from.is_some() { here.as_ref() } else { most_hopeful(&sources) };
        let (reason, changed_by) = probe.verdict(galaxy, mission, decisive)?;
        let mut caveats = probe.caveats([mission]);
        caveats.warnings.extend(probe.misnamed(mission)?.iter().map(Reason::to_string));
        if probe.lacks_outfitters(mission) {
            let warning = "these files define no `outfitter`, so no planet meets an `outfits` line";
            caveats.warnings.push(warning.to_owned());
        }
        Ok(MissionReport {
            mission: name.to_owned(),
            origin: mission.origin().clone(),
            place: mission.place(),
            has_pilot: game.is_loaded,
            offered: reason.is_none(),
            reason,
            changed_by,
            best_chance: probe.best_chance(mission)?,
            sources,
            here,
            planet: from.map(|planet| planet.name().to_owned()),
            trips,
            caveats,
            galaxy: Arc::clone(&game.galaxy),
        })
    })
}

/// The first source where it is offered, or else the one where it gets furthest.
fn most_hopeful(sources: &[Source]) -> Option<&Source> {
    let progress = |source: &&Source| {
        let test = source.prospect.reason.as_ref().map(|reason| reason.test);
        (test.is_none(), test)
    };
    sources.iter().rev().max_by_key(progress)
}

impl Probe {
    /// The named stops and destination that are not on the map, and what the game makes of each.
    pub(super) fn misnamed(&mut self, mission: &Mission) -> Result<Vec<Reason>, RuleError> {
        let galaxy = Arc::clone(&self.game.galaxy);
        let waypoints =
            mission.waypoints.named.iter().filter(|it| galaxy.valid_system(&it.value).is_none());
        let stopovers =
            mission.stopovers.named.iter().filter(|it| galaxy.valid_planet(&it.value).is_none());
        let destination =
            mission.destination.named.iter().filter(|it| galaxy.valid_planet(&it.value).is_none());
        let all =
            waypoints
                .map(|named| (Test::Waypoint, named, "it can never be entered"))
                .chain(stopovers.map(|named| (Test::Stopover, named, "the game leaves it out")))
                .chain(destination.map(|named| {
                    (Test::Destination, named, "the mission ends where it is offered")
                }));
        all.map(|(test, named, outcome)| {
            let reason = self.off_the_map(test, named)?;
            Ok(Reason { values: Values::fact(format!("{outcome}: {}", reason.values)), ..reason })
        })
        .collect()
    }

    /// Whether the mission asks what planets sell, and the data does not say.
    pub(super) fn lacks_outfitters(&self, mission: &Mission) -> bool {
        let filters = [&mission.source.filter, &mission.destination.filter];
        let mut parts =
            filters.into_iter().chain(&mission.stopovers.filters).flat_map(Filter::parts);
        !self.game.galaxy.has_outfitters() && parts.any(|part| !part.outfits.is_empty())
    }

    /// The planets that pass step 1 of the offer check when the pilot lands on them.
    pub(super) fn sources<'g>(
        &mut self,
        galaxy: &'g Galaxy,
        mission: &Mission,
    ) -> Result<Vec<&'g Planet>, RuleError> {
        let candidates: Vec<&Planet> = match &mission.source.named {
            _ if mission.place() == Place::InFlight => Vec::new(),
            Some(named) => galaxy.valid_planet(&named.value).into_iter().collect(),
            None => galaxy.planets().collect(),
        };
        let asks_visits = mission.source.filter.parts().iter().any(|part| part.visited.is_some());
        self.game.forget_search();
        let mut sources = Vec::new();
        for planet in candidates {
            if asks_visits {
                self.stand_on(planet)?;
            }
            if self.game.check_source(mission, planet)?.is_none() {
                sources.push(planet);
            }
        }
        Ok(sources)
    }

    /// Why no planet is a mission's source.
    pub(super) fn why_no_source(
        &mut self,
        galaxy: &Galaxy,
        mission: &Mission,
    ) -> Result<Reason, RuleError> {
        let filter = &mission.source.filter;
        let planet = match &mission.source.named {
            _ if mission.place() == Place::InFlight => {
                let fact = "it is offered in flight, which these rules leave out";
                return Ok(Reason::new(Test::Place, &mission.place.quote, Values::fact(fact)));
            }
            Some(named) => match galaxy.valid_planet(&named.value) {
                Some(planet) => planet,
                None => return self.off_the_map(Test::Source, named),
            },
            None => {
                match self.planets_or_why_none(galaxy, Test::Source, filter, Viewpoint::Nowhere)? {
                    // It matches only until the pilot lands on it, and so has visited it.
                    Ok(planets) => planets[0],
                    Err(reason) => return Ok(reason),
                }
            }
        };
        self.stand_on(planet)?;
        let refusal = self.game.check_source(mission, planet)?;
        let nothing =
            || Reason::new(Test::Source, &filter.heading, Values::fact("no planet matches"));
        Ok(self.game.explain(refusal)?.unwrap_or_else(nothing))
    }

    /// Leaves the probe on that planet.
    fn source(&mut self, mission: &Mission, planet: &Planet) -> Result<Source, RuleError> {
        self.stand_on(planet)?;
        let mut prospect = self.prospect(mission)?;
        if prospect.chance > 0.0 && mission.place() != Place::Job {
            // The other missions' guesses would only distract from this one's.
            let guesses = self.game.guesses.clone();
            prospect.competition = self.field()?.against(mission);
            self.game.guesses = guesses;
        }
        let (name, system) = (planet.name().to_owned(), planet.system().to_owned());
        Ok(Source { planet: name, system, can_land: self.game.can_land_on(planet)?, prospect })
    }

    /// What stops the mission on the planet that decides, or everywhere if there is none.
    fn verdict(
        &mut self,
        galaxy: &Galaxy,
        mission: &Mission,
        decisive: Option<&Source>,
    ) -> Result<(Option<Reason>, Vec<Influence>), RuleError> {
        let Some(source) = decisive else {
            let reason = self.why_no_source(galaxy, mission)?;
            let has_source = |probe: &mut Self| {
                Ok(!probe.sources(&Arc::clone(&probe.game.galaxy), mission)?.is_empty())
            };
            let is_in_flight = mission.place() == Place::InFlight;
            let influences = if is_in_flight {
                Vec::new()
            } else {
                self.influences(mission, &reason, has_source)?
            };
            return Ok((Some(reason), influences));
        };
        let Some(reason) = &source.prospect.reason else { return Ok((None, Vec::new())) };
        self.stand_on(galaxy.planet(&source.planet)?)?;
        let gets_further = |probe: &mut Self| {
            let then = probe.prospect(mission)?.reason;
            Ok(then.is_none_or(|then| !is_about_the_map(then.test) || then.test > reason.test))
        };
        Ok((Some(reason.clone()), self.influences(mission, reason, gets_further)?))
    }
}
