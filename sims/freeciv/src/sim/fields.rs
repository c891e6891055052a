//! Rulesets, players and cities as a trace spells them (spec section 7.1).

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU8;

use sametick_core::{SimError, UnknownName};
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Within;
use super::unit_fields::UnitFields;
use crate::{City, CityId, Facts, PlayerId, RuleError, Ruleset, Surplus, World};

/// The name of a shipped ruleset, or an object of facts.
#[derive(Debug, JsonSchema)]
#[schemars(untagged)]
pub(super) enum RulesetChoice {
    Shipped(String),
    Facts(Box<Facts>),
}

/// Serde's own untagged enums would hide what is wrong inside the facts.
impl<'de> Deserialize<'de> for RulesetChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameOrFacts;

        impl<'de> Visitor<'de> for NameOrFacts {
            type Value = RulesetChoice;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a ruleset's name or an object of facts")
            }

            fn visit_str<E>(self, name: &str) -> Result<RulesetChoice, E> {
                Ok(RulesetChoice::Shipped(name.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, facts: A) -> Result<RulesetChoice, A::Error> {
                Box::deserialize(MapAccessDeserializer::new(facts)).map(RulesetChoice::Facts)
            }
        }
        deserializer.deserialize_any(NameOrFacts)
    }
}

impl RulesetChoice {
    pub(super) fn resolve(self) -> Result<Ruleset, RuleError> {
        match self {
            Self::Shipped(name) => Ok(Ruleset::shipped(&name)?),
            Self::Facts(facts) => Ruleset::new(*facts),
        }
    }
}

/// A player. Fields that are left out keep their values.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PlayerFields {
    player: PlayerId,
    government: Option<String>,
    nation: Option<String>,
    techs: Option<Vec<String>>,
}

impl PlayerFields {
    pub(super) fn apply(self, world: &mut World) -> Result<(), SimError> {
        let ruleset = world.ruleset().clone();
        let player = world.player_mut(self.player);
        if let Some(name) = self.government {
            player.government = Some(ruleset.government(&name).within("government")?);
        }
        if let Some(name) = self.nation {
            player.nation = ruleset.nation(&name);
        }
        if let Some(names) = self.techs {
            let techs = names.iter().map(|name| ruleset.tech(name));
            player.techs = techs.collect::<Result<_, _>>().within("techs")?;
        }
        Ok(())
    }
}

/// Food per turn: a number, or a list by size from size 1 whose last entry repeats.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "`surplus` must be a 32-bit integer or an array of them")]
enum SurplusField {
    Flat(i32),
    BySize(Vec<i32>),
}

/// Tells a key that is null from one that is absent.
fn nullable<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Option<Option<T>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

/// A city. Fields that are left out keep their values; lists and maps are replaced as a whole.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct CityFields {
    /// The id: required, except under `with`.
    city: Option<CityId>,
    /// Required for a new city.
    owner: Option<PlayerId>,
    size: Option<NonZeroU8>,
    /// The food stock.
    food: Option<i32>,
    /// The consecutive turns of celebration.
    rapture: Option<i32>,
    /// The turn in which the plague last struck.
    #[serde(default, deserialize_with = "nullable")]
    last_plague: Option<Option<i32>>,
    had_famine: Option<bool>,
    /// `[player, citizens]` pairs.
    foreign: Option<Vec<(PlayerId, u8)>>,
    /// A count for each type, in the ruleset's order.
    specialists: Option<Vec<u8>>,
    surplus: Option<SurplusField>,
    celebrating: Option<bool>,
    pollution: Option<i32>,
    buildings: Option<Vec<String>>,
    /// The building under construction, or null for a unit.
    #[serde(default, deserialize_with = "nullable")]
    producing: Option<Option<String>>,
    terrain_flags: Option<Vec<String>>,
    /// The ids of trade partners.
    partners: Option<Vec<CityId>>,
    /// The supported units, newest first.
    units: Option<Vec<UnitFields>>,
    /// The truth of conditions that the sim cannot judge, by `type:name:range[:survives]`.
    assume: Option<BTreeMap<String, bool>>,
    /// Totals that replace those of the ruleset's effects, by effect type.
    #[serde(rename = "override")]
    overrides: Option<BTreeMap<String, i32>>,
}

pub(super) fn missing(key: &str) -> SimError {
    SimError::invalid(format!("the key `{key}` is missing"))
}

