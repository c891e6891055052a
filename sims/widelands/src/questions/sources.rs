//! Where a question's buildings come from.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use sametick_core::{MemoryFolder, OverBudget};
use sametick_kit::render::source_error;
use sametick_kit::{Dir, Input};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::files::{AddOns, FileError, Loaded};

/// The add-ons of the game that a question is about.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Sources {
    /// An add-on to play with. May be repeated, in the player's order.
    pub addon: Vec<Dir>,
    /// The game's data folder, for an add-on that includes its scripts.
    pub game_data: Option<Dir>,
}

impl Sources {
    pub(super) fn add_ons(&self) -> AddOns {
        let add_ons = self.addon.iter().fold(AddOns::new(), |all, next| all.with(next.shared()));
        self.game_data.iter().fold(add_ons, |all, game| all.with_game_data(game.shared()))
    }

    /// The game with the add-ons, and then with whatever holds these paths.
    pub(super) fn load<'a>(&self, paths: impl IntoIterator<Item = &'a Input>) -> Result<Loaded> {
        paths.into_iter().try_fold(self.add_ons(), with_path)?.load().map_err(underlined)
    }

    /// The same, but for an add-on that is to be compared with them.
    pub(super) fn without(&self, path: Option<&Input>) -> Self {
        let mut others = self.clone();
        if let Some(Input::Dir(dir)) = path {
            others.addon.retain(|other| other.name() != dir.name());
        }
        others
    }
}

fn with_path(add_ons: AddOns, path: &Input) -> Result<AddOns> {
    Ok(match path {
        Input::Word(word) => bail!("{word}: there is no such file or folder"),
        Input::Dir(dir) => add_ons.with_path(dir.shared(), None),
        Input::File(file) => match file.place() {
            Some((dir, name)) => add_ons.with_path(dir.shared(), Some(name.to_owned())),
            None => {
                let mut alone = MemoryFolder::default();
                alone.insert("init.lua", file.bytes())?;
                add_ons.with_path(Arc::new(alone), None)
            }
        },
    })
}

pub(super) fn underlined(error: FileError) -> anyhow::Error {
    match &error.place {
        Some(at) => source_error(error.path.display(), &at.source, at.span.clone(), &error.cause),
        None => error.into(),
    }
}

/// Puts what was noticed in the files beside an error, since it is often the cause.
pub(super) fn beside<T>(warnings: &[String], work: impl FnOnce() -> Result<T>) -> Result<T> {
    work().map_err(|error| {
        if warnings.is_empty() || OverBudget::is_cause_of(error.as_ref()) {
            return error;
        }
        let lines: String =
            warnings.iter().map(|warning| format!("\nwarning: {warning}")).collect();
        anyhow!("{error:#}{lines}")
    })
}
