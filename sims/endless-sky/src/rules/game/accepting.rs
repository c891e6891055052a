//! Showing and accepting (spec 9.4).

use sametick_core::UnknownName;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Game;
use super::refusal::{Check, Refusal};
use crate::rules::mission::Trigger;
use crate::{MadeMission, Mission, Place, Reason, RuleError, Ship, Test};

/// A mission that a screen showed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Offer {
    /// The mission.
    pub mission: MadeMission,
    /// Whether it waits for [`Game::answer`].
    pub asks: bool,
}

/// The outcome of a dialog or conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Answer {
    /// Take the mission.
    Accept,
    /// Turn it down, which counts as an offer.
    Decline,
    /// Put it off, so that it can come again.
    Defer,
}

impl Game {
    /// Shows the first waiting mission of a place that still passes its checks and fits.
    pub fn offer(&mut self, place: Place) -> Result<Option<Offer>, RuleError> {
        self.landed_on()?;
        for index in 0..self.waiting.len() {
            let made = self.waiting[index].clone();
            if made.definition.place() == place
                && self.check_pilot(&made.definition, Some(&made))?.is_none()
                && self.check_acceptance(&made)?.is_none()
            {
                self.waiting[..=index].rotate_right(1);
                let asks = self.fire(&made, Trigger::Offer)? && made.definition.asks();
                return Ok(Some(Offer { mission: made, asks }));
            }
        }
        Ok(None)
    }

    /// Answers the mission at the front of the waiting list.
    pub fn answer(&mut self, answer: Answer) -> Result<(), RuleError> {
        if self.waiting.is_empty() {
            return Err(RuleError::impossible("no mission waits for an answer"));
        }
        let made = self.waiting.remove(0);
        let trigger = match answer {
            Answer::Accept => Trigger::Accept,
            Answer::Decline => Trigger::Decline,
            Answer::Defer => Trigger::Defer,
        };
        if answer == Answer::Accept {
            self.take(made.clone());
        }
        self.fire(&made, trigger).map(drop)
    }

    /// Accepts a job from the board, dismissing crew and selling commodities to make room. It
    /// gives the reason if the job cannot be accepted.
    pub fn accept_job(&mut self, name: &str) -> Result<Option<Reason>, RuleError> {
        self.landed_on()?;
        let Some(index) = self.jobs.iter().position(|job| job.name() == name) else {
            return Err(
                UnknownName::new("job", name, self.jobs.iter().map(MadeMission::name)).into()
            );
        };
        let job = self.jobs[index].clone();
        if let Some(refusal) = self.check_acceptance(&job)? {
            return self.explain(Some(refusal));
        }
        self.make_room(job.tons().into(), job.passengers().into());
        self.jobs.remove(index);
        let place = self.take(job);
        for trigger in [Trigger::Offer, Trigger::Accept] {
            self.fire(&self.active[place].clone(), trigger)?;
        }
        if self.test_failure(&self.active[place].clone())? {
            self.end(place, Trigger::Fail)?;
        }
        Ok(None)
    }

    fn check_acceptance<'a>(&mut self, made: &'a MadeMission) -> Check<'a> {
        let mission = &*made.definition;
        if let Some(refusal) = self.check_set(Test::ToAccept, &mission.to_accept)? {
            return Ok(Some(refusal));
        }
        let failed = self.test_failure(made)?;
        match self.check_actions(mission, Some(made), &[Trigger::Offer, Trigger::Accept], failed)? {
            None => self.check_room(mission, made.tons(), made.passengers()),
            refusal => Ok(refusal),
        }
    }

    pub(crate) fn check_room<'a>(
        &mut self,
        mission: &'a Mission,
        tons: i32,
        passengers: i32,
    ) -> Check<'a> {
        self.budget.spend(self.ships().len() as u64 + self.pool().entries())?;
        let most_tons = self.free_tons() + self.pool().commodity_tons();
        let most_bunks =
            self.free_bunks() + self.pilot.fleet.flagship().map_or(0, Ship::spare_crew);
        let needs = [
            (&mission.tons.quote, "tons", i64::from(tons), most_tons),
            (&mission.passengers.quote, "bunks", i64::from(passengers), most_bunks),
        ];
        let unmet = needs.into_iter().find(|(_, _, wanted, found)| wanted > found);
        Ok(unmet.map(|(quote, of, wanted, found)| {
            Refusal::amount(Test::Load, quote, of, wanted, found)
        }))
    }

    fn make_room(&mut self, tons: i64, passengers: i64) {
        let (tons_short, bunks_short) = (tons - self.free_tons(), passengers - self.free_bunks());
        if (tons != 0 && tons_short > 0) || (passengers != 0 && bunks_short > 0) {
            let fleet = &mut self.pilot.fleet;
            if let Some(flagship) = fleet.ships.get_mut(fleet.flagship) {
                flagship.dismiss(bunks_short);
            }
            self.sell(tons_short);
        }
    }

    /// Sells up to so many tons from the pool, in name order.
    pub(super) fn sell(&mut self, mut tons: i64) {
        let mut commodities = std::mem::take(&mut self.pilot.fleet.pool.commodities);
        commodities.retain(|commodity, held| {
            let sold = tons.min((*held).into()).max(0);
            self.pilot.pay(sold.wrapping_mul(self.price(&self.pilot.system, commodity)));
            tons -= sold;
            *held -= sold as i32;
            *held > 0
        });
        self.pilot.fleet.pool.commodities = commodities;
    }

    /// Makes a mission active, and gives its place in the list.
    fn take(&mut self, made: MadeMission) -> usize {
        self.stow_load(&made);
        let place = if made.definition.repeat.value == 1 { 0 } else { self.active.len() };
        self.active.insert(place, made);
        place
    }

    pub(super) fn stow_load(&mut self, made: &MadeMission) {
        let pool = &mut self.pilot.fleet.pool;
        if made.cargo().is_some_and(|cargo| !cargo.is_empty()) {
            pool.cargo.insert(made.terms.serial, made.tons());
        }
        if made.passengers() != 0 {
            pool.passengers.insert(made.terms.serial, made.passengers());
        }
    }
}