impl CityFields {
    pub(super) fn id(&self) -> Result<CityId, SimError> {
        self.city.ok_or_else(|| missing("city"))
    }

    pub(super) fn add(self, world: &mut World) -> Result<(), SimError> {
        let id = self.id()?;
        let owner = self.owner.ok_or_else(|| missing("owner"))?;
        world.add_city(id, owner, City::new(1, 0, 0))?;
        self.apply(id, world)
    }

    pub(super) fn apply(mut self, id: CityId, world: &mut World) -> Result<(), SimError> {
        if self.city.is_some_and(|other| other != id) {
            return Err(SimError::invalid("a city's id cannot change").within("city"));
        }
        let ruleset = world.ruleset().clone();
        if let Some(owner) = self.owner {
            world.set_owner(id, owner).within("owner")?;
        }
        if let Some(names) = self.buildings.take() {
            let buildings = names.iter().map(|name| ruleset.building(name));
            world
                .set_buildings(id, buildings.collect::<Result<Vec<_>, _>>().within("buildings")?)?;
        }
        if let Some(partners) = self.partners.take() {
            world.set_partners(id, partners).within("partners")?;
        }
        if let Some(units) = self.units.take() {
            let units =
                units.into_iter().enumerate().map(|(at, it)| it.resolve(&ruleset).within(at));
            let units = units.collect::<Result<_, _>>().within("units")?;
            world.set_units(id, units).within("units")?;
        }
        self.apply_own(world.city_mut(id)?, &ruleset)
    }

    fn apply_own(self, city: &mut City, ruleset: &Ruleset) -> Result<(), SimError> {
        city.size = self.size.map_or(city.size, NonZeroU8::get);
        city.food = self.food.unwrap_or(city.food);
        city.rapture = self.rapture.unwrap_or(city.rapture);
        city.last_plague = self.last_plague.unwrap_or(city.last_plague);
        city.had_famine = self.had_famine.unwrap_or(city.had_famine);
        city.celebrating = self.celebrating.unwrap_or(city.celebrating);
        city.pollution = self.pollution.unwrap_or(city.pollution);
        if let Some(pairs) = self.foreign {
            city.foreign = foreigners(pairs, ruleset).within("foreign")?;
        }
        if let Some(counts) = self.specialists {
            let types = ruleset.facts().specialists.len();
            if counts.len() > types {
                let cause = format!("the ruleset has only {types} types of specialist");
                return Err(SimError::invalid(cause).within("specialists"));
            }
            city.specialists = counts;
        }
        match self.surplus {
            Some(SurplusField::BySize(list)) if list.is_empty() => {
                return Err(SimError::invalid("the list is empty").within("surplus"));
            }
            Some(SurplusField::BySize(list)) => city.surplus = Surplus::BySize(list),
            Some(SurplusField::Flat(surplus)) => city.surplus = Surplus::Flat(surplus),
            None => {}
        }
        if let Some(name) = self.producing {
            city.producing =
                name.map(|it| ruleset.building(&it)).transpose().within("producing")?;
        }
        // A flag or a condition that no requirement names can change nothing.
        if let Some(names) = self.terrain_flags {
            city.terrain_flags = names.iter().filter_map(|it| ruleset.terrain_flag(it)).collect();
        }
        if let Some(truths) = self.assume {
            let known = truths.iter().filter_map(|(key, &is)| Some((ruleset.assumption(key)?, is)));
            city.assume = known.collect();
        }
        if let Some(totals) = self.overrides {
            let typed = totals.iter().map(|(name, &total)| Ok((name.parse()?, total)));
            city.overrides = typed.collect::<Result<_, UnknownName>>().within("override")?;
        }
        Ok(())
    }
}

fn foreigners(
    pairs: Vec<(PlayerId, u8)>,
    ruleset: &Ruleset,
) -> Result<BTreeMap<PlayerId, u8>, SimError> {
    let mut foreign = BTreeMap::new();
    for (player, citizens) in pairs.into_iter().filter(|&(_, citizens)| citizens > 0) {
        if !ruleset.facts().nationality {
            return Err(SimError::invalid("citizens have no nationality in this ruleset"));
        }
        if foreign.insert(player, citizens).is_some() {
            return Err(SimError::invalid(format!("player {player} is listed twice")));
        }
    }
    Ok(foreign)
}
