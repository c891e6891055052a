//! One mission on one planet: its chance of being offered, or what stops it.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::competition::Competition;
use super::odds::{Chance, Odds, tidy};
use super::probe::Probe;
use crate::rules::conditions::{Joiner, Line, LineBody};
use crate::rules::galaxy::Port;
use crate::rules::game::Refusal;
use crate::{ConditionSet, Mission, Place, Planet, Reason, RuleError, Test, Values};

/// How a mission fares at one landing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Prospect {
    /// The chance that it passes every test and is made.
    pub chance: f64,
    /// Whether `chance` is only an upper bound, because a `roll: ` has too many sides.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_upper_bound: bool,
    /// The first test that cannot pass, if the chance is 0.
    pub reason: Option<Reason>,
    /// The missions that can push it off the list, if any can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub competition: Option<Competition>,
    /// Why a saved pilot could not accept it even with its smallest load. A job is then listed but
    /// greyed out, and any other mission is not shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<Reason>,
}

impl Prospect {
    fn stopped(reason: Option<Reason>) -> Self {
        Self { reason, ..Self::default() }
    }
}

impl Probe {
    /// The prospect on the planet where the probe stands, without the competition.
    pub(super) fn prospect(&mut self, mission: &Mission) -> Result<Prospect, RuleError> {
        let galaxy = Arc::clone(&self.game.galaxy);
        let planet = self.game.here(&galaxy)?;
        self.game.forget_search();
        if let Some(refusal) =
            self.game.check_source(mission, planet)?.or_else(|| check_screen(mission, planet))
        {
            return Ok(Prospect::stopped(self.game.explain(Some(refusal))?));
        }
        self.prospect_of_waiting(mission)
    }

    /// The prospect of a mission whose source matches, whether or not it can be shown.
    pub(super) fn prospect_of_waiting(&mut self, mission: &Mission) -> Result<Prospect, RuleError> {
        let offers = Odds::for_pilot(&mut self.game).holds(&mission.to_offer)?;
        if offers.most == 0.0 {
            return Ok(Prospect::stopped(self.why_false(Test::ToOffer, &mission.to_offer)?));
        }
        let spared = Odds::for_pilot(&mut self.game).spares(&mission.to_fail)?;
        let mut refusal = None;
        if spared.most == 0.0 {
            refusal = self.game.check_set(Test::ToFail, &mission.to_fail)?;
        }
        if refusal.is_none() {
            refusal = self.game.check_repeat(mission)?;
        }
        if refusal.is_none() {
            refusal = self.game.check_answers(mission, None, mission.failed.is_some())?;
        }
        if refusal.is_some() {
            return Ok(Prospect::stopped(self.game.explain(refusal)?));
        }
        if let Err(reason) = self.picks(mission, false)? {
            return Ok(Prospect::stopped(Some(reason)));
        }
        let chance = self.with_failure_tests(mission, offers, spared)?;
        Ok(Prospect {
            chance: tidy(chance.most),
            is_upper_bound: chance.least != chance.most,
            obstacle: self.obstacle(mission)?,
            ..Prospect::default()
        })
    }

    /// The chance for a pilot for whom all that is not a draw is as good as it can be. It is an
    /// upper bound, since not every pair of tests can be met at once.
    pub(super) fn best_chance(&mut self, mission: &Mission) -> Result<f64, RuleError> {
        let mut odds = Odds::fixing(&mut self.game, &|_| false);
        let (offers, spared) = (odds.holds(&mission.to_offer)?, odds.spares(&mission.to_fail)?);
        Ok(tidy(self.with_failure_tests(mission, offers, spared)?.most))
    }

    /// `to fail` is evaluated three times. The second counts only if an action minds failure.
    fn with_failure_tests(
        &mut self,
        mission: &Mission,
        offers: Chance,
        spared: Chance,
    ) -> Result<Chance, RuleError> {
        let refusal = self.game.check_answers(mission, None, true)?;
        let minds = matches!(refusal, Some(Refusal::Fact(Test::ToFail, ..)));
        let twice = offers.and(spared).and(spared);
        Ok(if minds { twice.and(spared) } else { twice })
    }

    fn obstacle(&mut self, mission: &Mission) -> Result<Option<Reason>, RuleError> {
        if !self.game.is_loaded {
            return Ok(None);
        }
        if Odds::for_pilot(&mut self.game).holds(&mission.to_accept)?.most == 0.0 {
            return self.why_false(Test::ToAccept, &mission.to_accept);
        }
        let (tons, passengers) = (mission.tons.value.base, mission.passengers.value.base);
        let refusal = self.game.check_room(mission, tons, passengers)?;
        self.game.explain(refusal)
    }

    /// What keeps a set from holding, whatever is drawn.
    fn why_false(&mut self, test: Test, set: &ConditionSet) -> Result<Option<Reason>, RuleError> {
        match self.first_hopeless(&set.lines)? {
            Some(line) => self.why_hopeless(test, line).map(Some),
            None => set.explain(test, &mut self.game).map(Some),
        }
    }

    fn first_hopeless<'a>(&mut self, lines: &'a [Line]) -> Result<Option<&'a Line>, RuleError> {
        for line in lines {
            if Odds::for_pilot(&mut self.game).line(line)?.most == 0.0 {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn why_hopeless(&mut self, test: Test, line: &Line) -> Result<Reason, RuleError> {
        match &line.body {
            LineBody::Group(Joiner::And, lines) => {
                if let Some(culprit) = self.first_hopeless(lines)? {
                    return self.why_hopeless(test, culprit);
                }
            }
            LineBody::Group(Joiner::Or, lines) => {
                let lines = lines.iter().map(|line| self.why_hopeless(test, line));
                let values = Values::Together { lines: lines.collect::<Result<_, _>>()? };
                return Ok(Reason::new(test, &line.quote, values));
            }
            _ => {}
        }
        Ok(line.explain(test, &mut self.game)?.1)
    }
}

/// Refuses a mission whose screen the planet lacks, so that no player would see it there.
pub(super) fn check_screen<'a>(mission: &'a Mission, planet: &Planet) -> Option<Refusal<'a>> {
    let lacks = |attribute: &str| !planet.attributes.contains(&attribute.into());
    let fact = match mission.place() {
        Place::Spaceport if !planet.port.has_any(Port::OFFERS_MISSIONS) => {
            "this planet has no port that offers missions"
        }
        Place::JobBoard if !planet.has_job_board() => "this planet has no job board",
        Place::Shipyard if lacks("shipyard") => "this planet has no shipyard",
        Place::Outfitter if lacks("outfitter") => "this planet has no outfitter",
        _ => return crate::Game::check_place(mission, planet),
    };
    Some(Refusal::Fact(Test::Place, &mission.place.quote, fact))
}
