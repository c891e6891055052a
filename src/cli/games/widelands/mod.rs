//! `sametick widelands`.

mod chain;
mod flags;
mod page;
mod show;
mod site;
mod table;

use anyhow::Result;

use crate::cli::kit::Output;

/// Widelands: true production cycles and chains
#[derive(Debug, clap::Subcommand)]
#[command(after_help = "Example:\n  sametick widelands site barbarians_bakery")]
pub(crate) enum Command {
    Site(site::Args),
    Table(table::Args),
    Chain(chain::Args),
}

impl Command {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        match self {
            Self::Site(args) => args.run(output),
            Self::Table(args) => args.run(output),
            Self::Chain(args) => args.run(output),
        }
    }
}
