//! `sametick openttd`.

use anyhow::Result;

use crate::cli::kit::Output;

/// OpenTTD: cargo income and feeder routes
#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _output: Output) -> Result<()> {
        match self {}
    }
}
