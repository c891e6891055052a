//! A game at one moment, indexed for the questions that effects ask.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use sametick_core::UnknownName;

use super::map::Map;
use super::rules::OutputRules;
use super::state::{Owner, Situation, Tile, Town};
use crate::rules::error::check_range;
use crate::rules::verdict::Doubt;
use crate::{BuildingId, CityId, PlayerId, RuleError, TechId};

const MOST_UNITS: i32 = 1024;

/// Every player and city of a game at one moment. It does not change, except for what is
/// [assumed](Self::assume), and a clone shares it.
#[derive(Clone, Debug)]
pub struct Realm {
    pub(super) rules: OutputRules,
    pub(super) map: Map,
    pub(super) game: Arc<Indexed>,
    /// The truth of each condition that cannot be judged, where it has been given.
    pub(super) assumed: Vec<Option<bool>>,
    /// By player, found when first needed.
    pub(super) seats: Arc<OnceLock<BTreeMap<PlayerId, Vec<Seat>>>>,
}

#[derive(Debug)]
pub(super) struct Indexed {
    pub(super) situation: Situation,
    positions: BTreeMap<CityId, usize>,
    pub(super) holdings: BTreeMap<PlayerId, Holdings>,
    pub(super) standing: BTreeMap<BuildingId, Holders>,
    pub(super) techs_known: BTreeSet<TechId>,
}

/// What one player has.
#[derive(Debug, Default)]
pub(super) struct Holdings {
    /// Positions among the situation's towns.
    pub(super) towns: Vec<usize>,
    pub(super) buildings: BTreeMap<BuildingId, Holders>,
}

/// The cities that have a building: enough to leave one of them out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holders {
    Only(CityId),
    Several,
}

/// A city that is a seat of government, or of which that cannot be said.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seat {
    /// Its position among the situation's towns.
    pub(super) town: usize,
    pub(super) doubt: Option<Doubt>,
}

impl Realm {
    /// Refuses a city that is off the map, has no owner or has the id of another.
    pub fn new(rules: OutputRules, map: Map, situation: Situation) -> Result<Self, RuleError> {
        map.check_size()?;
        let mut positions = BTreeMap::new();
        let mut standing = BTreeMap::new();
        let mut holdings: BTreeMap<_, _> =
            situation.owners.keys().map(|&id| (id, Holdings::default())).collect();
        for (position, town) in situation.towns.iter().enumerate() {
            check_town(&rules, &map, town)?;
            if positions.insert(town.id, position).is_some() {
                return Err(RuleError::CityExists(town.id));
            }
            let own = holdings.get_mut(&town.owner).ok_or(RuleError::NoSuchPlayer(town.owner))?;
            own.towns.push(position);
            for &building in &town.buildings {
                for list in [&mut own.buildings, &mut standing] {
                    let holders = list.entry(building).and_modify(|it| *it = Holders::Several);
                    holders.or_insert(Holders::Only(town.id));
                }
            }
        }
        let living = situation.owners.values().filter(|owner| owner.is_alive);
        let techs_known = living.flat_map(|owner| &owner.techs).copied().collect();
        let game = Arc::new(Indexed { situation, positions, holdings, standing, techs_known });
        let assumed = vec![None; rules.0.assumptions.len()];
        Ok(Self { rules, map, game, assumed, seats: Arc::default() })
    }

    /// The rules.
    pub fn rules(&self) -> &OutputRules {
        &self.rules
    }

    /// The map's geometry.
    pub fn map(&self) -> Map {
        self.map
    }

    /// What it was made from.
    pub fn situation(&self) -> &Situation {
        &self.game.situation
    }

    /// A player.
    pub fn owner(&self, id: PlayerId) -> Result<&Owner, RuleError> {
        self.game.situation.owners.get(&id).ok_or(RuleError::NoSuchPlayer(id))
    }

    /// A city.
    pub fn town(&self, id: CityId) -> Result<&Town, RuleError> {
        Ok(&self.game.situation.towns[self.position(id)?])
    }

    /// A city's position among the situation's towns.
    pub(crate) fn position(&self, id: CityId) -> Result<usize, RuleError> {
        self.game.positions.get(&id).copied().ok_or(RuleError::NoSuchCity(id))
    }

