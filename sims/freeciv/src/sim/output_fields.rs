//! The world of `freeciv.output` as a trace spells it (saves spec section 9).
//!
//! A snapshot holds these too, so their fields and their order are fixed.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU8;

use sametick_core::{SimError, UnknownName};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Within;
use crate::output::{Map, OutputRules, Owner, Realm, Situation, Tile, Town};
use crate::rules::clause::{AI_LEVELS, RELATIONS};
use crate::rules::names::{Names, is_among};
use crate::{CityId, PlayerId};

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WorldFields {
    /// The technologies that someone has known at some time.
    techs_ever: Vec<String>,
    /// The great wonders that once stood.
    destroyed_wonders: Vec<String>,
    players: Vec<OwnerFields>,
    cities: Vec<TownFields>,
}

/// A player.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct OwnerFields {
    player: PlayerId,
    government: String,
    nation: String,
    /// True by default.
    alive: Option<bool>,
    #[serde(default)]
    barbarian: bool,
    /// An AI's level, or null for a human.
    ai: Option<String>,
    #[serde(default)]
    techs: Vec<String>,
    /// The relations that the player has with some other living player.
    #[serde(default)]
    relations: Vec<String>,
    /// The values of the multipliers, by name.
    #[serde(default)]
    multipliers: BTreeMap<String, i32>,
}

/// A city.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct TownFields {
    city: CityId,
    owner: PlayerId,
    x: i32,
    y: i32,
    size: NonZeroU8,
    /// A count for each type, in the ruleset's order.
    #[serde(default)]
    specialists: Vec<u8>,
    #[serde(default)]
    buildings: Vec<String>,
    /// The types of the supported units, in order.
    #[serde(default)]
    units: Vec<String>,
    #[serde(default)]
    was_happy: bool,
    #[serde(default)]
    had_famine: bool,
    /// The consecutive turns of celebration.
    #[serde(default)]
    rapture: i32,
    /// The consecutive turns of disorder.
    #[serde(default)]
    anarchy: i32,
    /// The values of the counters, by name.
    #[serde(default)]
    counters: BTreeMap<String, i32>,
}

/// A tile of a work area.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TileFields {
    x: i32,
    y: i32,
    terrain: String,
    /// Without dormant resources.
    #[serde(default)]
    extras: Vec<String>,
    #[serde(default)]
    worked: bool,
}

impl WorldFields {
    pub(super) fn resolve(&self, rules: &OutputRules, map: Map) -> Result<Situation, SimError> {
        let ruleset = rules.ruleset();
        let mut situation = Situation {
            techs_ever: each(&self.techs_ever, |it| ruleset.tech(it)).within("techs_ever")?,
            destroyed_wonders: each(&self.destroyed_wonders, |it| ruleset.building(it))
                .within("destroyed_wonders")?,
            ..Situation::default()
        };
        for (position, player) in self.players.iter().enumerate() {
            let owner = player.resolve(rules).within(position).within("players")?;
            if situation.owners.insert(player.player, owner).is_some() {
                let cause = format!("player {} is listed twice", player.player);
                return Err(SimError::invalid(cause).within("players"));
            }
        }
        for (position, city) in self.cities.iter().enumerate() {
            situation.towns.push(city.resolve(rules, map).within(position).within("cities")?);
        }
        Ok(situation)
    }
}

impl OwnerFields {
    fn resolve(&self, rules: &OutputRules) -> Result<Owner, SimError> {
        let ruleset = rules.ruleset();
        let level = self.ai.as_deref().map(|level| one_of("AI level", level, &AI_LEVELS));
        let relations: BTreeSet<_> =
            each(&self.relations, |it| one_of("relation", it, &RELATIONS)).within("relations")?;
        Ok(Owner {
            government: ruleset.government(&self.government).within("government")?,
            nation: self.nation.clone(),
            is_alive: self.alive.unwrap_or(true),
            is_barbarian: self.barbarian,
            ai: level.transpose().within("ai")?,
            techs: each(&self.techs, |it| ruleset.tech(it)).within("techs")?,
            relations: relations.into_iter().collect(),
            multipliers: in_order(&self.multipliers, &rules.0.names.multipliers)
                .within("multipliers")?,
        })
    }
}

impl TownFields {
    fn resolve(&self, rules: &OutputRules, map: Map) -> Result<Town, SimError> {
        let ruleset = rules.ruleset();
        map.check([self.x, self.y])?;
        Ok(Town {
            specialists: self.specialists.clone(),
            buildings: each(&self.buildings, |it| ruleset.building(it)).within("buildings")?,
            units: each(&self.units, |it| ruleset.unit_type(it)).within("units")?,
            was_happy: self.was_happy,
            had_famine: self.had_famine,
            rapture: self.rapture,
            anarchy: self.anarchy,
            counters: in_order(&self.counters, &rules.0.names.counters).within("counters")?,
            ..Town::new(self.city, self.owner, [self.x, self.y], self.size.get())
        })
    }
}

impl TileFields {
    pub(super) fn resolve(&self, realm: &Realm) -> Result<Tile, SimError> {
        let rules = realm.rules();
        realm.map().check([self.x, self.y])?;
        let extras: BTreeSet<_> = each(&self.extras, |it| rules.extra(it)).within("extras")?;
        let resources = extras.iter().filter(|it| rules.facts().extras[it.0].resource.is_some());
        if resources.count() > 1 {
            return Err(SimError::invalid("a tile has at most one resource").within("extras"));
        }
        Ok(Tile {
            at: [self.x, self.y],
            terrain: rules.terrain(&self.terrain).within("terrain")?,
            extras: extras.into_iter().collect(),
            is_worked: self.worked,
        })
    }
}

fn each<Id, All: FromIterator<Id>>(
    names: &[String],
    find: impl Fn(&str) -> Result<Id, UnknownName>,
) -> Result<All, UnknownName> {
    names.iter().map(|name| find(name)).collect()
}

fn one_of(what: &'static str, name: &str, valid: &[&str]) -> Result<String, UnknownName> {
    if is_among(name, valid) {
        return Ok(name.to_ascii_lowercase());
    }
    Err(UnknownName::new(what, name, valid.iter().copied()))
}

/// Values by name, as a list in the ruleset's order.
fn in_order(values: &BTreeMap<String, i32>, names: &Names) -> Result<Vec<i32>, UnknownName> {
    let mut list = Vec::new();
    for (name, &value) in values {
        let position = names.find(name)?;
        list.resize(list.len().max(position + 1), 0);
        list[position] = value;
    }
    Ok(list)
}
