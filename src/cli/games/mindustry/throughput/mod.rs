//! `sametick mindustry throughput`.

mod drawing;
pub(super) mod input;
mod map;
mod page;
mod tables;

use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use rayon::prelude::*;
use sametick_mindustry::analysis::{Phase, Plan, Rig, Spread, Thing, Throughput};
use sametick_mindustry::{Budget, Ground, OverBudget, Rules, Tile};
use serde::Serialize;

use crate::cli::kit::{
    EngineFlag, Output, Report, Text, Tone, WorkFlag, check_paths, parse_count, parse_positive,
    progress_bar, write_page,
};

const AFTER_HELP: &str = "\
Tiles are those on the printed map: the schematic's south-west corner is 3,3. What you place
comes first, and whatever is still open is then connected for you.

Example:
  sametick mindustry throughput factory.msch --orders 20 --html factory.html";

/// Feed a schematic, run it, and report what it really makes and what holds it back
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// A .msch file, the game's clipboard text, a file with that text, or - for standard input
    schematic: PathBuf,
    /// The frames to run; the second half counts as settled
    #[arg(long, value_name = "N", default_value_t = Plan::default().ticks)]
    #[arg(value_parser = parse_count::<u64>, allow_negative_numbers = true)]
    ticks: u64,
    /// Frames a second, which change what belts carry
    #[arg(long, value_name = "N", default_value_t = Plan::default().fps)]
    #[arg(allow_negative_numbers = true)]
    fps: f64,
    /// The version of the game's rules: v7 or v8
    #[arg(long, default_value = "v8", value_parser = input::rules)]
    rules: Rules,
    /// Also give the range over N neighbour orders, which differ between runs of the game
    #[arg(long, value_name = "N", value_parser = parse_positive::<u64>, allow_negative_numbers = true)]
    orders: Option<u64>,
    /// Chooses those orders
    #[arg(long, value_name = "N", default_value_t = 1, requires = "orders")]
    #[arg(value_parser = parse_count::<u64>)]
    seed: u64,
    /// Write a page with the layout, its flows and the output over time
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    work: WorkFlag,
    #[command(flatten)]
    engine: EngineFlag,
    #[command(flatten)]
    ends: Ends,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Connecting")]
struct Ends {
    /// Put a source of an item or liquid on an empty tile, or set the schematic's source there
    #[arg(long, value_name = "X,Y=NAME", value_parser = input::source)]
    source: Vec<(Tile, Thing)>,
    /// Put an outlet on an empty tile; KIND is item or liquid, by default what arrives there
    #[arg(long, value_name = "X,Y[=KIND]", value_parser = input::outlet)]
    outlet: Vec<(Tile, Option<Phase>)>,
    /// Lay a ground under a drill, pump or extractor, such as ore-coal:3 for three of its tiles
    #[arg(long, value_name = "X,Y=GROUND[:TILES]", value_parser = input::ground)]
    ground: Vec<(Tile, Ground, Option<u8>)>,
    /// Add nothing on this tile
    #[arg(long, value_name = "X,Y", value_parser = input::tile)]
    keep_empty: Vec<Tile>,
    /// Add no sources or outlets but those given
    #[arg(long)]
    only_given: bool,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    run: Throughput,
    orders: Option<Spread>,
}

impl Args {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        check_paths([&self.schematic], &[&self.html])?;
        let (name, schematic) = input::schematic(&self.schematic, self.rules)?;
        let mut plan = Plan::default();
        (plan.ticks, plan.fps, plan.engine) = (self.ticks, self.fps, self.engine.engine());
        (plan.sources, plan.outlets) = (self.ends.source, self.ends.outlet);
        (plan.grounds, plan.keep_empty) = (self.ends.ground, self.ends.keep_empty);
        plan.only_given = self.ends.only_given;

        let mut budget = self.work.budget();
        let rig = Rig::new(&schematic, &plan, &mut budget).with_context(|| name.clone())?;
        let answer = measure(&rig, self.orders, self.seed, budget).context(name)?;
        if let Some(path) = &self.html {
            write_page(path, &answer.title(), page::body(&answer))?;
        }
        output.print(&answer)
    }
}

fn measure(rig: &Rig, orders: Option<u64>, seed: u64, mut budget: Budget) -> Result<Answer> {
    let runs = orders.unwrap_or(0).saturating_add(1);
    if orders.is_some() {
        budget.clone().spend(rig.work_of_orders(runs))?;
    }
    let bar = progress_bar("running", runs);
    let run = rig.measure(&mut budget)?;
    bar.inc(1);
    let orders = orders.map(|count| spread(rig, count, seed, &budget, &bar)).transpose()?;
    Ok(Answer { run, orders })
}

/// Runs the orders on all cores, each with an equal share of the budget.
fn spread(
    rig: &Rig,
    count: u64,
    seed: u64,
    budget: &Budget,
    bar: &ProgressBar,
) -> Result<Spread, OverBudget> {
    (0..count)
        .into_par_iter()
        .map(|order| rig.spread(order..order + 1, seed, &mut Budget::new(budget.left() / count)))
        .inspect(|_| bar.inc(1))
        .try_reduce(Spread::default, |some, others| Ok(some.merge(others)))
}

impl Answer {
    /// The schematic's name, on one line.
    fn title(&self) -> String {
        let name = self.run.name.split_whitespace().collect::<Vec<_>>().join(" ");
        if name.is_empty() { "Unnamed schematic".to_owned() } else { name }
    }
}

impl Report for Answer {
    fn text(&self, text: &mut Text) {
        let run = &self.run;
        text.toned(Tone::Strong, self.title()).line("").line(tables::conditions(run));
        if let Some(flows) = tables::flows(run) {
            text.gap().table(&flows);
        }
        for (heading, table) in tables::details(self) {
            text.heading(heading).table(&table);
        }
        map::write(text.heading("Map"), run);
        if !run.warnings.is_empty() {
            text.gap();
        }
        text.warnings(&run.warnings);
        if let Some(advice) = tables::advice(run) {
            text.toned(Tone::Strong, "help:").push(' ').line(advice);
        }
    }
}
