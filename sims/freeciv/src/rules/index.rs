//! Which cities have a building, support a unit or trade with a city, without a search.

use std::collections::{BTreeMap, BTreeSet};

use super::world::Site;
use crate::{BuildingId, CityId, PlayerId, UnitId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Index {
    buildings: Listings<BuildingId, (PlayerId, CityId)>,
    pub(crate) homes: Listings<UnitId, CityId>,
    pub(crate) traders: Listings<CityId, CityId>,
}

impl Index {
    /// Enters everything that a city lists, or with `is_listed` false takes it out.
    pub(crate) fn set(&mut self, id: CityId, site: &Site, is_listed: bool) {
        for &building in &site.buildings {
            self.buildings.set(building, (site.owner, id), is_listed);
        }
        for unit in &site.units {
            self.homes.set(unit.id, id, is_listed);
        }
        for &partner in &site.partners {
            self.traders.set(partner, id, is_listed);
        }
    }

    pub(crate) fn stands_anywhere(&self, building: BuildingId) -> bool {
        self.buildings.0.contains_key(&building)
    }

    pub(crate) fn is_owned_by(&self, building: BuildingId, owner: PlayerId) -> bool {
        let own_cities = (owner, CityId(i32::MIN))..=(owner, CityId(i32::MAX));
        self.buildings.0.get(&building).is_some_and(|all| all.range(own_cities).next().is_some())
    }
}

/// For each thing, the places that list it. No set is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listings<Thing, Place>(BTreeMap<Thing, BTreeSet<Place>>);

impl<Thing, Place> Default for Listings<Thing, Place> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Thing: Ord, Place: Ord> Listings<Thing, Place> {
    fn set(&mut self, thing: Thing, place: Place, is_listed: bool) {
        if is_listed {
            self.0.entry(thing).or_default().insert(place);
        } else if let Some(places) = self.0.get_mut(&thing) {
            places.remove(&place);
            if places.is_empty() {
                self.0.remove(&thing);
            }
        }
    }

    /// Forgets a thing, and returns the places that still have to.
    pub(crate) fn take(&mut self, thing: Thing) -> BTreeSet<Place> {
        self.0.remove(&thing).unwrap_or_default()
    }
}
