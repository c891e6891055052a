//! The state that belongs to no one building.

use serde::{Deserialize, Serialize};

/// What kinds of block keep for the whole world. It is saved as it stands, so it names buildings by
/// their origins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shared {
    /// The unloaders' stack of spare ages.
    pub spare_ages: Vec<i32>,
}
