//! The flags that every question has: the data, the plugins and the pilot.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use sametick_core::Folder;
use sametick_kit::{Dir, File};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Game, Gaps, files};

/// The galaxy and the pilot that a question is about.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Setting {
    /// The game's `data` folder, or the folder above it.
    #[schemars(extend("x-flag" = {"required": true, "heading": "Data and pilot"}))]
    pub game_data: Dir,
    /// A plugin: a folder that holds `data`. As in the game, plugins load in name order.
    pub plugin: Vec<Dir>,
    /// A saved game. Without one, the pilot is new: she has no ship and has done nothing.
    #[schemars(extend("x-flag" = {"mib": 64}))]
    pub pilot: Option<File>,
    /// Let this event happen first.
    #[schemars(extend("x-flag" = {"value": "NAME"}))]
    pub event: Vec<String>,
    /// Give a condition this value first, or 1 if there is no `=`.
    #[schemars(extend("x-flag" = {"value": "NAME=VALUE"}))]
    pub set: Vec<String>,
}

impl Setting {
    /// The small galaxy of the examples.
    pub(super) fn example() -> Self {
        let data = [
            ("map.txt", include_str!("../../galaxy/data/map.txt")),
            ("missions.txt", include_str!("../../galaxy/data/missions.txt")),
        ];
        let pilot = File::new("pilot.txt", include_str!("../../galaxy/pilot.txt"));
        Self { game_data: Dir::of("data", data), pilot: Some(pilot), ..Self::default() }
    }

    /// Reads the files, and gives the game that [`analysis`](crate::analysis) takes.
    pub fn load(&self) -> Result<Game> {
        let plugins: Vec<&dyn Folder> = self.plugin.iter().map(|plugin| &**plugin).collect();
        let data = Arc::new(files::from_folders(&*self.game_data, &plugins)?);
        let mut game = match &self.pilot {
            Some(file) => {
                Game::load(data, &files::pilot(file.name(), file.bytes())?, Gaps::Assume, 0)?
            }
            None => Game::new_pilot(data, Gaps::Assume, 0)
                .with_context(|| self.game_data.describe(""))?,
        };
        for event in &self.event {
            game.happen(event).context("--event")?;
        }
        for text in &self.set {
            let (name, value) = text.rsplit_once('=').unwrap_or((text, "1"));
            let value = value.trim().parse().ok();
            let value = value
                .with_context(|| format!("--set `{text}`: expected a whole number after `=`"))?;
            game.supply(name.trim(), value).context("--set")?;
        }
        Ok(game)
    }
}
