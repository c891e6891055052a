//! Values for the conditions that the game computes from things outside the spec.
//!
//! The spec gives only their names. Where a name plainly says what it counts, and the pilot file
//! has that, the count is inferred. No trace checks these.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Game, Gaps};
use crate::name::Name;
use crate::rules::conditions::Condition;
use crate::{RuleError, Ship};

/// The value that was used for a condition which the game computes outside these rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Guess {
    /// The condition.
    pub name: String,
    /// Its value when it was last read.
    pub value: i64,
    /// Where that came from.
    pub basis: Basis,
}

/// Where a [`Guess`] came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// From the pilot, by the plain meaning of the name.
    Inferred,
    /// From nowhere: it is taken to be 0.
    Unknown,
}

impl Game {
    /// The conditions that were read under [`Gaps::Assume`] without being supplied, in name order.
    pub fn guesses(&self) -> impl Iterator<Item = &Guess> {
        self.guesses.values()
    }

    pub(super) fn outside_value(&mut self, name: &Name) -> Result<i64, RuleError> {
        if let Some(&value) = self.pilot.supplied.get(name) {
            return Ok(value);
        }
        if self.gaps == Gaps::Strict {
            return Err(RuleError::NeedsValue(name.to_string()));
        }
        self.budget.spend(20 + self.ships().len() as u64)?;
        let inferred = self.infer(name)?;
        let value = inferred.unwrap_or(0);
        let basis = if inferred.is_some() { Basis::Inferred } else { Basis::Unknown };
        self.guesses.insert(name.clone(), Guess { name: name.to_string(), value, basis });
        Ok(value)
    }

    fn infer(&mut self, name: &str) -> Result<Option<i64>, RuleError> {
        let (head, rest) = Condition::split(name);
        let rest = Name::from(rest);
        let pilot = &self.pilot;
        let fleet = &pilot.fleet;
        let count_all = |test: &dyn Fn(&Ship) -> bool| {
            fleet.ships.iter().filter(|ship| test(ship)).count() as i64
        };
        let of_flagship = |of: &dyn Fn(&Ship) -> i32| fleet.flagship().map_or(0, of).into();
        Ok(Some(match head {
            "days since start" => {
                let Some(start) = pilot.start_date else { return Ok(None) };
                i64::from(pilot.date.days_since_epoch()) - i64::from(start.days_since_epoch())
            }
            "days since year start" => pilot.date.day_of_year().into(),
            "landing access: " => return self.infer_landing_access(&rest),
            "ships: " => self.sum_nearby(|ship| (ship.category == rest).into())?,
            "ship model: " => self.sum_nearby(|ship| (ship.model == rest).into())?,
            "ships (all): " => count_all(&|ship| ship.category == rest),
            "ship model (all): " => count_all(&|ship| ship.model == rest),
            "total ships (all)" => count_all(&|_| true),
            "outfit (all): " => fleet.outfits(&rest, &fleet.ships),
            "outfit (all installed): " => {
                fleet.ships.iter().map(|ship| installed(ship, &rest)).sum()
            }
            "outfit (installed): " => self.sum_nearby(|ship| installed(ship, &rest))?,
            "outfit (cargo): " => fleet.outfits(&rest, []),
            "outfit: " => {
                fleet.outfits(&rest, []) + self.sum_nearby(|ship| installed(ship, &rest))?
            }
            "outfit (flagship installed): " => {
                fleet.flagship().map_or(0, |ship| installed(ship, &rest))
            }
            "flagship model: " => of_flagship(&|ship| (ship.model == rest).into()),
            "flagship bunks" => of_flagship(&|ship| ship.bunks),
            "flagship required crew" => of_flagship(&|ship| ship.required_crew),
            "flagship: cargo space" => of_flagship(&|ship| ship.cargo_space),
            "cargo space free" if pilot.planet.is_some() => pilot.free_tons(),
            "passenger space free" if pilot.planet.is_some() => pilot.free_bunks(),
            "previous system: " => (pilot.previous_system == Some(rest)).into(),
            "previous planet: " => (pilot.previous_planet == Some(rest)).into(),
            "unpaid salaries" => pilot.salaries_owed,
            "installed plugin: " => self.data.plugins.contains(&rest).into(),
            _ => return Ok(None),
        }))
    }

    fn infer_landing_access(&mut self, planet: &Name) -> Result<Option<i64>, RuleError> {
        let galaxy = Arc::clone(&self.galaxy);
        let Some(planet) = galaxy.valid_planet(planet).filter(|_| !self.inferring) else {
            return Ok(None);
        };
        self.inferring = true;
        let can_land = self.can_land_on(planet);
        self.inferring = false;
        Ok(Some(can_land?.into()))
    }
}

fn installed(ship: &Ship, outfit: &Name) -> i64 {
    ship.outfits.get(outfit).map_or(0, |&count| count.into())
}
