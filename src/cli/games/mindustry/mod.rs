//! `sametick mindustry`.

mod bench;
mod throughput;

use anyhow::Result;

use crate::cli::kit::Output;

/// Mindustry: what a schematic really makes
#[derive(Debug, clap::Subcommand)]
#[command(after_help = "Example:\n  sametick mindustry throughput factory.msch")]
pub(crate) enum Command {
    Throughput(throughput::Args),
    Bench(bench::Args),
}

impl Command {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        match self {
            Self::Throughput(args) => args.run(output),
            Self::Bench(args) => args.run(output),
        }
    }
}
