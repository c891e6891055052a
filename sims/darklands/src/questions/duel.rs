//! `sametick darklands duel`.

use anyhow::{Context as _, Result};
use sametick_core::Context;
use sametick_kit::{Dir, File, Output, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::DuelAnswer;
use super::inputs::{read_tables, read_toml};
use crate::Grade;
use crate::analysis::Duel;

const HELP: &str = "\
The game did not run for these rules. They follow research published by the Darklands Restoration
Project and by jackburton79/darklands.

`sametick example darklands duel > duel.toml` writes a file to start from.

Example:
  sametick darklands duel duel.toml --seed 1";

/// Who falls first in a duel, the odds of each blow, and what other equipment would change.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct DuelQuestion {
    /// A TOML file with two `[[fighters]]`; - for standard input.
    #[schemars(extend("x-flag" = {"argument": true, "required": true, "mib": 1}))]
    pub file: File,
    /// Your copy of the game: a folder with DARKLAND.EXE.
    pub game_data: Option<Dir>,
    /// Also play one exchange from this generator state, and name each draw.
    pub seed: Option<u32>,
    /// The most rounds of that exchange.
    #[schemars(extend("x-flag" = {"requires": ["seed"]}))]
    pub rounds: u16,
}

impl Default for DuelQuestion {
    fn default() -> Self {
        Self { file: File::default(), game_data: None, seed: None, rounds: 200 }
    }
}

impl Question for DuelQuestion {
    const INFO: QuestionInfo = QuestionInfo::new(
        "duel",
        "Who falls first, the odds of each blow, and what other equipment would change",
    )
    .help(HELP)
    .outputs(&[Output::html("Write the odds as a page, with charts of the wounds")])
    .unmetered();
    type Answer = DuelAnswer;

    fn example() -> Self {
        let file = File::new("duel.toml", include_str!("../../examples/duel.toml"));
        Self { file, ..Self::default() }
    }

    fn answer(&self, _: &mut Context<'_>) -> Result<DuelAnswer> {
        let duel: Duel = read_toml(&self.file)?;
        let game = self.game_data.as_ref().map(read_tables).transpose()?.unwrap_or_default();
        let name = || self.file.name().to_owned();
        let odds = duel.odds(&game).with_context(name)?;
        let exchange = self.seed.map(|seed| duel.exchange(&game, seed, self.rounds));
        let exchange = exchange.transpose().with_context(name)?;
        let weakest_grade = if exchange.is_some() { Grade::Convention } else { Grade::Research };
        Ok(DuelAnswer { odds, exchange, weakest_grade, leaves_out: Duel::LEAVES_OUT })
    }
}
