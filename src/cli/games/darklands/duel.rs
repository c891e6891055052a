//! `sametick darklands duel`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use sametick_darklands::Grade;
use sametick_darklands::analysis::Duel;

use super::duel_report::DuelReport;
use super::inputs::{GameFlag, read_toml};
use crate::cli::kit::{Output, check_paths, input_name, parse_count, write_page};

const AFTER_HELP: &str = r#"A duel file is TOML. These figures are invented:

  [weapons.club]
  category = 1
  speed = 36
  grip = 18  # hands × 16 + penetration
  damage = 9
  min_skill = 5
  min_str = 14
  full_str = 28

  [[fighters]]
  name = "Knight"
  end = 35
  str = 36
  agl = 30
  skills = { 1 = 45 }  # by weapon category
  weapon = "club"

  [[fighters]]
  name = "Robber"
  end = 25
  str = 25
  agl = 30
  weapon = "club"

Example:
  sametick darklands duel duel.toml --seed 1"#;

/// The exact odds of two fighters' blows, and what other equipment would change
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// A TOML file with two [[fighters]], as in docs/darklands.md; - for standard input
    file: PathBuf,
    #[command(flatten)]
    game: GameFlag,
    /// Also play one exchange from this generator state, and name each draw
    #[arg(long, value_name = "N", value_parser = parse_count::<u32>)]
    seed: Option<u32>,
    /// The most rounds of that exchange
    #[arg(long, value_name = "N", default_value_t = 200, requires = "seed")]
    #[arg(value_parser = parse_count::<u16>)]
    rounds: u16,
    /// Write the odds as a page, with charts of the wounds
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, output: Output) -> Result<()> {
        check_paths([&self.file], &[&self.html])?;
        let duel: Duel = read_toml(&self.file)?;
        let game = self.game.tables()?.unwrap_or_default();
        let name = || input_name(&self.file);
        let odds = duel.odds(&game).with_context(name)?;
        let exchange = self.seed.map(|seed| duel.exchange(&game, seed, self.rounds));
        let exchange = exchange.transpose().with_context(name)?;
        let weakest_grade = if exchange.is_some() { Grade::Convention } else { Grade::Research };
        let report = DuelReport { odds, exchange, weakest_grade, leaves_out: Duel::LEAVES_OUT };
        if let Some(path) = &self.html {
            write_page(path, &report.title(), report.page())?;
        }
        output.print(&report)
    }
}
