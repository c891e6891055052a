//! Each game's everyday questions.

mod openttd;
mod widelands;

use anyhow::Result;

use super::kit::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    #[command(subcommand)]
    Openttd(openttd::Command),
    #[command(subcommand)]
    Widelands(widelands::Command),
}

impl Command {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        match self {
            Self::Openttd(command) => command.run(output),
            Self::Widelands(command) => command.run(output),
        }
    }
}
