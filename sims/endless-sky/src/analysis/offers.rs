//! One planet: what can be offered there, at what odds and for what pay.

use std::collections::BTreeMap;

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::caveats::Caveats;
use super::probe::{Probe, asked_planet};
use super::prospect::Prospect;
use super::trips::Expected;
use crate::rules::conditions::{Meaning, Reader};
use crate::rules::game::Refusal;
use crate::{Game, Mission, Origin, Place, RuleError, Test};

const MOST_TOURS: usize = 2_000;

/// The answer of [`offers`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OffersReport {
    /// The planet.
    pub planet: String,
    /// Its system.
    pub system: String,
    /// The missions whose source matches it, in name order.
    pub missions: Vec<String>,
    /// What becomes of them for a saved pilot.
    #[serde(flatten)]
    pub outcomes: Option<Outcomes>,
    /// Each of `missions`, with its odds and pay.
    pub offers: Vec<OfferEntry>,
    /// What was assumed or left out.
    #[serde(flatten)]
    pub caveats: Caveats,
}

/// How the pilot's own tests end when every draw is 0. Whether the planet has the screen for a
/// mission, and whether it can be made, is not asked: each entry's `chance` has that.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Outcomes {
    /// The missions that pass.
    pub passes: Vec<String>,
    /// The others.
    pub stopped: Stopped,
    /// The value of each computed condition in their `to offer` and `to fail`.
    pub derived: BTreeMap<String, i64>,
}

/// Missions by the test that stops them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stopped {
    /// `to offer` does not hold.
    #[serde(rename = "to offer")]
    pub to_offer: Vec<String>,
    /// `to fail` holds.
    #[serde(rename = "to fail")]
    pub to_fail: Vec<String>,
    /// It was offered too often, or one of its actions is not possible.
    pub later: Vec<String>,
}

/// A mission whose source matches.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OfferEntry {
    /// Its name.
    pub mission: String,
    /// Where it is defined.
    #[serde(flatten)]
    pub origin: Origin,
    /// The screen that offers it.
    pub place: Place,
    /// The odds for the pilot, who is a new one unless she was loaded.
    #[serde(flatten)]
    pub prospect: Prospect,
    /// No pilot has a better chance than this at one landing.
    pub best_chance: f64,
    /// The number of its possible destinations.
    pub destinations: usize,
    /// Its mean load, jumps and pay, if it can be made.
    pub expected: Option<Expected>,
}

/// Tries every mission on one planet.
pub fn offers(game: &Game, planet: &str, budget: &mut Budget) -> Result<OffersReport, RuleError> {
    let planet = asked_planet(game.galaxy(), planet)?;
    Probe::run(game, budget, |probe| {
        probe.stand_on(planet)?;
        let mut missions = Vec::new();
        for mission in game.data().missions().filter(|mission| mission.place() != Place::InFlight) {
            probe.game.forget_search();
            if probe.game.check_source(mission, planet)?.is_none() {
                missions.push(mission);
            }
        }
        let field = probe.field()?;
        let mut offers = Vec::new();
        for &mission in &missions {
            let mut entry = probe.entry(mission)?;
            if entry.prospect.chance > 0.0 {
                entry.prospect.competition = field.against(mission);
            }
            offers.push(entry);
        }
        let outcomes = game.is_loaded.then(|| probe.outcomes(&missions)).transpose()?;
        let mut caveats = probe.caveats(missions.iter().copied());
        if !probe.game.can_land_on(planet)? {
            caveats.warnings.push(format!("the pilot may not land on {}", planet.name()));
        }
        Ok(OffersReport {
            planet: planet.name().to_owned(),
            system: planet.system().to_owned(),
            missions: missions.iter().map(|mission| mission.name().to_owned()).collect(),
            outcomes,
            offers,
            caveats,
        })
    })
}

impl Probe {
    fn entry(&mut self, mission: &Mission) -> Result<OfferEntry, RuleError> {
        let trips = self.trips(mission, MOST_TOURS)?;
        Ok(OfferEntry {
            mission: mission.name().to_owned(),
            origin: mission.origin().clone(),
            place: mission.place(),
            prospect: self.prospect(mission)?,
            best_chance: self.best_chance(mission)?,
            destinations: trips.destinations.len(),
            expected: trips.expected,
        })
    }

    fn outcomes(&mut self, missions: &[&Mission]) -> Result<Outcomes, RuleError> {
        let mut outcomes = Outcomes::default();
        for mission in missions {
            let list = match self.game.check_pilot(mission, None)? {
                None => &mut outcomes.passes,
                Some(Refusal::Set(Test::ToOffer, ..)) => &mut outcomes.stopped.to_offer,
                Some(Refusal::Set(..)) => &mut outcomes.stopped.to_fail,
                Some(_) => &mut outcomes.stopped.later,
            };
            list.push(mission.name().to_owned());
            for (condition, _) in
                [&mission.to_offer, &mission.to_fail].iter().flat_map(|it| it.conditions())
            {
                if !matches!(condition.meaning, Meaning::Stored) {
                    outcomes.derived.insert(condition.name.to_string(), self.game.read(condition)?);
                }
            }
        }
        Ok(outcomes)
    }
}