    /// Gives the truth, for every city and tile, of a condition that cannot be judged. `key` is as
    /// [`RuleError::UnjudgedOutput`] names it.
    pub fn assume(&mut self, key: &str, is_true: bool) -> Result<(), UnknownName> {
        if self.assumed[self.rules.0.assumptions.find(key)?].replace(is_true) != Some(is_true) {
            self.seats = Arc::default();
        }
        Ok(())
    }

    /// Like [`assume`](Self::assume), for a key that may be one of growth, instead or as well.
    /// Returns whether it is.
    pub(crate) fn assume_also(&mut self, key: &str, is_true: bool) -> Result<bool, UnknownName> {
        let rules = self.rules.clone();
        let of_output = &rules.0.assumptions;
        let of_growth = &rules.ruleset().0.names.assumptions;
        let is_of_growth = of_growth.position(key).is_some();
        if of_output.position(key).is_some() {
            self.assume(key, is_true)?;
        } else if !is_of_growth {
            let keys = of_output.spellings().chain(of_growth.spellings());
            return Err(UnknownName::new("condition", key, keys));
        }
        Ok(is_of_growth)
    }

    /// Gives one truth to every such condition that has none yet.
    pub fn assume_rest(&mut self, is_true: bool) {
        if self.assumed.contains(&None) {
            self.assumed = self.assumed.iter().map(|truth| truth.or(Some(is_true))).collect();
            self.seats = Arc::default();
        }
    }

    /// The buildings in a city's fellow cities, and those in other players' cities only.
    pub(crate) fn buildings_around(&self, town: &Town) -> [BTreeSet<BuildingId>; 2] {
        let outside = |all: &BTreeMap<BuildingId, Holders>| -> BTreeSet<BuildingId> {
            let others = all.iter().filter(|(_, holders)| **holders != Holders::Only(town.id));
            others.map(|(&building, _)| building).collect()
        };
        let own = self.game.holdings.get(&town.owner);
        let elsewhere = own.map(|holdings| outside(&holdings.buildings)).unwrap_or_default();
        let abroad = &outside(&self.game.standing) - &elsewhere;
        [elsewhere, abroad]
    }

    /// An upper bound on the work of counting one of a player's cities, once the seats of
    /// government are known.
    pub(crate) fn work_of(&self, town: &Town, tiles: &[Tile]) -> u64 {
        let extras: usize = tiles.iter().map(|tile| 1 + tile.extras.len() / 4).sum();
        let passes = 2 + extras + town.units.len() + town.specialists.len();
        let fellows = self.game.holdings.get(&town.owner).map_or(0, |own| own.towns.len());
        self.rules.0.work.saturating_mul(passes as u64) / 2 + fellows as u64
    }

    /// An upper bound on the work of finding the seats of government.
    pub(crate) fn work_of_seats(&self) -> u64 {
        self.rules.0.work.saturating_mul(self.game.situation.towns.len() as u64) / 2
    }
}

pub(super) fn check_town(rules: &OutputRules, map: &Map, town: &Town) -> Result<(), RuleError> {
    let facts = rules.ruleset().facts();
    map.check(town.at)?;
    check_range("the number of supported units", town.units.len(), 0..=MOST_UNITS)?;
    let types = 0..=facts.specialists.len() as i32;
    check_range("the number of specialist types", town.specialists.len(), types)?;
    if town.units.iter().any(|kind| kind.0 >= facts.units.len()) {
        return Err(RuleError::ForeignId("unit type"));
    }
    if town.buildings.last().is_some_and(|last| last.0 >= facts.buildings.len()) {
        return Err(RuleError::ForeignId("building"));
    }
    town.centre.iter().try_for_each(|tile| check_tile(rules, tile))
}

pub(super) fn check_tile(rules: &OutputRules, tile: &Tile) -> Result<(), RuleError> {
    if tile.terrain.0 >= rules.facts().terrains.len() {
        return Err(RuleError::ForeignId("terrain"));
    }
    if tile.extras.iter().any(|extra| extra.0 >= rules.facts().extras.len()) {
        return Err(RuleError::ForeignId("kind of extra"));
    }
    Ok(())
}
