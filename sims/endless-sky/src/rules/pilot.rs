//! What the pilot has and has done.

use serde::{Deserialize, Serialize};

use super::fleet::Fleet;
use crate::Date;
use crate::name::{Name, NameMap, NameSet};

/// The most credits that an assignment can give.
pub(crate) const MOST_CREDITS: i64 = 1 << 62;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pilot {
    pub(crate) date: Date,
    pub(crate) start_date: Option<Date>,
    pub(crate) system: Name,
    pub(crate) planet: Option<Name>,
    pub(crate) previous_system: Option<Name>,
    pub(crate) previous_planet: Option<Name>,
    pub(crate) credits: i64,
    pub(crate) salaries_owed: i64,
    /// Without zeros.
    pub(crate) conditions: NameMap<i64>,
    /// The values of conditions that the game computes outside these rules.
    pub(crate) supplied: NameMap<i64>,
    pub(crate) reputations: NameMap<f64>,
    pub(crate) licenses: NameSet,
    pub(crate) visited_systems: NameSet,
    pub(crate) visited_planets: NameSet,
    pub(crate) cleared: NameSet,
    /// What supply and demand add to the prices, by system and commodity.
    pub(crate) price_shifts: NameMap<NameMap<i32>>,
    /// By date, and equals in the order of scheduling.
    pub(crate) scheduled: Vec<(Date, Name)>,
    pub(crate) fleet: Fleet,
}

impl Pilot {
    pub(crate) fn new(date: Date, system: Name, planet: Name) -> Self {
        Self {
            date,
            start_date: None,
            system,
            planet: Some(planet),
            previous_system: None,
            previous_planet: None,
            credits: 0,
            salaries_owed: 0,
            conditions: NameMap::default(),
            supplied: NameMap::default(),
            reputations: NameMap::default(),
            licenses: NameSet::default(),
            visited_systems: NameSet::default(),
            visited_planets: NameSet::default(),
            cleared: NameSet::default(),
            price_shifts: NameMap::default(),
            scheduled: Vec::new(),
            fleet: Fleet::default(),
        }
    }

    pub(crate) fn reputation(&self, government: &Name) -> f64 {
        self.reputations.get(government).copied().unwrap_or(0.0)
    }

    pub(crate) fn schedule(&mut self, event: Name, date: Date) {
        let place = self.scheduled.partition_point(|&(earlier, _)| earlier <= date);
        self.scheduled.insert(place, (date, event));
    }

    /// Adds to the credits, though not below 0.
    pub(crate) fn pay(&mut self, credits: i64) {
        self.credits = self.credits.wrapping_add(credits).max(0);
    }

    pub(crate) fn free_tons(&self) -> i64 {
        self.fleet.free_tons(self.planet.as_ref())
    }

    pub(crate) fn free_bunks(&self) -> i64 {
        self.fleet.free_bunks(self.planet.as_ref())
    }
}
