//! The state of a game, and the ways in which the rest of the game sets it (spec section 7).

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::check_range;
use super::index::Index;
use super::lore::Lore;
use crate::{BuildingId, City, CityId, Player, PlayerId, Rng, RuleError, Ruleset, Settings, Unit};

const MOST_PARTNERS: i32 = 256;
const MOST_UNITS: i32 = 1024;
const MOST_PASSENGERS: i32 = 256;

/// Players and their cities under one ruleset, with the turn number and the generator.
///
/// The [crate's front page](crate) has an example. [`play_turn`](Self::play_turn) and
/// [`advance`](Self::advance) move it on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "super::saved::SavedWorld")]
pub struct World {
    pub(super) ruleset: Ruleset,
    pub(super) settings: Settings,
    pub(super) turn: i32,
    pub(super) rng: Rng,
    pub(super) players: BTreeMap<PlayerId, Player>,
    pub(super) sites: BTreeMap<CityId, Site>,
    #[serde(skip)]
    pub(super) index: Index,
    /// Only a forecast has this, and it never hands its world out.
    #[serde(skip)]
    pub(crate) lore: Option<Arc<Lore>>,
}

/// A city, with the parts of it that the [`Index`] follows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Site {
    pub(super) city: City,
    pub(super) owner: PlayerId,
    pub(super) buildings: BTreeSet<BuildingId>,
    pub(super) partners: Vec<CityId>,
    pub(super) units: Vec<Unit>,
}

impl World {
    /// An empty world at turn 1, with the ruleset's own settings.
    pub fn new(ruleset: Ruleset, rng: Rng) -> Self {
        let settings = ruleset.facts().settings;
        Self {
            ruleset,
            settings,
            turn: 1,
            rng,
            players: BTreeMap::new(),
            sites: BTreeMap::new(),
            index: Index::default(),
            lore: None,
        }
    }

    /// The ruleset.
    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// The generator.
    pub fn rng(&self) -> &Rng {
        &self.rng
    }

    /// The generator, to replace it or to draw for the rest of the game.
    pub fn rng_mut(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// The current turn.
    pub fn turn(&self) -> i32 {
        self.turn
    }

    /// Sets the current turn.
    pub fn set_turn(&mut self, turn: i32) {
        self.turn = turn;
    }

    /// The server settings.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Replaces the server settings, unless one is out of its range.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), RuleError> {
        settings.check()?;
        self.settings = settings;
        Ok(())
    }

    /// The food at which a city of `size` grows.
    pub fn granary(&self, size: u8) -> i32 {
        self.ruleset.facts().granary(size, self.settings)
    }

    /// A player.
    pub fn player(&self, id: PlayerId) -> Result<&Player, RuleError> {
        self.players.get(&id).ok_or(RuleError::NoSuchPlayer(id))
    }

