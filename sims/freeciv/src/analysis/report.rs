//! One city of a saved game: its figures, and what becomes of it.

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::outlook::Prediction;
use super::{Happening, HappeningKind};
use crate::output::{Breakdown, Food, Output};
use crate::{CityId, Claim, PlayerId, RuleError, SavedGame, UnitId};

/// A saved city's food, and what becomes of it if nothing else changes and no plague strikes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CityReport {
    /// Its id.
    pub city: CityId,
    /// Its name.
    pub name: String,
    /// Its owner.
    pub owner: PlayerId,
    /// Its column on the map.
    pub x: i32,
    /// Its row on the map.
    pub y: i32,
    /// The number of citizens.
    pub size: u8,
    /// The food stock.
    pub stock: i32,
    /// The food at which it grows.
    pub granary: i32,
    /// Whether it was counted in disorder.
    pub disorder: bool,
    /// Its food.
    pub food: Food,
    /// The surplus if `disorder` is wrong. The game's is one of the two.
    pub other_surplus: i32,
    /// The id of each supported unit, and the food that is paid for it.
    pub upkeep: Vec<(UnitId, i32)>,
    /// The game's own forecast: 0 at a size cap, minus the turn of a famine, or null for never.
    pub turns_to_grow: Option<i32>,
    /// The city once this turn has ended.
    pub next_turn: Prediction,
    /// The first thing that happens to it. Its `turn` is the number of turns until then.
    pub outlook: Option<Happening>,
    /// Its work area, sorted by `y` and then `x`.
    #[serde(skip)]
    pub tiles: Vec<TileReport>,
}

/// One tile of a work area. An output is `None` if it depends on something that cannot be judged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TileReport {
    /// Its column on the map.
    pub x: i32,
    /// Its row on the map.
    pub y: i32,
    /// The step on the game's grid from the city to it.
    pub offset: [i32; 2],
    /// Its terrain.
    pub terrain: String,
    /// Whether that is water.
    pub is_oceanic: bool,
    /// Its extras.
    pub extras: Vec<String>,
    /// Who uses it.
    pub usage: TileUsage,
    /// Its food, step by step.
    pub food: Option<Breakdown>,
    /// Its shields.
    pub shield: Option<i32>,
    /// Its trade.
    pub trade: Option<i32>,
}

/// Who uses a tile, as one city sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TileUsage {
    /// The city stands on it.
    Centre,
    /// The city works it.
    Worked,
    /// Nobody works it.
    Open,
    /// Another city works it.
    Taken,
    /// It is another player's land.
    Foreign,
}

impl CityReport {
    /// A key that sorts the most urgent city first: losses, then stalls, then growth, each by turn.
    pub fn urgency(&self) -> impl Ord + use<> {
        let Some(Happening { kind, turn, .. }) = self.outlook else { return (3, 0, self.city) };
        let class = match kind {
            kind if kind.is_loss() => 0,
            HappeningKind::Grew => 2,
            _ => 1,
        };
        (class, turn, self.city)
    }
}

impl TileReport {
    /// Its terrain and extras, as in `Plains, Irrigation, Road`.
    pub fn land(&self) -> String {
        self.extras.iter().fold(self.terrain.clone(), |land, extra| land + ", " + extra)
    }
}

impl SavedGame {
    /// A city's food and outlook, in `disorder` or out of it.
    pub fn report(
        &self,
        id: CityId,
        disorder: bool,
        budget: &mut Budget,
    ) -> Result<CityReport, RuleError> {
        budget.spend(self.work_of(id)?.saturating_mul(2))?;
        let city = self.city(id)?;
        let town = self.realm.town(id)?;
        let survey = self.survey(id)?;
        let count = survey.count(disorder)?;
        let forecaster = self.without_plague(self.plan(id, disorder)?)?;
        let mut outlook = forecaster.next_happenings(&mut forecaster.begin(0), 1, budget)?.pop();
        if let Some(stall) = outlook.as_mut().filter(|it| it.kind == HappeningKind::NoSurplus)
            && count.food.disorder_loss > 0
        {
            stall.rule = format!("disorder takes its gain of {}", count.food.disorder_loss);
        }
        Ok(CityReport {
            city: id,
            name: city.name.clone(),
            owner: town.owner,
            x: town.at[0],
            y: town.at[1],
            size: town.size,
            stock: city.stock,
            granary: self.granary(town.size),
            disorder,
            food: count.food,
            other_surplus: survey.count(!disorder)?.food.surplus,
            upkeep: city.units.iter().copied().zip(count.upkeep).collect(),
            turns_to_grow: self.turns_to_grow(id, count.food.surplus)?,
            next_turn: forecaster.next_turn()?,
            outlook,
            tiles: self.tile_reports(id)?,
        })
    }

    pub(super) fn tile_reports(&self, id: CityId) -> Result<Vec<TileReport>, RuleError> {
        let city = self.city(id)?;
        let town = self.realm.town(id)?;
        let survey = self.survey(id)?;
        let facts = self.realm.rules().facts();
        let [food, shields, trade] = Output::ALL.map(|output| survey.breakdowns(output));
        let report = |(position, tile): (usize, &crate::output::Tile)| {
            let terrain = &facts.terrains[tile.terrain.0];
            TileReport {
                x: tile.at[0],
                y: tile.at[1],
                offset: self.realm.map().offset(town.at, tile.at),
                terrain: terrain.name.clone(),
                is_oceanic: terrain.class.eq_ignore_ascii_case("Oceanic"),
                extras: tile.extras.iter().map(|it| facts.extras[it.0].name.clone()).collect(),
                usage: match city.claims[position] {
                    _ if tile.at == town.at => TileUsage::Centre,
                    _ if tile.is_worked => TileUsage::Worked,
                    Claim::Open => TileUsage::Open,
                    Claim::WorkedBy(_) => TileUsage::Taken,
                    Claim::Foreign(_) => TileUsage::Foreign,
                },
                food: food[position].as_ref().ok().copied(),
                shield: shields[position].as_ref().ok().map(|it| it.total),
                trade: trade[position].as_ref().ok().map(|it| it.total),
            }
        };
        Ok(city.tiles.iter().enumerate().map(report).collect())
    }
}
