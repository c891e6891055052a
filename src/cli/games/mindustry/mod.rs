//! `sametick mindustry`.

use anyhow::Result;

use crate::cli::kit::Output;

/// Mindustry: what a schematic really makes
#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _output: Output) -> Result<()> {
        match self {}
    }
}
