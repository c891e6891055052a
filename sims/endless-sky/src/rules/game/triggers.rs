//! Actions, triggers and the end of a mission (spec 8, 10.2).

use std::sync::Arc;

use super::Game;
use super::matching::Viewpoint;
use super::refusal::{Check, Refusal};
use crate::rules::fleet::add;
use crate::rules::mission::{Action, OutfitDemand, Trigger, When};
use crate::{Answer, MadeMission, Mission, Place, RuleError, Test};

impl Game {
    /// Aborts an active mission, counted from 0.
    pub fn abort(&mut self, index: usize) -> Result<(), RuleError> {
        self.active_at(index)?;
        self.end(index, Trigger::Abort)
    }

    /// Marks an active mission as failed, as the loss of an escort would.
    pub fn fail(&mut self, index: usize) -> Result<(), RuleError> {
        self.active_at(index)?;
        self.active[index].progress_mut().failed = true;
        Ok(())
    }

    pub(super) fn active_at(&self, index: usize) -> Result<MadeMission, RuleError> {
        self.active.get(index).cloned().ok_or_else(|| {
            let count = self.active.len();
            RuleError::impossible(format!(
                "there is no active mission {index}: the pilot has {count}"
            ))
        })
    }

    /// QUIRK: `to fail` is evaluated anew each time, with its draws (8).
    pub(super) fn is_failed(&mut self, mission: &Mission, marked: bool) -> Result<bool, RuleError> {
        Ok((!mission.to_fail.is_absent() && self.holds(&mission.to_fail)?) || marked)
    }

    pub(super) fn test_failure(&mut self, made: &MadeMission) -> Result<bool, RuleError> {
        self.is_failed(&made.definition, made.is_marked_failed())
    }

