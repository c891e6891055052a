//! `sametick darklands`.

use anyhow::Result;

use crate::cli::kit::Output;

/// Darklands: duels and battlefields
#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _output: Output) -> Result<()> {
        match self {}
    }
}
