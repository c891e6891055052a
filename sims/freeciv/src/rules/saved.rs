//! Reading a saved [`World`], which may have been tampered with.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::world::Site;
use crate::{CityId, Player, PlayerId, Rng, RuleError, Ruleset, Settings, World};

/// The serialised fields of a [`World`], in its order.
#[derive(Deserialize)]
pub(super) struct SavedWorld {
    ruleset: Ruleset,
    settings: Settings,
    turn: i32,
    rng: Rng,
    players: BTreeMap<PlayerId, Player>,
    sites: BTreeMap<CityId, Site>,
}

/// Going through the setters checks the state and rebuilds the index.
impl TryFrom<SavedWorld> for World {
    type Error = RuleError;

    fn try_from(saved: SavedWorld) -> Result<Self, RuleError> {
        let mut world = Self::new(saved.ruleset, saved.rng);
        world.set_settings(saved.settings)?;
        world.turn = saved.turn;
        world.players = saved.players;
        for (id, Site { city, owner, buildings, partners, units }) in saved.sites {
            world.add_city(id, owner, city)?;
            world.set_buildings(id, buildings)?;
            world.set_partners(id, partners)?;
            world.set_units(id, units)?;
        }
        Ok(world)
    }
}
