//! Each game's everyday questions.

mod widelands;

use anyhow::Result;

use super::kit::Output;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    #[command(subcommand)]
    Widelands(widelands::Command),
}

impl Command {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        match self {
            Self::Widelands(command) => command.run(output),
        }
    }
}
