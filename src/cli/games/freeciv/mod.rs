//! `sametick freeciv`.

mod data;
mod grow;
mod grow_page;
mod grow_report;
mod plan;
mod ruleset;

use anyhow::Result;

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

/// A number, or `absent` in its place.
fn number_or(number: Option<impl std::fmt::Display>, absent: &str) -> Cell {
    number.map_or_else(|| Cell::number(absent), Cell::number)
}
