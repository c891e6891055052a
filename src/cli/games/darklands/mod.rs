//! `sametick darklands`.

mod battlefield;
mod drawing;
mod duel;
mod duel_report;
mod inputs;

use anyhow::Result;

use crate::cli::kit::Output;

const AFTER_HELP: &str = "\
The game did not run for these rules. They follow research published by the Darklands Restoration
Project and by jackburton79/darklands.

Example:
  sametick darklands duel duel.toml";

/// Darklands: duels and battlefields
#[derive(Debug, clap::Subcommand)]
#[command(after_help = AFTER_HELP)]
pub(crate) enum Command {
    Duel(duel::Args),
    Battlefield(battlefield::Args),
}

impl Command {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        match self {
            Self::Duel(args) => args.run(output),
            Self::Battlefield(args) => args.run(output),
        }
    }
}