    /// A player to change, who is created if need be.
    pub fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        self.players.entry(id).or_default()
    }

    /// The cities, in ascending id.
    pub fn cities(&self) -> impl ExactSizeIterator<Item = (CityId, &City)> {
        self.sites.iter().map(|(&id, site)| (id, &site.city))
    }

    /// A city.
    pub fn city(&self, id: CityId) -> Result<&City, RuleError> {
        Ok(&self.site(id)?.city)
    }

    /// A city to change.
    pub fn city_mut(&mut self, id: CityId) -> Result<&mut City, RuleError> {
        Ok(&mut self.site_mut(id)?.city)
    }

    /// Founds a city with no buildings, partners or units. Its owner must exist.
    pub fn add_city(&mut self, id: CityId, owner: PlayerId, city: City) -> Result<(), RuleError> {
        self.player(owner)?;
        if self.sites.contains_key(&id) {
            return Err(RuleError::CityExists(id));
        }
        let buildings = BTreeSet::new();
        self.sites
            .insert(id, Site { city, owner, buildings, partners: Vec::new(), units: Vec::new() });
        Ok(())
    }

    /// Removes a city with its buildings and units, and takes it off every list of partners.
    pub fn remove_city(&mut self, id: CityId) -> Result<(), RuleError> {
        let site = self.sites.remove(&id).ok_or(RuleError::NoSuchCity(id))?;
        self.index.set(id, &site, false);
        for trader in self.index.traders.take(id) {
            self.site_mut(trader)?.partners.retain(|&partner| partner != id);
        }
        Ok(())
    }

    /// A city's owner.
    pub fn owner(&self, id: CityId) -> Result<PlayerId, RuleError> {
        Ok(self.site(id)?.owner)
    }

    /// Hands a city to a player, who must exist. Its nationalities are left as they are.
    pub fn set_owner(&mut self, id: CityId, owner: PlayerId) -> Result<(), RuleError> {
        self.player(owner)?;
        self.relist(id, |site| site.owner = owner)
    }

    /// A city's buildings.
    pub fn buildings(&self, id: CityId) -> Result<&BTreeSet<BuildingId>, RuleError> {
        Ok(&self.site(id)?.buildings)
    }

    /// Replaces a city's buildings.
    pub fn set_buildings(
        &mut self,
        id: CityId,
        buildings: impl IntoIterator<Item = BuildingId>,
    ) -> Result<(), RuleError> {
        let buildings: BTreeSet<_> = buildings.into_iter().collect();
        if buildings.last().is_some_and(|last| last.0 >= self.ruleset.facts().buildings.len()) {
            return Err(RuleError::ForeignId("building"));
        }
        self.relist(id, |site| site.buildings = buildings)
    }

    /// A city's trade partners.
    pub fn partners(&self, id: CityId) -> Result<&[CityId], RuleError> {
        Ok(&self.site(id)?.partners)
    }

    /// Replaces a city's trade partners, of which there may be 256. They must exist by the time
    /// that it rolls for plague. Their own lists do not change.
    pub fn set_partners(&mut self, id: CityId, partners: Vec<CityId>) -> Result<(), RuleError> {
        check_range("the number of trade partners", partners.len(), 0..=MOST_PARTNERS)?;
        self.relist(id, |site| site.partners = partners)
    }

    /// The units that a city supports, newest first.
    pub fn units(&self, id: CityId) -> Result<&[Unit], RuleError> {
        Ok(&self.site(id)?.units)
    }

    /// Replaces the units that a city supports, newest first. There may be 1024, each with 256
    /// passengers.
    pub fn set_units(&mut self, id: CityId, units: Vec<Unit>) -> Result<(), RuleError> {
        check_range("the number of supported units", units.len(), 0..=MOST_UNITS)?;
        for unit in &units {
            check_range("the number of passengers", unit.cargo.len(), 0..=MOST_PASSENGERS)?;
            let mut kinds = unit.cargo.iter().map(|passenger| passenger.kind).chain([unit.kind]);
            if kinds.any(|kind| kind.0 >= self.ruleset.facts().units.len()) {
                return Err(RuleError::ForeignId("unit type"));
            }
        }
        self.relist(id, |site| site.units = units)
    }

    fn relist(&mut self, id: CityId, change: impl FnOnce(&mut Site)) -> Result<(), RuleError> {
        let site = self.sites.get_mut(&id).ok_or(RuleError::NoSuchCity(id))?;
        self.index.set(id, site, false);
        change(site);
        self.index.set(id, site, true);
        Ok(())
    }

    pub(super) fn site(&self, id: CityId) -> Result<&Site, RuleError> {
        self.sites.get(&id).ok_or(RuleError::NoSuchCity(id))
    }

    pub(super) fn site_mut(&mut self, id: CityId) -> Result<&mut Site, RuleError> {
        self.sites.get_mut(&id).ok_or(RuleError::NoSuchCity(id))
    }

    /// A city that the rules may act on.
    pub(super) fn living(&mut self, id: CityId) -> Result<&mut City, RuleError> {
        match self.city_mut(id)? {
            City { size: 0, .. } => {
                Err(RuleError::Unspecified("a city of size 0, which one of 255 grows to"))
            }
            city => Ok(city),
        }
    }

    /// An upper bound on the work of one turn of a city, or of one other change to it.
    pub(crate) fn work_of(&self, id: CityId) -> Result<u64, RuleError> {
        let Site { city, buildings, partners, units, .. } = self.site(id)?;
        let lists = [buildings.len(), partners.len(), units.len(), city.foreign.len()];
        let listed = lists.iter().sum::<usize>() + self.ruleset.facts().specialists.len();
        Ok(5 + self.ruleset.0.work / 2 + listed as u64)
    }
}
