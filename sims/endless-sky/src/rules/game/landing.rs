//! Landing, and what can be done on a planet (spec 10.3).

use std::sync::Arc;

use super::Game;
use super::matching::Viewpoint;
use super::refusal::{Check, Refusal};
use crate::name::Name;
use crate::rules::fleet::add;
use crate::rules::mission::{Trigger, When};
use crate::{MadeMission, Planet, Reason, RuleError, Ship, Test};

impl Game {
    /// Lands on a planet of the pilot's system: missions move on or end, and offers are made.
    /// Whether she [can land](Self::can_land) there is not asked.
    pub fn land(&mut self, planet: &str) -> Result<(), RuleError> {
        self.in_flight()?;
        let galaxy = Arc::clone(&self.galaxy);
        let planet = galaxy.planet(planet)?;
        if !planet.is_in(galaxy.system(&self.pilot.system)?.id) {
            let (name, home, here) = (planet.name(), planet.system(), &self.pilot.system);
            return Err(RuleError::impossible(format!(
                "{name} is in {home}, and the pilot in {here}"
            )));
        }
        self.touch_down(&planet.name)?;
        self.inspect(planet)?;
        self.unload();
        self.step_missions(&planet.name, true)?;
        self.make_offers()
    }

    /// Does what the game does after loading a pilot, which can end missions.
    pub fn resume(&mut self) -> Result<(), RuleError> {
        let planet = self.landed_on()?;
        self.touch_down(&planet)?;
        self.unload();
        self.step_missions(&planet, false)
    }

    /// Whether the pilot may land on a planet. Its `to land` can draw.
    pub fn can_land(&mut self, planet: &str) -> Result<bool, RuleError> {
        let galaxy = Arc::clone(&self.galaxy);
        self.can_land_on(galaxy.planet(planet)?)
    }

    /// Why an active mission cannot be completed on this planet, or `None` if it can. It draws as
    /// a landing's test does.
    pub fn check_completion(&mut self, index: usize) -> Result<Option<Reason>, RuleError> {
        let (made, system) = (self.active_at(index)?, self.pilot.system.clone());
        let refusal = self.check_complete(&made, &system)?;
        self.explain(refusal)
    }

    /// Parks or unparks a ship that is on the pilot's planet.
    pub fn park(&mut self, ship: usize, parked: bool) -> Result<(), RuleError> {
        let planet = self.landed_on()?;
        let is_flagship = ship == self.pilot.fleet.flagship;
        let found = self.ship_mut(ship)?;
        if found.planet.as_ref() != Some(&planet) {
            return Err(RuleError::impossible(format!("ship {ship} is not on {planet}")));
        }
        if is_flagship && parked {
            return Err(RuleError::impossible("the flagship cannot be parked"));
        }
        found.parked = parked;
        Ok(())
    }

    /// Adds as much of a commodity to the pool as fits, free of charge.
    pub fn stow(&mut self, commodity: &str, tons: u32) -> Result<(), RuleError> {
        self.landed_on()?;
        let fitting = self.free_tons().min(tons.into()).min(i32::MAX.into());
        if fitting > 0 {
            add(&mut self.pilot.fleet.pool.commodities, commodity.into(), fitting as i32);
        }
        Ok(())
    }

    pub(super) fn ship_mut(&mut self, index: usize) -> Result<&mut Ship, RuleError> {
        let count = self.ships().len();
        let missing =
            || RuleError::impossible(format!("there is no ship {index}: the pilot has {count}"));
        self.pilot.fleet.ships.get_mut(index).ok_or_else(missing)
    }

    pub(crate) fn can_land_on(&mut self, planet: &Planet) -> Result<bool, RuleError> {
        if !self.holds(&planet.to_land)? {
            return Ok(false);
        }
        let reputation = planet.government.as_ref().map_or(0.0, |it| self.pilot.reputation(it));
        Ok(!planet.is_inhabited()
            || reputation >= planet.required_reputation
            || self.pilot.cleared.contains(&planet.name))
    }

    fn touch_down(&mut self, planet: &Name) -> Result<(), RuleError> {
        self.budget.spend(5 * self.ships().len() as u64)?;
        let pilot = &mut self.pilot;
        pilot.planet = Some(planet.clone());
        pilot.visited_planets.add(planet.clone());
        for ship in
            pilot.fleet.ships.iter_mut().filter(|ship| !ship.parked && ship.system == pilot.system)
        {
            ship.planet = Some(planet.clone());
        }
        Ok(())
    }

    fn unload(&mut self) {
        for index in self.pilot.fleet.present(self.pilot.planet.as_ref()) {
            self.pilot.fleet.unload(index);
        }
    }

