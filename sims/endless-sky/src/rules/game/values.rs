//! Reading and writing conditions (spec 5.2, 5.3).

use super::Game;
use crate::name::{Name, NameSet};
use crate::rules::conditions::{Assignment, Condition, Meaning, Property, Reader, Update};
use crate::rules::pilot::MOST_CREDITS;
use crate::{Assignments, ConditionSet, RuleError, Ship, Travel};

impl Game {
    /// The value of a set, with the draws that it makes. It holds unless that is 0.
    pub fn evaluate(&mut self, set: &ConditionSet) -> Result<i64, RuleError> {
        self.budget.spend(set.size)?;
        set.value(self)
    }

    /// Runs assignments, in order.
    pub fn assign(&mut self, assignments: &Assignments) -> Result<(), RuleError> {
        assignments.lines.iter().try_for_each(|assignment| self.run_assignment(assignment))
    }

    /// Gives a value to a condition. One that the game computes from things outside these rules,
    /// such as `net worth`, keeps it; any other is assigned to.
    pub fn supply(&mut self, name: &str, value: i64) -> Result<(), RuleError> {
        let condition = Condition::new(name);
        match condition.meaning {
            Meaning::Outside { .. } if !name.starts_with("roll: ") => {
                self.guesses.remove(&condition.name);
                self.pilot.supplied.insert(condition.name, value);
            }
            Meaning::Stored | Meaning::Credits | Meaning::Reputation(_) | Meaning::License(_) => {
                self.write(&condition, value);
            }
            _ => {
                return Err(RuleError::impossible(format!(
                    "`{name}` is computed, and cannot be set"
                )));
            }
        }
        Ok(())
    }

    pub(super) fn holds(&mut self, set: &ConditionSet) -> Result<bool, RuleError> {
        Ok(set.is_absent() || self.evaluate(set)? != 0)
    }

    /// Adds to one of a mission's own conditions, such as `NAME: done`.
    pub(super) fn count(
        &mut self,
        mission: &str,
        what: &str,
        change: i64,
    ) -> Result<(), RuleError> {
        let condition = Condition::new(&format!("{mission}: {what}"));
        let value = self.read(&condition)?.wrapping_add(change);
        self.write(&condition, value);
        Ok(())
    }

    pub(super) fn write(&mut self, condition: &Condition, value: i64) {
        let pilot = &mut self.pilot;
        match &condition.meaning {
            Meaning::Stored if value == 0 => pilot.conditions.remove(&condition.name),
            Meaning::Stored => pilot.conditions.insert(condition.name.clone(), value),
            Meaning::Credits => pilot.credits = value.clamp(0, MOST_CREDITS),
            Meaning::Reputation(government) => self.set_reputation(government, value as f64),
            Meaning::License(license) => pilot.licenses.set(license, value != 0),
            Meaning::Outside { writable: true } => {
                pilot.supplied.insert(condition.name.clone(), value)
            }
            _ => {}
        }
    }

    pub(super) fn set_reputation(&mut self, government: &Name, reputation: f64) {
        self.pilot
            .reputations
            .insert(government.clone(), self.galaxy.clamped(government, reputation));
    }

    fn run_assignment(&mut self, assignment: &Assignment) -> Result<(), RuleError> {
        self.budget.spend(assignment.size)?;
        let mut value = assignment.expression.value(self)?;
        if let Update::Combine(operator) = assignment.update {
            value = operator.apply(self.read(&assignment.target)?, value)?;
        }
        self.write(&assignment.target, value);
        Ok(())
    }

    fn roll(&mut self, bound: i64, decides: &'static str) -> i64 {
        if bound <= 1 || self.draws_are_zero {
            0
        } else {
            self.rng.int(bound as u32, decides).into()
        }
    }

    fn jumps_to(&mut self, system: Option<Name>) -> Result<i64, RuleError> {
        let distances = self.search(&self.pilot.system.clone(), Travel::default())?;
        let system = system.and_then(|name| self.galaxy.any_system(&name));
        Ok(system.map_or(-1, |system| distances.to(system).into()))
    }

    /// A sum over the unparked ships in the pilot's system.
    pub(super) fn sum_nearby(&mut self, of: impl Fn(&Ship) -> i64) -> Result<i64, RuleError> {
        self.budget.spend(self.ships().len() as u64)?;
        let nearby = |ship: &&Ship| !ship.parked && ship.system == self.pilot.system;
        Ok(self.ships().iter().filter(nearby).map(of).sum())
    }
}

impl Reader for Game {
    fn read(&mut self, condition: &Condition) -> Result<i64, RuleError> {
        let pilot = &self.pilot;
        Ok(match &condition.meaning {
            Meaning::Stored => pilot.conditions.get(&condition.name).copied().unwrap_or(0),
            // QUIRK: every reading is a new draw, even within one line (5.3).
            Meaning::Random => self.roll(100, "random"),
            Meaning::Roll(bound) => self.roll(*bound, "roll"),
            Meaning::RollOf(bound) => {
                let bound = self.read(bound)?;
                self.roll(bound, "roll")
            }
            Meaning::Day => pilot.date.parts()[0].into(),
            Meaning::Month => pilot.date.parts()[1].into(),
            Meaning::Year => pilot.date.parts()[2].into(),
            Meaning::DaysSinceEpoch => pilot.date.days_since_epoch().into(),
            Meaning::Credits => pilot.credits,
            Meaning::Reputation(government) => pilot.reputation(government) as i64,
            Meaning::License(license) => pilot.licenses.contains(license).into(),
            Meaning::VisitedSystem(system) => pilot.visited_systems.contains(system).into(),
            Meaning::VisitedPlanet(planet) => pilot.visited_planets.contains(planet).into(),
            Meaning::JumpsToSystem(system) => self.jumps_to(Some(system.clone()))?,
            Meaning::JumpsToPlanet(planet) => {
                self.jumps_to(self.galaxy.home_of(planet).map(|system| system.name.clone()))?
            }
            Meaning::OfSystem(property, wanted) => {
                let system = self.galaxy.any_system(&pilot.system);
                let facts = system.map(|it| (&it.name, &it.government, &it.attributes));
                has(facts, *property, wanted).into()
            }
            Meaning::OfPlanet(property, wanted) => {
                let planet = pilot.planet.as_ref().and_then(|name| self.galaxy.any_planet(name));
                let facts = planet.map(|it| (&it.name, &it.government, &it.attributes));
                has(facts, *property, wanted).into()
            }
            Meaning::Landed => pilot.planet.is_some().into(),
            Meaning::FlagshipCrew => pilot.fleet.flagship().map_or(0, |ship| ship.crew.into()),
            Meaning::TotalShips => self.sum_nearby(|_| 1)?,
            Meaning::CargoSpace => self.sum_nearby(|ship| ship.cargo_space.into())?,
            Meaning::PassengerSpace => {
                self.sum_nearby(|ship| i64::from(ship.bunks) - i64::from(ship.required_crew))?
            }
            Meaning::Outside { .. } => self.outside_value(&condition.name)?,
        })
    }
}

fn has(place: Option<(&Name, &Option<Name>, &NameSet)>, property: Property, wanted: &Name) -> bool {
    place.is_some_and(|(name, government, attributes)| match property {
        Property::Name => name == wanted,
        Property::Government => government.as_ref() == Some(wanted),
        Property::Attribute => attributes.contains(wanted),
    })
}
