//! `sametick widelands`.

use anyhow::Result;

use crate::cli::kit::Output;

/// Widelands: true production cycles and chains
#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _output: Output) -> Result<()> {
        match self {}
    }
}
