//! `sametick freeciv`.

use anyhow::Result;

use crate::cli::kit::Output;

/// Freeciv: rulesets and city growth
#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _output: Output) -> Result<()> {
        match self {}
    }
}
