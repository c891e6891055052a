//! `sametick sweep`.

mod page;
mod report;

use std::path::PathBuf;

use anyhow::Result;
use sametick::scenario::{Scenario, ScenarioError, parse_value};
use sametick::sweep::{Plan, Shard, Sweep};
use sametick_core::{Value, ValuePath};

use super::kit::{
    Cell, CsvWriter, EngineFlag, Output, WorkFlag, parse_count, progress_bar, write_page,
};
use super::scenario_file::{ScenarioArgs, split_assignment};
use report::{SweepReport, row_cells, row_headings};

/// Run a scenario over seeds and parameter ranges, and show the distributions
///
/// The flags add to the scenario's [sweep] table, or replace parts of it. To repeat one run, give
/// `sametick run` its row's seed with --seed and each of its values with --set.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  sametick example freeciv.city > city.toml
  sametick sweep city.toml --seeds 1000 --observe size --csv runs.csv
  sametick sweep city.toml --vary 'setup.cities[0].surplus=1..6' --html city.html")]
pub(super) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Run each combination of values with this many seeds
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    seeds: Option<u64>,
    /// The stream that the runs' seeds come from [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    seed: Option<u64>,
    /// Vary a value over a list, a,b,c, or a range with both ends: 1..5 or '0..90 by 10'
    #[arg(long, value_name = "PATH=VALUES", value_parser = parse_variation)]
    vary: Vec<(ValuePath, Value)>,
    /// Observe this path into the last step's `out`; len(PATH) is a length, sum(PATH) adds all steps
    #[arg(long, value_name = "PATH")]
    observe: Vec<String>,
    /// Do only part I of N, from 1; the parts' rows, in order, are the whole sweep's
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Also print a row for each run
    #[arg(long)]
    rows: bool,
    /// Write a row for each run; - for standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page with the distributions
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The number of threads; results do not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    work: WorkFlag,
    #[command(flatten)]
    engine: EngineFlag,
}

fn parse_variation(text: &str) -> Result<(ValuePath, Value), String> {
    let (path, list) = split_assignment(text)?;
    let values = match parse_value(list) {
        Value::String(_) if list.contains("..") && !list.contains(',') => list.into(),
        Value::String(_) => Value::Array(list.split(',').map(str::trim).map(parse_value).collect()),
        array @ Value::Array(_) => array,
        single => Value::Array(vec![single]),
    };
    Ok((path, values))
}

impl Args {
    fn sweep(&self, scenario: &Scenario) -> Result<Sweep, ScenarioError> {
        let mut plan = Plan::new(scenario)?;
        self.seeds.inspect(|&count| plan.seeds(count));
        self.seed.inspect(|&seed| plan.seed(seed));
        self.scenario.set.iter().for_each(|(path, _)| plan.hold(path));
        self.vary.iter().try_for_each(|(path, values)| plan.vary(path, values))?;
        if !self.observe.is_empty() {
            plan.observe(&self.observe)?;
        }
        plan.into_sweep(self.work.options(self.engine))
    }

    pub(super) fn run(self, output: Output) -> Result<()> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        let (file, scenario) = self.scenario.load(&[&self.csv, &self.html])?;
        let sweep = self.sweep(&scenario).map_err(|error| file.explain(error))?;
        let mut csv = self.csv.as_deref().map(CsvWriter::create).transpose()?;
        if let Some(csv) = &mut csv {
            let headings = row_headings(&sweep.parameters(), &sweep.observations());
            csv.row(&headings.iter().map(Cell::text).collect::<Vec<_>>())?;
        }

        let runs = sweep.runs(self.shard);
        let bar = progress_bar("sweeping", runs.end - runs.start);
        let mut rows = self.rows.then(Vec::new);
        let summary = sweep.run(self.shard, |row| -> Result<()> {
            bar.inc(1);
            rows.iter_mut().for_each(|rows| rows.push(row.clone()));
            Ok(csv.iter_mut().try_for_each(|csv| csv.row(&row_cells(row)))?)
        });
        bar.finish_and_clear();
        let summary = summary.map_err(|error| match error.downcast() {
            Ok(error) => file.explain(error),
            Err(other) => other,
        })?;

        let report = SweepReport::new(&scenario, summary, rows);
        csv.map(CsvWriter::commit).transpose()?;
        if let Some(path) = &self.html {
            write_page(path, &format!("Sweep of {}", report.sim), page::page(&report))?;
        }
        output.print(&report)
    }
}
