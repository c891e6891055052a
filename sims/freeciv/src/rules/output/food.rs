//! A city's food (saves spec section 7).

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

use super::effect_type::{Output, OutputEffect};
use super::realm::{Holdings, Realm, Seat};
use super::state::Owner;
use super::survey::{Subjects, Survey};
use crate::RuleError;
use crate::rules::facts::percent_of;

/// The eight figures of a city's food.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Food {
    /// From the worked tiles, the centre included.
    pub tiles: i32,
    /// From specialists.
    pub specialists: i32,
    /// The percentage of those two that is harvested.
    pub bonus: i32,
    /// The part of the harvest that is wasted.
    pub waste: i32,
    /// The gain that disorder takes away.
    pub disorder_loss: i32,
    /// What is left of the harvest.
    pub production: i32,
    /// What citizens and units eat, and what is lost of a gain.
    pub usage: i32,
    /// What the stock gains in a turn.
    pub surplus: i32,
}

/// A city's food, with the numbers behind it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The game's figures.
    pub food: Food,
    /// The food before waste.
    pub harvest: i32,
    /// What the citizens eat.
    pub citizens: i32,
    /// What is paid for each supported unit.
    pub upkeep: Vec<i32>,
    /// The part of a gain that `Surplus_Waste_Pct` takes.
    pub surplus_waste: i32,
}