    /// With nothing illegal aboard, only its draws matter.
    fn inspect(&mut self, planet: &Planet) -> Result<(), RuleError> {
        if !(planet.is_inhabited() || planet.has_own_security) || self.is_exempt(planet)? {
            return Ok(());
        }
        if self.rng.unit("whether ships are inspected") > planet.security {
            return Ok(());
        }
        let mut by_age = self.active.clone();
        by_age.sort_by_key(|made| made.terms.serial);
        for index in self.pilot.fleet.present(Some(&planet.name)) {
            self.budget.spend(1 + by_age.len() as u64)?;
            for made in &by_age {
                if self.ships()[index].carried.contains(&made.terms.serial) {
                    self.test_failure(made)?;
                }
            }
            self.rng.unit("a ship's inspection");
        }
        Ok(())
    }

    fn is_exempt(&mut self, planet: &Planet) -> Result<bool, RuleError> {
        for made in self.active.clone() {
            let clearance = &made.definition.clearance;
            let is_due = made.terms.destination == planet.name
                || made.progress.stopovers.contains(&planet.name);
            if clearance.granted
                && (is_due
                    || made.progress.stopovers_done.contains(&planet.name)
                    || !clearance.filter.is_empty()
                        && self
                            .matcher()
                            .planet(&clearance.filter, planet, Viewpoint::Nowhere)?
                            .is_none())
            {
                return Ok(true);
            }
            if clearance.infiltrating && is_due {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// QUIRK: there are two passes and no third, so a chain of three can be left unfinished (10.3).
    fn step_missions(&mut self, planet: &Name, fires_visit: bool) -> Result<(), RuleError> {
        let mut index = 0;
        while index < self.active.len() {
            self.reach_planet(index, planet)?;
            if self.end_if_due(index)? {
                continue;
            }
            if fires_visit && self.active[index].terms.destination == *planet {
                self.fire(&self.active[index].clone(), Trigger::Visit)?;
            }
            index += 1;
        }
        index = 0;
        while index < self.active.len() {
            index += usize::from(!self.end_if_due(index)?);
        }
        Ok(())
    }

    fn reach_planet(&mut self, index: usize, planet: &Name) -> Result<(), RuleError> {
        if !self.active[index].progress.stopovers.contains(planet) {
            return self.try_actions(index, |when| match when {
                When::Landing(name) => name == planet,
                other => matches!(other, When::LandingAny(_)),
            });
        }
        let progress = self.active[index].progress_mut();
        progress.stopovers.remove(planet);
        progress.stopovers_done.insert(planet.clone());
        if progress.stopovers.is_empty() {
            self.fire(&self.active[index].clone(), Trigger::Stopover)?;
        }
        Ok(())
    }

    /// Ends an active mission that is failed or can be completed, and says whether it did.
    fn end_if_due(&mut self, index: usize) -> Result<bool, RuleError> {
        let (made, system) = (self.active[index].clone(), self.pilot.system.clone());
        if self.test_failure(&made)? {
            self.end(index, Trigger::Fail)?;
        } else if self.check_complete(&made, &system)?.is_none() {
            self.end(index, Trigger::Complete)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn check_complete<'a>(&mut self, made: &'a MadeMission, system: &'a Name) -> Check<'a> {
        self.budget.spend(20 + self.ships().len() as u64)?;
        let mission = &*made.definition;
        let refuse = |test, fact| Ok(Some(Refusal::fact(test, &mission.heading, fact)));
        let galaxy = Arc::clone(&self.galaxy);
        let planet = self.here(&galaxy)?;
        if !mission.complete_at.is_empty() {
            let (filter, from) = (&mission.complete_at, Viewpoint::Origin(system));
            if let Some(mismatch) = self.matcher().planet(filter, planet, from)? {
                return Ok(Some(Refusal::Planet(Test::Destination, filter, from, mismatch)));
            }
        } else if made.terms.destination != planet.name {
            return refuse(Test::Destination, format!("it ends on {}", made.destination()));
        }
        if let Some(waypoint) = made.waypoints().next() {
            return refuse(Test::Waypoint, format!("{waypoint} has not been entered"));
        }
        if let Some(stopover) = made.stopovers().next() {
            return refuse(Test::Stopover, format!("{stopover} has not been landed on"));
        }
        if let Some(refusal) = self.check_set(Test::ToComplete, &mission.to_complete)? {
            return Ok(Some(refusal));
        }
        if mission.action_on(Trigger::Complete).is_some() {
            let failed = self.test_failure(made)?;
            if let Some(refusal) =
                self.check_actions(mission, Some(made), &[Trigger::Complete], failed)?
            {
                return Ok(Some(refusal));
            }
        }
        let serial = &made.terms.serial;
        let has_load = |ship: &Ship| {
            ship.hold.cargo.contains_key(serial) || ship.hold.passengers.contains_key(serial)
        };
        match self.ships().iter().find(|ship| ship.system != *system && has_load(ship)) {
            Some(ship) => refuse(Test::Load, format!("part of its load is in {}", ship.system)),
            None => Ok(None),
        }
    }
}
