//! Where a saved city's food comes from and goes.

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::advice::Advice;
use super::report::TileReport;
use super::{CITY, Forecaster, Happening};
use crate::{CityId, RuleError, SavedGame, UnitId};

/// What lies behind a [`CityReport`](super::CityReport), and what would help.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CityDetail {
    /// The city's id.
    pub city: CityId,
    /// What it is building.
    pub producing: String,
    /// Its work area, sorted by `y` and then `x`.
    pub tiles: Vec<TileReport>,
    /// The food before waste.
    pub harvest: i32,
    /// The moves from the nearest seat of government, or null if there is none.
    pub distance_from_seat: Option<i32>,
    /// What the citizens eat.
    pub citizens_eat: i32,
    /// The units that it supports.
    pub units: Vec<SupportedUnit>,
    /// The part of a gain that is lost.
    pub surplus_waste: i32,
    /// The chance of plague in thousandths, without trade or pollution; null if it is not known.
    pub plague_chance: Option<i32>,
    /// The next two things that happen. The second rests on an estimate of where workers go.
    pub outlook: Vec<Happening>,
    /// Single changes that would help, by kind and with the best first.
    pub advice: Vec<Advice>,
}

/// A unit that a city supports.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SupportedUnit {
    /// Its id.
    pub id: UnitId,
    /// Its kind.
    #[serde(rename = "type")]
    pub kind: String,
    /// The food that is paid for it.
    pub food: i32,
}

impl SavedGame {
    /// A city's food tile by tile, and what would help it.
    pub fn detail(
        &self,
        id: CityId,
        disorder: bool,
        budget: &mut Budget,
    ) -> Result<CityDetail, RuleError> {
        let city = self.city(id)?;
        let town = self.realm.town(id)?;
        let survey = self.survey(id)?;
        let ruleset = self.realm.rules().ruleset();
        let count = survey.count(disorder)?;
        let plan = self.plan(id, disorder)?;
        let risk = Forecaster::new(ruleset, &plan)?.start.plague_risk(CITY).ok();
        let mut units = Vec::new();
        for ((&id, kind), &food) in city.units.iter().zip(&town.units).zip(&count.upkeep) {
            units.push(SupportedUnit {
                id,
                kind: ruleset.facts().units[kind.0].name.clone(),
                food,
            });
        }
        let tiles = self.tile_reports(id)?;
        let (outlook, advice) = self.advise(plan, &tiles, budget)?;
        Ok(CityDetail {
            city: id,
            producing: city.worklist.production.name().clone(),
            tiles,
            harvest: count.harvest,
            distance_from_seat: survey.distance_from_seat().unwrap_or_default(),
            citizens_eat: count.citizens,
            units,
            surplus_waste: count.surplus_waste,
            plague_chance: if ruleset.facts().illness.on {
                risk.map(|it| it.chance)
            } else {
                Some(0)
            },
            outlook,
            advice,
        })
    }
}
