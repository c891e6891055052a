//! A game's settings, as far as they bear on cargo payment and travel (saves 11.3).

use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::game_settings::Key;
use crate::save::Save;
use crate::{Climate, Date, GameSettings, Inflation, Settings, Travel};

/// The settings of one game. The default is the game's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Game {
    /// The climate.
    pub climate: Climate,
    /// The year in whose January prices are taken, unless it is that of [`saved`](Self::saved).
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
    /// The plane speed factor, and the units of time and speed.
    #[serde(skip)]
    pub travel: Travel,
    /// The map's size along x and y, if it comes from a save.
    #[serde(skip)]
    pub map: Option<[u32; 2]>,
    /// The prices of the save that it comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<SavedPrices>,
}

/// A running game's prices, which do not follow from its year: inflation may have been switched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SavedPrices {
    /// When it was saved.
    pub date: Date,
    /// The interest, and the indices of prices and of payment in 65536ths.
    #[schemars(with = "(u8, u32, u32)")]
    pub inflation: Inflation,
}

impl SavedPrices {
    /// The indices after playing on to January of a later year, with inflation on.
    fn played_to(self, year: u32, interest: u8) -> Inflation {
        let mut inflation = self.inflation.at_interest(interest);
        inflation.play(self.date.year, 12 - u32::from(self.date.month));
        for whole in self.date.year + 1..year.min(Inflation::END_YEAR) {
            inflation.play(whole, 12);
        }
        inflation.play(year, 1);
        inflation
    }
}

impl Game {
    /// The game's last year.
    pub const LAST_YEAR: u32 = 5_000_000;

    /// The price indices in January of its year. Those of a save stand for the year in which it
    /// was made, and grow from there to a later one.
    pub fn indices(&self) -> Inflation {
        match self.saved {
            Some(saved) if !self.inflation || self.year == saved.date.year => saved.inflation,
            Some(saved) if self.year > saved.date.year => saved.played_to(self.year, self.interest),
            _ if self.inflation => Inflation::at_start_of(self.year, self.interest),
            _ => Inflation::none(self.interest),
        }
    }

    /// The game with every setting that `overrides` gives replaced. Turning inflation off also
    /// drops a save's prices.
    #[must_use]
    pub fn with(self, overrides: &Overrides) -> Self {
        let old = self.settings;
        let new = overrides;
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
            travel: Travel {
                plane_speed: new.plane_speed.unwrap_or(self.travel.plane_speed),
                ..self.travel.with_wallclock(new.wallclock.unwrap_or(self.travel.wallclock))
            },
            saved: self.saved.filter(|_| new.inflation != Some(false)),
            ..self
        }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::from(&GameSettings::default())
    }
}

/// A new game.
impl From<&GameSettings> for Game {
    fn from(stored: &GameSettings) -> Self {
        Self {
            climate: stored.climate(),
            year: stored.value(Key::StartingYear) as u32,
            inflation: stored.is_on(Key::Inflation),
            interest: stored.value(Key::Interest) as u8,
            settings: Settings {
                feeder_share: stored.feeder_share(),
                gradual_loading: stored.is_on(Key::GradualLoading),
                subsidy_multiplier: stored.value(Key::SubsidyMultiplier) as u8,
            },
            station_length_loading_penalty: stored.is_on(Key::LoadingPenalty),
            travel: Travel {
                plane_speed: stored.value(Key::PlaneSpeed) as u8,
                wallclock: stored.is_wallclock(),
                land_unit: stored.speed_unit(Key::LandSpeedUnit),
                nautical_unit: stored.speed_unit(Key::NauticalSpeedUnit),
            },
            map: None,
            saved: None,
        }
    }
}

/// A running game, at its own date and prices.
impl From<&Save> for Game {
    fn from(save: &Save) -> Self {
        Self {
            year: save.date.year,
            interest: save.inflation.interest(),
            map: Some(save.map),
            saved: Some(SavedPrices { date: save.date, inflation: save.inflation }),
            ..Self::from(&save.settings)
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
    /// The plane speed factor.
    pub plane_speed: Option<u8>,
    /// Whether time is in seconds and minutes.
    pub wallclock: Option<bool>,
}
