//! The flags that say which game is meant.

use std::path::PathBuf;

use anyhow::Result;
use sametick_openttd::Climate;
use sametick_openttd::analysis::{Game, Overrides};
use sametick_openttd::files::{FileError, read_config};

use crate::cli::kit::{input_name, read_text, source_error};

/// A real settings file has about 10 KiB, and a route less.
pub(super) const MAX_FILE_MIB: u64 = 1;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Game")]
pub(super) struct GameFlags {
    /// The game's openttd.cfg; the other flags override it
    #[arg(long, value_name = "FILE")]
    pub(super) config: Option<PathBuf>,
    /// temperate (the default), arctic, tropic or toyland
    #[arg(long)]
    climate: Option<Climate>,
    /// The year, which matters only with inflation [default: 1950]
    #[arg(long, value_parser = clap::value_parser!(u32).range(..=i64::from(Game::LAST_YEAR)))]
    year: Option<u32>,
    /// Turn inflation on
    #[arg(long, overrides_with = "no_inflation")]
    inflation: bool,
    /// Turn inflation off (the default)
    #[arg(long)]
    no_inflation: bool,
    /// The initial interest rate, which sets the rate of inflation [default: 2]
    #[arg(long, value_name = "PERCENT")]
    interest: Option<u8>,
}

impl GameFlags {
    /// The game before any flag, and the settings file's warnings.
    pub(super) fn base(&self) -> Result<(Game, Vec<String>)> {
        let Some(path) = &self.config else { return Ok((Game::default(), Vec::new())) };
        let (name, text) = (input_name(path), read_text(path, MAX_FILE_MIB)?);
        let config = read_config(&text).map_err(|error| located(&name, &text, error))?;
        Ok((config.game, config.warnings.iter().map(|it| format!("{name}: {it}")).collect()))
    }

    pub(super) fn overrides(&self) -> Overrides {
        let mut overrides = Overrides::default();
        (overrides.climate, overrides.year) = (self.climate, self.year);
        overrides.inflation = (self.inflation || self.no_inflation).then_some(self.inflation);
        overrides.interest = self.interest;
        overrides
    }

    /// A warning if flags were given that do nothing in this game.
    pub(super) fn unused(&self, game: &Game) -> Option<String> {
        let is_unused = !game.inflation && (self.year.is_some() || self.interest.is_some());
        is_unused.then(|| "--year and --interest change nothing without --inflation".to_owned())
    }
}

pub(super) fn located(file: &str, text: &str, error: FileError) -> anyhow::Error {
    source_error(file, text, error.place.span, error.cause)
}

/// `no inflation`, or the year and the rate.
pub(super) fn inflation_in_words(game: &Game) -> String {
    if game.inflation {
        format!("inflation to January {} at {}% interest", game.year, game.interest)
    } else {
        "no inflation".to_owned()
    }
}
