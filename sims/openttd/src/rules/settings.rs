//! The game's settings that bear on a stop.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::RuleError;

/// The settings that may change during a game. The default is the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The per cent of a leg's worth that a transferring vehicle is credited: 0 to 100.
    pub feeder_share: u8,
    /// Whether cargo moves a few units a round, rather than all at once.
    pub gradual_loading: bool,
    /// What a subsidy pays: 0 is half as much again, and 1, 2 and 3 are double, triple and
    /// quadruple.
    pub subsidy_multiplier: u8,
}

impl Settings {
    pub(crate) fn check(self) -> Result<(), RuleError> {
        RuleError::unless_within("`feeder_share`", self.feeder_share, 0, 100)?;
        RuleError::unless_within("`subsidy_multiplier`", self.subsidy_multiplier, 0, 3)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { feeder_share: 75, gradual_loading: true, subsidy_multiplier: 2 }
    }
}
