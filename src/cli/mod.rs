//! Arguments in, renderings of library results out.

mod catalogue;
mod completions;
mod diff;
mod divergence;
mod games;
mod kit;
mod run;
mod scenario_file;
mod serve;
mod sweep;
mod verify;

use std::io;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use kit::{Output, Text, Tone};

const AFTER_HELP: &str = "\
Exit status: 0 for success or a match, 1 for a divergence, 2 for unusable input.

Example:
  sametick example mindustry.factory > factory.toml
  sametick run factory.toml --trace factory.jsonl
  sametick verify factory.jsonl";

/// Subsystems of real games, exact to the tick and the random draw
#[derive(Debug, Parser)]
#[command(name = "sametick", version, after_help = AFTER_HELP, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    output: Output,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Verify(verify::Args),
    Run(run::Args),
    Sweep(sweep::Args),
    Diff(diff::Args),
    Serve(serve::Args),
    List(catalogue::List),
    Schema(catalogue::Schema),
    Example(catalogue::Example),
    #[command(flatten)]
    Game(games::Command),
    Completions(completions::Args),
}

/// The exit status.
#[derive(Clone, Copy, Debug)]
enum Exit {
    Success = 0,
    Divergence = 1,
    Unusable = 2,
}

impl Command {
    fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::Verify(args) => return args.run(output),
            Self::Diff(args) => return args.run(output),
            Self::Run(args) => args.run(output)?,
            Self::Sweep(args) => args.run(output)?,
            Self::Serve(args) => args.run()?,
            Self::List(args) => args.run(output)?,
            Self::Schema(args) => args.run(output)?,
            Self::Example(args) => args.run(output)?,
            Self::Game(command) => command.run(output)?,
            Self::Completions(args) => args.run(output)?,
        }
        Ok(Exit::Success)
    }
}

pub(crate) fn main() -> ExitCode {
    let Cli { command, output } = Cli::parse();
    let exit = command.run(output).unwrap_or_else(|error| {
        let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
        if causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Success;
        }
        let mut text = Text::default();
        write_error(&mut text, &format!("{error:#}"));
        Output::complain(&text);
        Exit::Unusable
    });
    ExitCode::from(exit as u8)
}

fn write_error(text: &mut Text, message: &str) {
    text.toned(Tone::Bad, "error:").push(' ').line(message);
    // Each crate wraps `OverBudget` in an error of its own, so its words are what they share.
    if message.contains("units of work, and the limit is") {
        text.toned(Tone::Strong, "help:").line(" --max-work raises the limit");
    }
}
