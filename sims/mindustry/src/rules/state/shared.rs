//! The state that belongs to no one building.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::blocks::bolts::Flights;
use crate::rules::cliffs::Cliffs;
use crate::rules::stocks::Stock;
use crate::{Cores, Energy, Item, Tile, Unit};

/// What kinds of block keep for the whole world. It is saved as it stands, so it names buildings by
/// their origins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shared {
    /// The unloaders' stack of spare ages.
    pub spare_ages: Vec<i32>,
    pub energy: Energy,
    pub flights: Flights,
    /// `None` until a core is placed.
    pub cores: Option<Box<Cores>>,
    pub stocks: Vec<Stock>,
    /// The totals of what stocks have added, and of the units released.
    pub restocked: BTreeMap<Item, u64>,
    pub units: BTreeMap<Unit, u64>,
    /// The origin of the reactor that has stopped the world.
    pub exploded: Option<Tile>,
    pub cliffs: Cliffs,
    /// The heat that buildings gather from outside the world, by origin.
    pub outside_heat: BTreeMap<Tile, f32>,
}
