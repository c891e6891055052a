//! Typed numbers for things in a game, and for things in a ruleset.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! game_ids {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[serde(transparent)]
        pub struct $name(pub i32);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

game_ids! {
    /// A city's id, chosen by the caller.
    CityId
    /// A player's number, which is also that player's nationality.
    PlayerId
    /// A unit's id, chosen by the caller.
    UnitId
}

macro_rules! ruleset_ids {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        ///
        /// It has a meaning only under the [`Ruleset`](crate::Ruleset) that gave it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub(crate) usize);
    )*};
}

ruleset_ids! {
    /// A kind of building.
    BuildingId
    /// A technology.
    TechId
    /// A form of government.
    GovernmentId
    /// A kind of unit.
    UnitTypeId
    /// A nation that some requirement names.
    NationId
    /// A terrain flag that some requirement names.
    TerrainFlagId
    /// A kind of land or water.
    TerrainId
    /// Something that a tile can have besides its terrain.
    ExtraId
    /// A condition that these rules cannot judge, and that the caller answers.
    AssumptionId
}
