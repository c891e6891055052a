//! Leaving, days and arriving (spec 10.4).

use super::Game;
use crate::name::Name;
use crate::rules::mission::{Trigger, When};
use crate::{RuleError, Ship};

const DAILY_WAGE: i64 = 100;

impl Game {
    /// Loads the ships, aborts the missions that do not fit, and leaves the planet. It takes a day.
    pub fn take_off(&mut self) -> Result<(), RuleError> {
        let planet = self.landed_on()?;
        if self.pilot.fleet.flagship().is_none() {
            return Err(RuleError::impossible("the pilot has no ship"));
        }
        self.jobs.clear();
        self.waiting.clear();
        self.load_ships(&planet)?;
        let pool = self.pool();
        let with_tons = pool.cargo.iter().filter(|&(_, &tons)| tons != 0);
        let stranded: Vec<_> =
            with_tons.chain(&pool.passengers).map(|(&serial, _)| serial).collect();
        for serial in stranded {
            if let Some(index) = self.active.iter().position(|made| made.terms.serial == serial) {
                self.end(index, Trigger::Abort)?;
            }
        }
        self.sell(i64::MAX);
        self.pass_day()?;
        self.pilot.previous_planet = self.pilot.planet.take();
        for ship in self.pilot.fleet.ships.iter_mut().filter(|ship| !ship.parked) {
            ship.planet = None;
        }
        self.arrive()
    }

    /// Moves the pilot to any system, with her unparked ships in this one but for those that
    /// `stay`. It takes a day.
    pub fn jump(&mut self, system: &str, stay: &[usize]) -> Result<(), RuleError> {
        self.in_flight()?;
        let system = self.galaxy.system(system)?.name.clone();
        let mut stays = vec![false; self.ships().len()];
        for &index in stay {
            self.ship_mut(index)?;
            stays[index] = true;
        }
        let pilot = &mut self.pilot;
        if stays.get(pilot.fleet.flagship) == Some(&true) {
            return Err(RuleError::impossible("the flagship cannot stay behind"));
        }
        for (ship, stays) in pilot.fleet.ships.iter_mut().zip(stays) {
            if !stays && !ship.parked && ship.system == pilot.system {
                ship.system = system.clone();
            }
        }
        pilot.visited_systems.add(system.clone());
        pilot.previous_system = Some(std::mem::replace(&mut pilot.system, system));
        self.pass_day()?;
        self.arrive()
    }

    /// Brings a ship that stayed behind to the pilot's system.
    pub fn rejoin(&mut self, ship: usize) -> Result<(), RuleError> {
        self.in_flight()?;
        let system = self.pilot.system.clone();
        let found = self.ship_mut(ship)?;
        if found.parked {
            return Err(RuleError::impossible(format!("ship {ship} is parked")));
        }
        found.system = system;
        Ok(())
    }

    /// Lets a day pass: events happen, deadlines run out and the crew is paid.
    pub fn pass_day(&mut self) -> Result<(), RuleError> {
        self.budget.spend(10 * (1 + self.active.len() + self.ships().len()) as u64)?;
        let today = self.pilot.date.after(1);
        self.pilot.date = today;
        let due = self.pilot.scheduled.partition_point(|&(date, _)| date <= today);
        let events = self.pilot.scheduled.drain(..due).map(|(_, name)| name).collect();
        self.let_happen(events)?;
        for index in 0..self.active.len() {
            if self.active[index].deadline().is_some_and(|deadline| deadline < today) {
                self.active[index].progress_mut().failed = true;
            }
            let made = self.active[index].clone();
            if !self.test_failure(&made)? {
                self.fire(&made, Trigger::Daily)?;
            }
        }
        self.pay_salaries();
        self.renew_clearance();
        Ok(())
    }

    pub(super) fn renew_clearance(&mut self) {
        self.pilot.cleared.clear();
        for made in self.active.iter().filter(|made| made.definition.clearance.automatic) {
            for planet in made.progress.stopovers.iter().chain([&made.terms.destination]) {
                self.pilot.cleared.add(planet.clone());
            }
        }
    }

    fn load_ships(&mut self, planet: &Name) -> Result<(), RuleError> {
        let fleet = &mut self.pilot.fleet;
        self.budget.spend((2 + fleet.ships.len() as u64) * (5 + 5 * fleet.pool.entries()))?;
        let flagship = fleet.flagship;
        fleet.board(flagship);
        for index in fleet.present(Some(planet)).into_iter().filter(|&index| index != flagship) {
            fleet.load(index);
        }
        fleet.load(flagship);
        let left_over = fleet.pool.passengers();
        if left_over > 0 {
            fleet.ships[flagship].dismiss(left_over);
            fleet.load(flagship);
        }
        Ok(())
    }

    fn pay_salaries(&mut self) {
        let pilot = &mut self.pilot;
        let unparked =
            pilot.fleet.ships.iter().enumerate().filter(|(_, ship): &(_, &Ship)| !ship.parked);
        let crew: i64 = unparked.map(|(index, _)| pilot.fleet.working_crew(index)).sum();
        let owed = pilot.salaries_owed.saturating_add(DAILY_WAGE * (crew - 1).max(0));
        let paid = owed.min(pilot.credits).max(0);
        pilot.credits -= paid;
        pilot.salaries_owed = owed - paid;
    }

    fn arrive(&mut self) -> Result<(), RuleError> {
        let system = self.pilot.system.clone();
        for index in 0..self.active.len() {
            self.test_failure(&self.active[index].clone())?;
            if self.active[index].progress.waypoints.contains(&system) {
                let waypoints = &mut self.active[index].progress_mut().waypoints;
                waypoints.remove(&system);
                if waypoints.is_empty() {
                    self.fire(&self.active[index].clone(), Trigger::Waypoint)?;
                }
            }
            self.try_actions(index, |when| match when {
                When::Entering(name) => *name == system,
                other => matches!(other, When::EnteringAny(_)),
            })?;
        }
        Ok(())
    }
}
