//! Arguments in, renderings of library results out.

mod catalogue;
mod completions;
mod diff;
mod kit;
mod run;
mod scenario_file;
mod serve;
mod subject;
mod sweep;
mod verify;

use std::ffi::OsString;

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use sametick_kit::Progress;
use sametick_kit::cli::{self, Exit};

use kit::{CONSOLE, Output, progress_bar};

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
    Completions(completions::Args),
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
            Self::Completions(args) => args.run(output)?,
        }
        Ok(Exit::Success)
    }
}

/// The whole command line. A question has its flags only if `is_needed` says so of its name.
fn command(is_needed: impl Fn(&str) -> bool) -> clap::Command {
    let games = sametick::games().iter().map(|game| cli::game_command(game, &is_needed));
    Cli::command().subcommands(games)
}

fn run(matches: &ArgMatches) -> Result<Exit> {
    if let Some((name, below)) = matches.subcommand()
        && let Some(game) = sametick::games().iter().find(|game| game.name == name)
    {
        return cli::ask(game, below, &CONSOLE);
    }
    let Cli { command, output } = Cli::from_arg_matches(matches)?;
    command.run(output)
}

/// Runs a command line, whose first word is the program's name, and returns the exit status. It is
/// for a process that does nothing else: a usage error ends that.
pub fn main(words: Vec<OsString>) -> u8 {
    let matches = command(|name| words.iter().any(|word| word == name)).get_matches_from(&words);
    Progress::listen(|label, steps| {
        let bar = progress_bar(label, steps);
        Box::new(move |done| bar.inc(done))
    });
    CONSOLE.conclude(run(&matches)) as u8
}
