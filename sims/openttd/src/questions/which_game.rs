//! The fields that say which game is meant.

use anyhow::{Context as _, Result};
use sametick_kit::File;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Climate;
use crate::analysis::{Game, Overrides};
use crate::files::{Config, read_settings};

/// The game in which a question is asked: a file's, with any setting replaced.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct WhichGame {
    /// The game's openttd.cfg, or a saved game with its date and prices; the other flags override it.
    #[schemars(extend("x-flag" = {"heading": "Game", "mib": 512}))]
    pub config: Option<File>,
    /// The climate; by default temperate.
    pub climate: Option<Climate>,
    /// The year, which matters only with inflation; by default 1950.
    #[schemars(range(max = 5_000_000))]
    pub year: Option<u32>,
    /// Turn inflation on; by default it is off.
    pub inflation: Option<bool>,
    /// The initial interest rate, which sets the rate of inflation; by default 2.
    #[schemars(extend("x-flag" = {"value": "PERCENT"}))]
    pub interest: Option<u8>,
    /// The plane speed factor: aircraft cover their speed divided by this; by default 4.
    #[schemars(range(min = 1, max = 4), extend("x-flag" = {"value": "FACTOR"}))]
    pub plane_speed: Option<u8>,
    /// Show times in seconds and minutes, and count a year as a period of 12 minutes.
    pub wallclock: Option<bool>,
}

impl WhichGame {
    /// What the file says, before any other field. Each warning names the file.
    pub(super) fn base(&self) -> Result<Config> {
        let Some(file) = &self.config else { return Ok(Config::default()) };
        let mut config = read_settings(file.bytes()).context(file.name().to_owned())?;
        for warning in config.warnings.iter_mut().chain(&mut config.transfer_warnings) {
            *warning = format!("{}: {warning}", file.name());
        }
        Ok(config)
    }

    /// The game with every field applied, and the warnings that bear on a delivery.
    pub(super) fn resolve(&self) -> Result<(Game, Vec<String>)> {
        let Config { game, mut warnings, .. } = self.base()?;
        let game = game.with(&self.overrides());
        warnings.extend(self.unused(&game));
        Ok((game, warnings))
    }

    pub(super) fn overrides(&self) -> Overrides {
        let &Self { climate, year, inflation, interest, plane_speed, wallclock, .. } = self;
        Overrides {
            climate,
            year,
            inflation,
            interest,
            plane_speed,
            wallclock,
            ..Overrides::default()
        }
    }

    /// A warning if fields were given that do nothing in this game.
    pub(super) fn unused(&self, game: &Game) -> Option<String> {
        if !game.inflation && (self.year.is_some() || self.interest.is_some()) {
            return Some("--year and --interest change nothing without --inflation".to_owned());
        }
        let has_saved_prices = game.saved.is_some_and(|saved| saved.date.year == game.year);
        let is_changed = self.interest.is_some() || self.inflation == Some(true);
        (has_saved_prices && is_changed).then(|| {
            "a save has its own prices, so --inflation and --interest change nothing without \
             another --year"
                .to_owned()
        })
    }
}