impl Survey<'_> {
    /// Counts the city's food. Whether it is in `disorder` follows from its happiness, which is
    /// not modelled.
    pub fn count(&self, disorder: bool) -> Result<Count, RuleError> {
        let mut count = self.harvest()?;
        count.citizens = self.realm.rules.facts().food_cost * i32::from(self.town.size);
        count.upkeep = self.upkeep()?;
        let food = &mut count.food;
        food.waste = self.waste(count.harvest)?;
        food.production = count.harvest - food.waste;
        food.usage = count.upkeep.iter().copied().fold(count.citizens, i32::wrapping_add);
        if disorder {
            food.disorder_loss = food.production.wrapping_sub(food.usage).max(0);
            food.production = food.production.wrapping_sub(food.disorder_loss);
        }
        if food.production > food.usage {
            let gain = food.production.wrapping_sub(food.usage);
            count.surplus_waste = percent_of(gain, self.surplus_waste_percent()?);
            food.usage = food.usage.wrapping_add(count.surplus_waste);
        }
        food.surplus = food.production.wrapping_sub(food.usage);
        Ok(count)
    }

    fn food_total(&self, kind: OutputEffect) -> Result<i32, RuleError> {
        self.total(kind, Subjects::city(Output::Food))
    }

    fn harvest(&self) -> Result<Count, RuleError> {
        let mut food = Food::default();
        let effects = self.tile_effects(Output::Food);
        let fields = self.tiles.iter().filter(|tile| tile.is_worked && tile.at != self.town.at);
        for tile in fields.chain(self.centre) {
            food.tiles = food.tiles.wrapping_add(effects.on(tile)?.total);
        }
        for (kind, &number) in self.town.specialists.iter().enumerate().filter(|it| *it.1 > 0) {
            let subjects = Subjects { specialist: Some(kind), ..Subjects::city(Output::Food) };
            let each = self.total(OutputEffect::SpecialistOutput, subjects)?;
            food.specialists = food.specialists.wrapping_add(each.wrapping_mul(number.into()));
        }
        // QUIRK: two bonuses below -100 multiply to a positive one (saves spec section 12,
        // `output-effects-edges`).
        let first = self.food_total(OutputEffect::OutputBonus)?.wrapping_add(100);
        let second = self.food_total(OutputEffect::OutputBonus2)?.wrapping_add(100);
        food.bonus = percent_of(first, second).max(0);
        // QUIRK: an absolute bonus above 0 is ignored (saves spec section 12,
        // `output-effects-bonus`).
        let absolute = self.food_total(OutputEffect::OutputBonusAbsolute)?.min(0);
        let gathered = percent_of(food.tiles.wrapping_add(food.specialists), food.bonus);
        Ok(Count { food, harvest: gathered.wrapping_add(absolute).max(0), ..Count::default() })
    }

    fn waste(&self, harvest: i32) -> Result<i32, RuleError> {
        let mut level = self.food_total(OutputEffect::OutputWaste)?;
        let by_distance = self.food_total(OutputEffect::OutputWasteByDistance)?;
        let by_relative = self.food_total(OutputEffect::OutputWasteByRelDistance)?;
        if by_distance > 0 || by_relative > 0 {
            // QUIRK: without a seat of government, all is wasted (saves spec section 12,
            // `output-effects-waste`).
            let Some(distance) = self.distance_from_seat()? else { return Ok(harvest) };
            level = level.wrapping_add(percent_of(by_distance, distance));
            level = level.wrapping_add(self.relative(by_relative.max(0), distance));
        }
        let wasted = percent_of(harvest, level.max(0));
        if wasted == 0 {
            return Ok(0);
        }
        let saved = percent_of(wasted, self.food_total(OutputEffect::OutputWastePct)?);
        Ok((wasted - saved).clamp(0, harvest))
    }

    fn surplus_waste_percent(&self) -> Result<i32, RuleError> {
        let mut percent = self.food_total(OutputEffect::SurplusWastePct)?;
        let by_relative = self.food_total(OutputEffect::SurplusWastePctByRelDistance)?;
        if by_relative > 0 {
            let Some(distance) = self.distance_from_seat()? else { return Ok(100) };
            percent = percent.wrapping_add(self.relative(by_relative, distance));
        }
        Ok(percent.clamp(0, 100))
    }

    /// A total by relative distance, as a percentage.
    fn relative(&self, total: i32, distance: i32) -> i32 {
        let map = self.realm.map;
        percent_of(total.wrapping_mul(50), distance) / map.width.max(map.height)
    }

    fn upkeep(&self) -> Result<Vec<i32>, RuleError> {
        let mut upkeep = Vec::with_capacity(self.town.units.len());
        for &kind in &self.town.units {
            let eater = self.realm.rules.0.eaters[kind.0];
            let is_free = eater.food == 0
                || (eater.is_fanatic
                    && self.total(OutputEffect::Fanatics, Subjects::default())? > 0);
            let subjects =
                Subjects { output: Some(Output::Food), unit: Some(kind), ..Subjects::default() };
            let factor =
                if is_free { 0 } else { self.total(OutputEffect::UpkeepFactor, subjects)? };
            upkeep.push(eater.food.wrapping_mul(factor));
        }
        if upkeep.iter().any(|&cost| cost > 0) {
            let mut allowance = self.food_total(OutputEffect::UnitUpkeepFreePerCity)?;
            for cost in upkeep.iter_mut().filter(|cost| **cost > 0) {
                let used = allowance.min(*cost);
                *cost = cost.wrapping_sub(used);
                allowance -= used;
            }
        }
        Ok(upkeep)
    }

    /// The moves from the owner's nearest seat of government, or `None` if there is no seat.
    pub fn distance_from_seat(&self) -> Result<Option<i32>, RuleError> {
        let kind = OutputEffect::GovCenter;
        if self.total(kind, Subjects::city_and_centre())? > 0 {
            return Ok(Some(0));
        }
        let Self { realm, town, .. } = *self;
        let mut least = None;
        for seat in self.seats()?.iter() {
            let other = &realm.situation().towns[seat.town];
            if other.id == town.id {
                continue;
            }
            if let Some(doubt) = seat.doubt {
                return Err(self.refusal(kind, doubt));
            }
            let distance = realm.map.length(realm.map.offset(other.at, town.at));
            least = Some(least.map_or(distance, |least: i32| least.min(distance)));
        }
        Ok(least)
    }

    fn seats(&self) -> Result<Cow<'_, [Seat]>, RuleError> {
        let realm = self.realm;
        let actual = realm.owner(self.town.owner)?;
        if !std::ptr::eq(self.owner, actual) && self.owner != actual {
            return Ok(realm.seats_of(self.owner, self.holdings).into());
        }
        let everyones = realm.seats.get_or_init(|| {
            let players = realm.situation().owners.iter().zip(realm.game.holdings.values());
            players.map(|((&id, owner), holdings)| (id, realm.seats_of(owner, holdings))).collect()
        });
        Ok(everyones[&self.town.owner].as_slice().into())
    }
}

impl Realm {
    fn seats_of(&self, owner: &Owner, holdings: &Holdings) -> Vec<Seat> {
        let seat = |&position: &usize| {
            let town = &self.situation().towns[position];
            let centre = town.centre.as_ref();
            let survey = Survey { realm: self, holdings, owner, town, tiles: &[], centre };
            match survey.sum(OutputEffect::GovCenter, Subjects::city_and_centre()) {
                Ok(..=0) => None,
                total => Some(Seat { town: position, doubt: total.err() }),
            }
        };
        holdings.towns.iter().filter_map(seat).collect()
    }
}
