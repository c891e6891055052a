//! A game's settings, as far as they bear on cargo payment (spec 10).

use serde::Serialize;

use crate::{Climate, Inflation, Settings};

/// The settings of one game. The default is the game's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Game {
    /// The climate.
    pub climate: Climate,
    /// The year in whose January prices are taken.
    pub year: u32,
    /// Whether inflation is on.
    pub inflation: bool,
    /// The initial interest rate, in per cent, which is also the rate of inflation.
    pub interest: u8,
    /// The feeder share, gradual loading and the subsidy multiplier.
    #[serde(flatten)]
    pub settings: Settings,
    /// Whether a train that is longer than its platform loads slowly.
    pub station_length_loading_penalty: bool,
}

impl Game {
    /// The game's last year.
    pub const LAST_YEAR: u32 = 5_000_000;

    /// The price indices in January of its year.
    pub fn indices(&self) -> Inflation {
        if self.inflation {
            Inflation::at_start_of(self.year, self.interest)
        } else {
            Inflation::none(self.interest)
        }
    }

    /// The game with every setting that `overrides` gives replaced.
    #[must_use]
    pub fn with(self, overrides: &Overrides) -> Self {
        let (old, new) = (self.settings, overrides);
        Self {
            climate: new.climate.unwrap_or(self.climate),
            year: new.year.unwrap_or(self.year),
            inflation: new.inflation.unwrap_or(self.inflation),
            interest: new.interest.unwrap_or(self.interest),
            settings: Settings {
                feeder_share: new.feeder_share.unwrap_or(old.feeder_share),
                gradual_loading: new.gradual_loading.unwrap_or(old.gradual_loading),
                subsidy_multiplier: new.subsidy_multiplier.unwrap_or(old.subsidy_multiplier),
            },
            ..self
        }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self {
            climate: Climate::Temperate,
            year: 1950,
            inflation: false,
            interest: 2,
            settings: Settings::default(),
            station_length_loading_penalty: true,
        }
    }
}

/// Changes to a [`Game`], such as a command's flags. `None` leaves a setting as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overrides {
    /// The climate.
    pub climate: Option<Climate>,
    /// The year.
    pub year: Option<u32>,
    /// Whether inflation is on.
    pub inflation: Option<bool>,
    /// The interest rate.
    pub interest: Option<u8>,
    /// The feeder share.
    pub feeder_share: Option<u8>,
    /// Whether loading is gradual.
    pub gradual_loading: Option<bool>,
    /// The subsidy multiplier.
    pub subsidy_multiplier: Option<u8>,
}
