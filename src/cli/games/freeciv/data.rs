//! Finding the ruleset that an argument names.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use sametick_freeciv::Ruleset;
use sametick_freeciv::files::{FileErrorKind, load_folder};

/// `--game-data`.
#[derive(Debug, clap::Args)]
pub(super) struct DataFlag {
    /// The game's data folder, such as /usr/share/games/freeciv, to search for rulesets and
    /// includes. Repeat for more
    #[arg(long = "game-data", value_name = "DIR")]
    data: Vec<PathBuf>,
}

/// A ruleset as the user named it.
#[derive(Clone)]
pub(super) struct Named {
    pub(super) name: String,
    is_built_in: bool,
    pub(super) ruleset: Ruleset,
    pub(super) warnings: Vec<String>,
}

impl DataFlag {
    /// A folder, else a folder within a data folder, else a shipped ruleset.
    pub(super) fn open(&self, given: &Path) -> Result<Named> {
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
    pub(super) fn title(&self) -> String {
        let origin = if self.is_built_in { " as shipped with Freeciv 3.2.6" } else { "" };
        format!("{}{origin}", self.name)
    }
}
