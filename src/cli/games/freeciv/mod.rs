//! `sametick freeciv`.

mod grow;
mod grow_page;
mod grow_report;
mod plan;
mod ruleset;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use sametick_freeciv::Ruleset;
use sametick_freeciv::files::{FileErrorKind, load_folder};

use crate::cli::kit::{Cell, Output};

const AFTER_HELP: &str = "\
Example:
  sametick freeciv ruleset civ2civ3
  sametick freeciv grow classic --surplus 3 --until 8 --compare '--building Granary'";

/// Freeciv: rulesets and city growth
#[derive(Debug, clap::Subcommand)]
#[command(after_help = AFTER_HELP)]
pub(crate) enum Command {
    Ruleset(ruleset::Args),
    Grow(Box<grow::Args>),
}

impl Command {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        match self {
            Self::Ruleset(args) => args.run(output),
            Self::Grow(args) => args.run(output),
        }
    }
}

/// `--game-data`.
#[derive(Debug, clap::Args)]
struct DataFlag {
    /// The game's data folder, such as /usr/share/games/freeciv, to search for rulesets and
    /// includes. Repeat for more
    #[arg(long = "game-data", value_name = "DIR")]
    data: Vec<PathBuf>,
}

/// A ruleset as the user named it.
#[derive(Clone)]
struct Named {
    name: String,
    is_built_in: bool,
    ruleset: Ruleset,
    warnings: Vec<String>,
}

impl DataFlag {
    /// A folder, else a folder within a data folder, else a shipped ruleset.
    fn open(&self, given: &Path) -> Result<Named> {
        let name = given.display().to_string();
        if let Some(missing) = self.data.iter().find(|folder| !folder.is_dir()) {
            return Err(anyhow!("--game-data {}: no such folder", missing.display()));
        }
        let within_data = self.data.iter().map(|data| data.join(given));
        let found = std::iter::once(given.to_owned()).chain(within_data).find(|it| it.exists());
        let Some(folder) = found else {
            let ruleset = Ruleset::shipped(&name)
                .map_err(|unknown| anyhow!("{name}: no such folder, and {unknown}"))?;
            return Ok(Named { name, is_built_in: true, ruleset, warnings: Vec::new() });
        };
        let loaded = load_folder(&folder, &self.data).map_err(|error| match error.kind {
            FileErrorKind::Missing | FileErrorKind::OutsideData => {
                anyhow!("{error}; --game-data DIR adds a data folder")
            }
            _ => error.into(),
        })?;
        let warnings = loaded.warnings.iter().map(ToString::to_string).collect();
        Ok(Named { name, is_built_in: false, ruleset: loaded.ruleset, warnings })
    }
}

impl Named {
    fn title(&self) -> String {
        let origin = if self.is_built_in { " as shipped with Freeciv 3.2.6" } else { "" };
        format!("{}{origin}", self.name)
    }
}

/// A number, or `absent` in its place.
fn number_or(number: Option<impl std::fmt::Display>, absent: &str) -> Cell {
    number.map_or_else(|| Cell::number(absent), Cell::number)
}
