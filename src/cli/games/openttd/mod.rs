//! `sametick openttd`.

mod game;
mod income;
mod income_page;
mod route;
mod route_notes;

use anyhow::Result;
use sametick_openttd::Money;

use crate::cli::kit::Output;

const AFTER_HELP: &str = "\
Example:
  sametick openttd income --cargo coal --amount 20 --distance 100 --days 30";

/// OpenTTD: cargo income and feeder routes
#[derive(Debug, clap::Subcommand)]
#[command(after_help = AFTER_HELP)]
pub(crate) enum Command {
    Income(income::Args),
    Route(route::Args),
}

impl Command {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        match self {
            Self::Income(args) => args.run(output),
            Self::Route(args) => args.run(output),
        }
    }
}

/// `£129` or `-£40`.
fn pounds(money: Money) -> String {
    format!("{}£{}", if money < Money::ZERO { "-" } else { "" }, money.0.unsigned_abs())
}
