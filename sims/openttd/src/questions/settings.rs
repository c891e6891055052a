//! `sametick openttd settings`.

use anyhow::{Context as _, Result};
use sametick_core::Context;
use sametick_kit::render::{Cell, Table, Text};
use sametick_kit::{Answer, File, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::words;
use crate::GameSettings;
use crate::analysis::Game;
use crate::files::read_settings;
use crate::rules::game_settings::SETTINGS;

const HELP: &str = "\
The game never refuses its settings file. It passes over a key in the wrong letter case or section,
takes the first of two values, and corrects a number that is out of range. Each gets a warning here.

Example:
  sametick openttd settings openttd.cfg";

/// The settings that the game really takes from a file.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct SettingsFile {
    /// An openttd.cfg or a saved game, or - for standard input.
    #[schemars(extend("x-flag" = {"argument": true, "required": true, "mib": 512}))]
    pub file: File,
}

/// What [`SettingsFile`] gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SettingsAnswer {
    /// The 17 settings that bear on payment and travel, as the game's numbers.
    pub settings: GameSettings,
    /// What `--config` makes of them.
    pub game: Game,
    /// Where the game ignores or changes what is written, and what it does that is not modelled.
    pub warnings: Vec<String>,
    #[serde(skip)]
    lines: Vec<Option<usize>>,
}

impl Question for SettingsFile {
    const INFO: QuestionInfo = QuestionInfo::new(
        "settings",
        "The settings that the game really takes from an openttd.cfg or a save",
    )
    .help(HELP)
    .unmetered();
    type Answer = SettingsAnswer;

    fn example() -> Self {
        Self { file: File::new("openttd.cfg", include_str!("../../data/example.cfg")) }
    }

    fn answer(&self, _: &mut Context<'_>) -> Result<SettingsAnswer> {
        let config = read_settings(self.file.bytes()).context(self.file.name().to_owned())?;
        Ok(SettingsAnswer {
            settings: config.settings,
            game: config.game,
            warnings: [config.warnings, config.transfer_warnings].concat(),
            lines: config.lines,
        })
    }
}

impl Answer for SettingsAnswer {
    fn text(&self, text: &mut Text) {
        let (which, line_heading) = match self.game.saved {
            Some(_) => ("A saved game", ""),
            None => ("A new game", "line"),
        };
        let inflation = words::inflation(&self.game);
        text.line(format_args!("{which}: {} climate, {inflation}", self.game.climate));
        text.warnings(&self.warnings);
        let mut table = Table::new(["setting", "value", "default", line_heading]);
        for ((key, setting), line) in SETTINGS.iter().zip(&self.lines) {
            let value = self.settings.value(*key);
            let default = (value != setting.default).then(|| setting.spelt(setting.default));
            table.row([
                Cell::text(setting.name),
                Cell::text(setting.spelt(value)),
                Cell::text(default.unwrap_or_default()),
                Cell::number(line.map(|line| line.to_string()).unwrap_or_default()),
            ]);
        }
        text.gap().table(&table);
    }
}
