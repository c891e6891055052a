//! `sametick darklands battlefield`.

use anyhow::{Context as _, Result};
use sametick_core::Context;
use sametick_kit::{Dir, File, Output, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::inputs::{read_tables, read_toml};
use crate::analysis::{Battlefield, Survey};

const HELP: &str = "\
The game did not run for these rules. They follow research published by the Darklands Restoration
Project and by jackburton79/darklands.

`sametick example darklands battlefield > ambush.toml` writes a file to start from.

Example:
  sametick darklands battlefield ambush.toml --seed 12 --html field.html";

/// The levels that a request generates, with both sides placed.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct BattlefieldQuestion {
    /// A TOML file with a request and a party; - for standard input.
    #[schemars(extend("x-flag" = {"argument": true, "required": true, "mib": 1}))]
    pub file: File,
    /// Your copy of the game: a folder with DARKLAND.EXE, DARKLAND.ENM, DARKLAND.LST and the
    /// icity.* maps unpacked from IMAPS.CAT.
    pub game_data: Option<Dir>,
    /// The request's seed, in place of the file's.
    pub seed: Option<i16>,
}

impl Question for BattlefieldQuestion {
    const INFO: QuestionInfo = QuestionInfo::new(
        "battlefield",
        "Generate a request's levels, place both sides and draw the result",
    )
    .help(HELP)
    .outputs(&[
        Output::html("Draw the levels to scale on a page"),
        Output::folder("levels", "Write each level's .flr and .atv file into this folder"),
    ])
    .unmetered();
    type Answer = Survey;

    fn example() -> Self {
        let file = File::new("ambush.toml", include_str!("../../examples/ambush.toml"));
        Self { file, ..Self::default() }
    }

    fn answer(&self, _: &mut Context<'_>) -> Result<Survey> {
        let mut battlefield: Battlefield = read_toml(&self.file)?;
        battlefield.seed = self.seed.unwrap_or(battlefield.seed);
        let game = self.game_data.as_ref().map(read_tables).transpose()?;
        battlefield.survey(game).with_context(|| self.file.name().to_owned())
    }
}
