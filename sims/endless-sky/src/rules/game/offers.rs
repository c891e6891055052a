//! The offer check and the competition (spec 9.1, 9.3).

use std::cmp::Reverse;
use std::sync::Arc;

use super::Game;
use super::matching::Viewpoint;
use super::refusal::{Check, Refusal};
use crate::rules::conditions::Reader;
use crate::rules::mission::Trigger;
use crate::{Galaxy, MadeMission, Mission, Place, Planet, Reason, RuleError, Test};

const ANSWERING: [Trigger; 4] = [Trigger::Offer, Trigger::Accept, Trigger::Decline, Trigger::Defer];

impl Game {
    /// Why a mission does not pass the offer check on the pilot's planet, or `None` if it does.
    /// It draws as the check does, so ask a copy to leave the game as it is.
    pub fn check_offer(&mut self, mission: &str) -> Result<Option<Reason>, RuleError> {
        let (data, galaxy) = (Arc::clone(&self.data), Arc::clone(&self.galaxy));
        let refusal = self.check_all(data.mission(mission)?, self.here(&galaxy)?)?;
        self.explain(refusal)
    }

    /// The pilot's planet, in a map that the caller holds.
    pub(crate) fn here<'g>(&self, galaxy: &'g Galaxy) -> Result<&'g Planet, RuleError> {
        let name = self.landed_on()?;
        galaxy.any_planet(&name).map_or_else(|| Ok(galaxy.planet(&name)?), Ok)
    }

    pub(super) fn make_offers(&mut self) -> Result<(), RuleError> {
        let (data, galaxy) = (Arc::clone(&self.data), Arc::clone(&self.galaxy));
        let planet = self.here(&galaxy)?;
        self.budget.spend(data.missions.len() as u64)?;
        for mission in &data.missions {
            if self.check_all(mission, planet)?.is_none()
                && let Some(made) =
                    self.make(mission).map_err(|error| error.at(mission.origin()))?
            {
                let list =
                    if mission.place() == Place::Job { &mut self.jobs } else { &mut self.waiting };
                list.push(made);
            }
        }
        compete(&mut self.waiting);
        Ok(())
    }

    fn check_all<'a>(&mut self, mission: &'a Mission, planet: &Planet) -> Check<'a> {
        if let Some(refusal) = Self::check_place(mission, planet) {
            return Ok(Some(refusal));
        }
        match self.check_source(mission, planet)? {
            None => self.check_pilot(mission, None),
            refusal => Ok(refusal),
        }
    }

    pub(crate) fn check_place<'a>(mission: &'a Mission, planet: &Planet) -> Option<Refusal<'a>> {
        let fact = match mission.place() {
            Place::InFlight => "it is offered in flight, which these rules leave out",
            Place::Job if !planet.has_job_board() => "this planet has no job board",
            _ => return None,
        };
        Some(Refusal::Fact(Test::Place, &mission.place.quote, fact))
    }

    /// Step 1.
    pub(crate) fn check_source<'a>(&mut self, mission: &'a Mission, planet: &Planet) -> Check<'a> {
        let source = &mission.source;
        if let Some(named) = source.named.as_ref().filter(|named| named.value != planet.name) {
            return Ok(Some(Refusal::NotThere(Test::Source, named)));
        }
        let mismatch = self.matcher().planet(&source.filter, planet, Viewpoint::Nowhere)?;
        Ok(mismatch.map(|it| Refusal::Planet(Test::Source, &source.filter, Viewpoint::Nowhere, it)))
    }

    /// Steps 2 to 5, for a definition or for a mission made from it.
    pub(crate) fn check_pilot<'a>(
        &mut self,
        mission: &'a Mission,
        made: Option<&'a MadeMission>,
    ) -> Check<'a> {
        for (test, set) in [(Test::ToOffer, &mission.to_offer), (Test::ToFail, &mission.to_fail)] {
            if let Some(refusal) = self.check_set(test, set)? {
                return Ok(Some(refusal));
            }
        }
        if let Some(refusal) = self.check_repeat(mission)? {
            return Ok(Some(refusal));
        }
        let marked = made.map_or(mission.failed.is_some(), MadeMission::is_marked_failed);
        let failed = self.is_failed(mission, marked)?;
        self.check_answers(mission, made, failed)
    }

    /// Step 4.
    pub(crate) fn check_repeat<'a>(&mut self, mission: &'a Mission) -> Check<'a> {
        let allowed = i64::from(mission.repeat.value);
        if allowed == 0 {
            return Ok(None);
        }
        let offered = self.read(&mission.times_offered)?;
        Ok((offered >= allowed).then(|| {
            let name = &mission.times_offered.name;
            let fact = format!("\"{name}\" is {offered}, and must be below {allowed}");
            Refusal::fact(Test::Repeat, &mission.repeat.quote, fact)
        }))
    }

    /// Step 5, given the result of its test of failure.
    pub(crate) fn check_answers<'a>(
        &mut self,
        mission: &'a Mission,
        made: Option<&'a MadeMission>,
        failed: bool,
    ) -> Check<'a> {
        self.check_actions(mission, made, &ANSWERING, failed)
    }
}

fn compete(waiting: &mut Vec<MadeMission>) {
    waiting.sort_by_key(|made| Reverse(made.definition.rank.precedence));
    if waiting.iter().any(|made| made.definition.rank.priority) {
        waiting.retain(|made| made.definition.rank.priority || made.definition.rank.non_blocking);
        return;
    }
    let non_blocking = waiting.iter().filter(|made| made.definition.rank.non_blocking).count();
    let mut excess = waiting.len().saturating_sub(1 + non_blocking);
    waiting.retain(|made| {
        let gives_way = excess > 0 && made.definition.rank.minor;
        excess -= usize::from(gives_way);
        !gives_way
    });
}