    /// Refuses unless the action of each of these triggers is possible, where there is one.
    pub(super) fn check_actions<'a>(
        &mut self,
        mission: &'a Mission,
        made: Option<&'a MadeMission>,
        triggers: &[Trigger],
        failed: bool,
    ) -> Check<'a> {
        for index in triggers.iter().filter_map(|&trigger| mission.action_on(trigger)) {
            if let Some(refusal) = self.check_action(mission, made, index, failed)? {
                return Ok(Some(refusal));
            }
        }
        Ok(None)
    }

    fn check_action<'a>(
        &mut self,
        mission: &'a Mission,
        made: Option<&'a MadeMission>,
        index: usize,
        failed: bool,
    ) -> Check<'a> {
        let action = &mission.actions[index];
        let made_in = made.and_then(|made| made.terms.made_in.as_ref());
        // QUIRK: making a mission loses `"can trigger after failure"` (8).
        let survives = action.survives_failure && made_in.is_none();
        if failed && !survives && action.when != When::On(Trigger::Fail) {
            let quote = mission.failed.as_ref().unwrap_or(&action.heading);
            return Ok(Some(Refusal::Fact(Test::ToFail, quote, "the mission is failed")));
        }
        if let Some(line) = &action.payment {
            let payment = made.map_or(line.value.base, |made| made.terms.actions[index].payment);
            let (cost, credits) = (payment.wrapping_neg(), self.pilot.credits);
            if credits < cost {
                return Ok(Some(Refusal::amount(
                    Test::Action,
                    &line.quote,
                    "credits",
                    cost,
                    credits,
                )));
            }
        }
        match self.check_outfits(action)? {
            None => {
                self.check_filters(action, made_in.map_or(Viewpoint::Nowhere, Viewpoint::MadeIn))
            }
            refusal => Ok(refusal),
        }
    }

    fn check_outfits<'a>(&mut self, action: &'a Action) -> Check<'a> {
        let fleet = &self.pilot.fleet;
        self.budget.spend((action.outfits.len() * (1 + fleet.ships.len())) as u64)?;
        for line in &action.outfits {
            let (outfit, wanted) = match &line.value {
                OutfitDemand::Require(outfit, 0) => match fleet.outfits(outfit, &fleet.ships) {
                    ..=0 => continue,
                    _ => {
                        return Ok(Some(Refusal::Fact(
                            Test::Action,
                            &line.quote,
                            "the pilot has one",
                        )));
                    }
                },
                OutfitDemand::Require(outfit, count) => (outfit, i64::from(*count)),
                OutfitDemand::Give(outfit, count) => (outfit, -i64::from(*count)),
            };
            let found = fleet.outfits(outfit, fleet.flagship());
            if found < wanted {
                return Ok(Some(Refusal::amount(Test::Action, &line.quote, outfit, wanted, found)));
            }
        }
        Ok(None)
    }

    fn check_filters<'a>(&mut self, action: &'a Action, from: Viewpoint<'a>) -> Check<'a> {
        let (of_system, of_planet) = (&action.system_filter, &action.planet_filter);
        let galaxy = Arc::clone(&self.galaxy);
        if !of_system.is_empty() {
            let system = galaxy.system(&self.pilot.system)?;
            if let Some(mismatch) = self.matcher().system(of_system, system, from)? {
                return Ok(Some(Refusal::System(Test::Action, of_system, from, mismatch)));
            }
        }
        if of_planet.is_empty() {
            return Ok(None);
        }
        if self.pilot.planet.is_none() {
            return Ok(Some(Refusal::Fact(
                Test::Action,
                &of_planet.heading,
                "the pilot is in flight",
            )));
        }
        let planet = self.here(&galaxy)?;
        let mismatch = self.matcher().planet(of_planet, planet, from)?;
        Ok(mismatch.map(|mismatch| Refusal::Planet(Test::Action, of_planet, from, mismatch)))
    }

    fn is_possible(&mut self, made: &MadeMission, index: usize) -> Result<bool, RuleError> {
        let failed = self.test_failure(made)?;
        Ok(self.check_action(&made.definition, Some(made), index, failed)?.is_none())
    }

    /// Fires a trigger, and says whether it got as far as its action.
    pub(super) fn fire(&mut self, made: &MadeMission, trigger: Trigger) -> Result<bool, RuleError> {
        let mission = &*made.definition;
        let mut action = mission.action_on(trigger);
        if trigger == Trigger::Abort {
            // QUIRK: aborting a failed mission never lowers `NAME: active` (10.2).
            if self.test_failure(made)? {
                return Ok(false);
            }
            action = action.or(mission.action_on(Trigger::Fail));
            self.count(mission.name(), "aborted", 1)?;
        }
        if matches!(trigger, Trigger::Fail | Trigger::Abort) {
            self.count(mission.name(), "active", -1)?;
            self.count(mission.name(), "failed", 1)?;
        }
        if let Some(index) = action
            && !self.is_possible(made, index)?
        {
            return Ok(false);
        }
        let counts: &[(&str, i64)] = match trigger {
            Trigger::Accept => &[("offered", 1), ("active", 1)],
            Trigger::Decline => &[("offered", 1), ("declined", 1)],
            Trigger::Complete => &[("active", -1), ("done", 1)],
            _ => &[],
        };
        for &(what, change) in counts {
            self.count(mission.name(), what, change)?;
        }
        // QUIRK: an `on offer` that does not ask runs after `on accept` (10.2).
        if trigger == Trigger::Offer && mission.place() != Place::Job && !mission.asks() {
            self.answer(Answer::Accept)?;
        }
        if let Some(index) = action {
            self.run(made, index)?;
        }
        Ok(true)
    }

    /// Runs the first possible one of an active mission's `on enter` or `on land` actions.
    pub(super) fn try_actions(
        &mut self,
        index: usize,
        fits: impl Fn(&When) -> bool,
    ) -> Result<(), RuleError> {
        let made = self.active[index].clone();
        self.budget.spend(made.definition.actions.len() as u64)?;
        for (number, action) in made.definition.actions.iter().enumerate() {
            let is_due = fits(&action.when) && !made.progress.actions_run.contains(&number);
            if is_due && self.is_possible(&made, number)? {
                self.active[index].progress_mut().actions_run.insert(number);
                return self.run(&made, number);
            }
        }
        Ok(())
    }

    pub(super) fn end(&mut self, index: usize, trigger: Trigger) -> Result<(), RuleError> {
        self.budget.spend((self.active.len() + self.ships().len()) as u64)?;
        let made = self.active.remove(index);
        self.fire(&made, trigger)?;
        self.pilot.fleet.discharge(made.terms.serial);
        Ok(())
    }

    fn run(&mut self, made: &MadeMission, index: usize) -> Result<(), RuleError> {
        let (action, terms) = (&made.definition.actions[index], &made.terms.actions[index]);
        self.pilot.pay(terms.payment);
        for line in &action.outfits {
            if let OutfitDemand::Give(outfit, count) = &line.value {
                add(&mut self.pilot.fleet.loose_outfits, outfit.clone(), *count);
            }
        }
        for (event, &delay) in action.events.keys().zip(&terms.delays) {
            if delay > 0 {
                self.budget.spend(self.pilot.scheduled.len() as u64)?;
                self.pilot.schedule(event.clone(), self.pilot.date.after(delay));
            } else {
                self.let_happen(vec![event.clone()])?;
            }
        }
        if action.fails_itself || !action.fails.is_empty() {
            self.budget.spend((self.active.len() * (1 + action.fails.len())) as u64)?;
            for other in &mut self.active {
                let is_itself = action.fails_itself && other.terms.serial == made.terms.serial;
                if is_itself || action.fails.contains(&other.definition.name) {
                    other.progress_mut().failed = true;
                }
            }
        }
        self.assign(&action.assignments).map_err(|error| error.at(&action.heading.origin))
    }
}
