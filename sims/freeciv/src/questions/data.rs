//! Finding the ruleset that a question or a save names.

use anyhow::{Result, anyhow, bail};
use sametick_kit::{Dir, Input};

use crate::files::{FileError, FileErrorKind, GameData, SaveFile, Warning, load, load_output};
use crate::output::OutputRules;
use crate::{Ruleset, SavedGame};

const MORE_DATA: &str = "--game-data DIR adds a data folder";

/// A ruleset that has been found, and not yet read.
pub(super) struct Found {
    /// As the user gave it.
    pub(super) name: String,
    /// The data folders and its name within them, unless it is built in.
    files: Option<(GameData, String)>,
}

impl Found {
    /// A folder, else a folder within a data folder, else a shipped ruleset.
    pub(super) fn of(given: &Input, game_data: &[Dir]) -> Result<Self> {
        let data = GameData::new(game_data.iter().map(Dir::shared));
        let files = match given {
            Input::Dir(folder) => Some((data.with_ruleset(folder.shared()), folder.name().into())),
            Input::Word(name) => data.with_ruleset_at(name),
            Input::File(file) => {
                bail!("{}: not a folder; give the folder that holds game.ruleset", file.name())
            }
        };
        Ok(Self { name: given.name(), files })
    }

    pub(super) fn title(&self) -> String {
        let origin = if self.files.is_none() { " as shipped with Freeciv 3.2.6" } else { "" };
        format!("{}{origin}", self.name)
    }

    /// Its rules of growth, and the warnings of reading them.
    pub(super) fn growth(&self) -> Result<(Ruleset, Vec<String>)> {
        let Some((data, name)) = &self.files else {
            let shipped = Ruleset::shipped(&self.name);
            let missing = |unknown| anyhow!("{}: no such folder, and {unknown}", self.name);
            return Ok((shipped.map_err(missing)?, Vec::new()));
        };
        let loaded = load(data, name).map_err(with_advice)?;
        Ok((loaded.ruleset, in_words(&loaded.warnings)))
    }

    /// Likewise its rules of output.
    pub(super) fn output(&self) -> Result<(OutputRules, Vec<String>)> {
        let Some((data, name)) = &self.files else {
            let missing = |unknown| {
                anyhow!("{unknown}\nFor a ruleset that is not built in, {MORE_DATA} that holds it.")
            };
            return Ok((OutputRules::shipped(&self.name).map_err(missing)?, Vec::new()));
        };
        let loaded = load_output(data, name).map_err(with_advice)?;
        Ok((loaded.rules, in_words(&loaded.warnings)))
    }
}

/// A saved game with its rules.
pub(super) struct Opened {
    pub(super) game: SavedGame,
    pub(super) ruleset: Found,
    pub(super) warnings: Vec<String>,
}

impl Opened {
    /// Under `ruleset`, or else under the one that the save names.
    pub(super) fn of(save: &SaveFile, ruleset: Option<&Input>, game_data: &[Dir]) -> Result<Self> {
        let ruleset = Found::of(ruleset.unwrap_or(&save.ruleset().into()), game_data)?;
        let (rules, mut warnings) = ruleset.output()?;
        let game = save.open(&rules).map_err(with_advice)?;
        warnings.extend(in_words(game.warnings()));
        Ok(Self { game, ruleset, warnings })
    }
}

fn in_words(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(Warning::to_string).collect()
}

fn with_advice(error: FileError) -> anyhow::Error {
    match error.kind() {
        FileErrorKind::Missing | FileErrorKind::OutsideData => anyhow!("{error}; {MORE_DATA}"),
        FileErrorKind::OtherRules => anyhow!("{error}\nTo use the game's own, {MORE_DATA}."),
        _ => error.into(),
    }
}
