//! `sametick mindustry bench`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use sametick_mindustry::analysis::{Plan, Rig};
use sametick_mindustry::{Budget, Engine, Rules, Tuning, Workload, World};
use serde::Serialize;

use super::throughput::input;
use crate::cli::kit::{
    Cell, Output, Report, Table, Text, WorkFlag, grouped, parse_count, progress_bar,
};

const AFTER_HELP: &str = "\
Generated worlds are timed after 3,000 ticks of warm-up. A schematic is connected as by
`throughput` and timed from its first tick, as an optimiser would run it.

Example:
  sametick mindustry bench --size 10000";

const WARM_UP_TICKS: u64 = 3000;
const WORLD_TICKS: u64 = 3000;
/// A short run is repeated for this long, and the fastest round counts.
const LEAST_TIME: Duration = Duration::from_millis(100);

/// Time both engines on this machine, on generated worlds or on your schematic
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// A .msch file, the game's clipboard text, a file with that text, or - for standard input
    schematic: Option<PathBuf>,
    /// The buildings in each generated world, up to 900,000
    #[arg(long, value_name = "N,...", value_delimiter = ',', conflicts_with = "schematic")]
    #[arg(default_value = "1000,10000,100000", value_parser = parse_count::<u64>)]
    size: Vec<u64>,
    /// The ticks to time [default: 3000, or 18000 for a schematic]
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    ticks: Option<u64>,
    /// The version of the game's rules: v7 or v8
    #[arg(long, default_value = "v8", value_parser = input::rules)]
    rules: Rules,
    /// Chooses the irregular world
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_count::<u64>)]
    #[arg(conflicts_with = "schematic")]
    seed: u64,
    #[command(flatten)]
    work: WorkFlag,
}

#[derive(Serialize)]
struct Timings {
    rules: Rules,
    ticks: u64,
    vectors: &'static str,
    threads: usize,
    worlds: Vec<Timing>,
}

/// Times are those of the wall clock; `_ns` is for one building and one tick.
#[derive(Serialize)]
struct Timing {
    world: String,
    buildings: usize,
    plain_ns: f64,
    /// The tuned engine, without skipping periods.
    stepped_ns: f64,
    tuned_ns: f64,
    clone_us: f64,
}

impl Args {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        let usual = if self.schematic.is_some() { Plan::default().ticks } else { WORLD_TICKS };
        let ticks = self.ticks.unwrap_or(usual);
        ensure!(ticks > 0, "`--ticks` must be at least 1");
        let worlds = match &self.schematic {
            Some(path) => {
                let (name, schematic) = input::schematic(path, self.rules)?;
                let mut budget = self.work.budget();
                let rig = Rig::new(&schematic, &Plan::default(), &mut budget).context(name)?;
                vec![Timing::of("schematic", rig.world(), ticks, &budget)?]
            }
            None => self.time_workloads(ticks)?,
        };
        let (vectors, threads) = (Tuning::default().vectors.name(), rayon::current_num_threads());
        output.print(&Timings { rules: self.rules, ticks, vectors, threads, worlds })
    }

    /// Each run has the whole budget.
    fn time_workloads(&self, ticks: u64) -> Result<Vec<Timing>> {
        for &size in &self.size {
            ensure!(
                (1..=900_000).contains(&size),
                "`--size` must be from 1 to 900000, and is {size}"
            );
            self.work.budget().spend(size.saturating_mul(ticks.saturating_add(WARM_UP_TICKS)))?;
        }
        let workloads = Workload::ALL.map(|workload| match workload {
            Workload::Irregular { .. } => Workload::Irregular { seed: self.seed },
            other => other,
        });
        let bar = progress_bar("timing", workloads.len() as u64 * self.size.iter().sum::<u64>());
        let mut timings = Vec::new();
        for workload in workloads {
            for &size in &self.size {
                let mut world = workload.build(self.rules, size as usize)?;
                world.advance(WARM_UP_TICKS);
                timings.push(Timing::of(workload.name(), &world, ticks, &self.work.budget())?);
                bar.inc(size);
            }
        }
        Ok(timings)
    }
}

/// The least time of several rounds, in seconds, and the last round's result.
fn fastest<I, T>(input: impl Fn() -> I, run: impl Fn(I) -> T) -> (f64, T) {
    let (begun, mut least) = (Instant::now(), Duration::MAX);
    loop {
        let (input, start) = (input(), Instant::now());
        let result = std::hint::black_box(run(input));
        least = least.min(start.elapsed());
        if begun.elapsed() >= LEAST_TIME {
            return (least.as_secs_f64(), result);
        }
    }
}

impl Timing {
    fn of(name: &str, world: &World, ticks: u64, budget: &Budget) -> Result<Self> {
        let time = |engine, skips_periods| -> Result<(f64, World)> {
            let (mut start, mut tuning) = (world.clone(), Tuning::default());
            tuning.skips_periods = skips_periods;
            start.set_tuning(tuning);
            start.set_engine(engine);
            let run = |mut it: World| it.advance_within(ticks, &mut budget.clone()).map(|()| it);
            let (seconds, end) = fastest(|| start.clone(), run);
            Ok((seconds * 1e9 / world.work_of(ticks) as f64, end?))
        };
        let (plain_ns, expected) = time(Engine::Plain, false)?;
        let (stepped_ns, stepped) = time(Engine::Tuned, false)?;
        let (tuned_ns, tuned) = time(Engine::Tuned, true)?;
        ensure!(stepped == expected && tuned == expected, "the engines disagree on {name}: a bug");
        let clone_us = fastest(|| world, World::clone).0 * 1e6;
        let (world, buildings) = (name.to_owned(), world.building_count());
        Ok(Self { world, buildings, plain_ns, stepped_ns, tuned_ns, clone_us })
    }
}

impl Report for Timings {
    fn text(&self, text: &mut Text) {
        let Self { rules, vectors, threads, .. } = self;
        let ticks = grouped(self.ticks);
        text.line(format_args!(
            "{rules} rules, {ticks} ticks, {vectors} vectors, threads: {threads}"
        ));
        let mut table =
            Table::new(["world", "buildings", "plain", "stepped", "tuned", "speed-up", "clone"]);
        for it in &self.worlds {
            let times = [it.plain_ns, it.stepped_ns, it.tuned_ns].map(|ns| format!("{ns:.2} ns"));
            let rest =
                [format!("{:.1}x", it.plain_ns / it.tuned_ns), format!("{:.1} µs", it.clone_us)];
            let numbers = [grouped(it.buildings as u64)].into_iter().chain(times).chain(rest);
            table.row([Cell::text(&it.world)].into_iter().chain(numbers.map(Cell::number)));
        }
        text.gap().table(&table).gap();
        text.line("Times are for one building and one tick. `stepped` is the tuned engine without skipping");
        text.line(
            "the periods of parts that repeat themselves. All three ended in the same state.",
        );
    }
}
