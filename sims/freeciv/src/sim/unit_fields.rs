//! Supported units as a trace spells them (spec sections 5.7, 5.8 and 7.1).

use sametick_core::{SimError, UnknownName};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Within;
use super::fields::missing;
use crate::{CityId, ForcedAction, Passenger, PlayerId, Ruleset, Unit, UnitId};

/// A supported unit.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct UnitFields {
    id: UnitId,
    #[serde(rename = "type")]
    kind: String,
    /// The food upkeep that is actually paid.
    food: i32,
    forced: Option<ForcedFields>,
    #[serde(default)]
    cargo: Vec<PassengerFields>,
    /// The free places on other carriers on its tile.
    #[serde(default)]
    berths: u32,
    /// Whether its owner has a city that cargo could flee to.
    #[serde(default)]
    refuge: bool,
}

/// The action that a unit carries out instead of starving. `Join City` needs the other keys.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ForcedFields {
    action: String,
    city: Option<CityId>,
    count: Option<u8>,
    nationality: Option<PlayerId>,
}

/// A unit aboard a carrier.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct PassengerFields {
    id: UnitId,
    #[serde(rename = "type")]
    kind: String,
    can_unload: bool,
    /// Whether it can exist on the tile unaided.
    can_stay: bool,
    /// Whether it may board the other carriers.
    fits: bool,
}

impl UnitFields {
    pub(super) fn resolve(self, ruleset: &Ruleset) -> Result<Unit, SimError> {
        let passenger = |PassengerFields { id, kind, can_unload, can_stay, fits }| {
            Ok(Passenger { id, kind: ruleset.unit_type(&kind)?, can_unload, can_stay, fits })
        };
        let cargo: Result<_, UnknownName> = self.cargo.into_iter().map(passenger).collect();
        Ok(Unit {
            id: self.id,
            kind: ruleset.unit_type(&self.kind).within("type")?,
            food: self.food,
            forced: self.forced.map(ForcedFields::resolve).transpose().within("forced")?,
            cargo: cargo.within("cargo")?,
            berths: self.berths,
            refuge: self.refuge,
        })
    }
}

impl ForcedFields {
    fn resolve(self) -> Result<ForcedAction, SimError> {
        Ok(match self.action.to_ascii_lowercase().as_str() {
            "join city" => ForcedAction::JoinCity {
                city: self.city.ok_or_else(|| missing("city"))?,
                count: self.count.ok_or_else(|| missing("count"))?,
                nationality: self.nationality.ok_or_else(|| missing("nationality"))?,
            },
            "disband unit recover" => ForcedAction::Disband,
            _ => ForcedAction::Other,
        })
    }
}
