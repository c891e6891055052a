//! `sametick freeciv grow`.

use std::num::NonZeroU8;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use sametick_core::Budget;
use sametick_freeciv::RuleError;
use sametick_freeciv::analysis::{Forecaster, Horizon, Plan};

use super::data::{DataFlag, Named};
use super::grow_page;
use super::grow_report::{Growth, Outlook};
use super::plan::{Changes, PlanFlags, in_words};
use crate::cli::kit::{Output, WorkFlag, check_paths, parse_count, parse_positive, write_page};

const AFTER_HELP: &str = "\
The surplus is your input. Tiles, happiness and upkeep are not modelled, so read it off the city
dialog, and give one number for each size if it will change.

Example:
  sametick freeciv grow classic --surplus 3 --until 8 --compare '--building Granary'
  sametick freeciv grow civ2civ3 --size 7 --surplus 4 --building Aqueduct --html city.html
  sametick freeciv grow classic --size 5 --stock 9 --surplus -4 --unit Settlers --refund-upkeep";

/// Forecast a city turn by turn, and compare plans for it
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP, mut_arg("surplus", |surplus| surplus.required(true)))]
pub(crate) struct Args {
    /// A ruleset's folder, or a shipped one: classic, civ2civ3, civ1, civ2, multiplayer, alien,
    /// sandbox
    ruleset: PathBuf,
    /// The most turns to play [default: 40, or 500 with --until]
    #[arg(long, value_name = "N", value_parser = parse_count::<u32>)]
    turns: Option<u32>,
    /// Stop when the city has grown or shrunk to this size
    #[arg(long, value_name = "SIZE")]
    until: Option<NonZeroU8>,
    /// Another plan, as the city's flags that differ, in quotes. It also takes --without NAME and
    /// --ruleset DIR. Repeat for more
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true)]
    compare: Vec<String>,
    /// The server's gameseed for the run that is shown, and the source of the other seeds
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_count::<u32>)]
    seed: u32,
    /// The number of runs behind the distribution, where plague makes the result random
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = parse_positive::<u32>)]
    seeds: u32,
    /// Leave the turn-by-turn tables out of the text
    #[arg(long)]
    summary: bool,
    /// Write a page that plots size and stock
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write every plan's turns as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    data: DataFlag,
    #[command(flatten)]
    work: WorkFlag,
    #[command(flatten)]
    plan: PlanFlags,
}

impl Args {
    pub(super) fn run(self, output: Output) -> Result<()> {
        check_paths([&self.ruleset], &[&self.html, &self.csv])?;
        let ruleset = self.data.open(&self.ruleset)?;
        let mut plan = Plan::new(1, 0, 0);
        self.plan.apply(&mut plan);
        let horizon = match self.until {
            Some(size) => Horizon::turns(self.turns.unwrap_or(500)).until_size(size.get()),
            None => Horizon::turns(self.turns.unwrap_or(40)),
        };
        let mut growth = Growth::new(horizon, self.seed, self.summary);
        let mut budget = self.work.budget();
        add_plan(&mut growth, None, &ruleset, &plan, self.seeds, &mut budget)?;
        for text in &self.compare {
            let mut add_changed = || {
                let changes = Changes::read(text)?;
                let other = changes.ruleset.as_deref().map(|it| self.data.open(it)).transpose()?;
                let (ruleset, plan) =
                    (other.as_ref().unwrap_or(&ruleset), changes.applied_to(plan.clone())?);
                add_plan(&mut growth, Some(text), ruleset, &plan, self.seeds, &mut budget)
            };
            add_changed().with_context(|| format!("--compare '{text}'"))?;
        }
        if let Some(path) = &self.html {
            write_page(
                path,
                &format!("City growth in {}", ruleset.title()),
                grow_page::body(&growth),
            )?;
        }
        if let Some(path) = &self.csv {
            crate::cli::kit::write_file(path, growth.spreadsheet().to_csv().as_bytes())?;
        }
        output.print(&growth)
    }
}

fn add_plan(
    growth: &mut Growth,
    changes: Option<&str>,
    ruleset: &Named,
    plan: &Plan,
    seeds: u32,
    budget: &mut Budget,
) -> Result<()> {
    let forecaster = Forecaster::new(&ruleset.ruleset, plan)?;
    let forecast = forecaster.run(growth.horizon, growth.seed, budget).map_err(with_advice)?;
    let spread =
        forecast.is_random.then(|| forecaster.spread(growth.horizon, growth.seed, seeds, budget));
    for warning in ruleset.warnings.iter().chain(forecaster.warnings()) {
        if !growth.warnings.contains(warning) {
            growth.warnings.push(warning.clone());
        }
    }
    growth.plans.push(Outlook {
        name: format!("plan {}", growth.plans.len() + 1),
        changes: changes.map(str::to_owned),
        ruleset: ruleset.name.clone(),
        given: in_words(plan),
        forecast,
        distribution: spread.transpose().map_err(with_advice)?,
    });
    Ok(())
}

/// Names the flag that answers the rules' question.
fn with_advice(error: RuleError) -> anyhow::Error {
    match &error {
        RuleError::Unjudged { key, .. } => anyhow!("{error}, as in --assume \"{key}=false\""),
        RuleError::Multiplier { effect, .. } => anyhow!("{error}, as in --override {effect}=0"),
        _ => error.into(),
    }
}
