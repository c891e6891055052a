//! `sametick mindustry bench`.

#![expect(clippy::disallowed_methods, reason = "the time is the answer, and no sim sees it")]

use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, ensure};
use sametick_core::Context;
use sametick_kit::render::{Cell, Table, Text, grouped};
use sametick_kit::{Answer, Input, Progress, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::input;
use crate::analysis::{Plan, Rig};
use crate::{Budget, Engine, Rules, Tuning, Workload, World};

const AFTER_HELP: &str = "\
Generated worlds are timed after 3,000 ticks of warm-up. A schematic is connected as by
`throughput` and timed from its first tick, as an optimiser would run it.

Example:
  sametick mindustry bench --size 10000";

const WARM_UP_TICKS: u64 = 3000;
const WORLD_TICKS: u64 = 3000;
/// A short run is repeated for this long, and the fastest round counts.
const LEAST_TIME: Duration = Duration::from_millis(100);

/// The speed of both engines on this machine, on generated worlds or on a schematic.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Bench {
    /// A .msch file, the game's clipboard text, or a file with that text.
    #[schemars(extend("x-flag" = {"argument": true}))]
    pub schematic: Option<Input>,
    /// The buildings in each generated world, up to 900,000.
    #[schemars(extend("x-flag" = {"value": "N,...", "split": true, "conflicts": ["schematic"]}))]
    pub size: Vec<u64>,
    /// The ticks to time; by default 3000, or 18000 for a schematic.
    pub ticks: Option<u64>,
    /// The version of the game's rules: v7 or v8.
    pub rules: Rules,
    /// Chooses the irregular world.
    #[schemars(extend("x-flag" = {"conflicts": ["schematic"]}))]
    pub seed: u64,
}

impl Default for Bench {
    fn default() -> Self {
        let size = vec![1000, 10_000, 100_000];
        Self { schematic: None, size, ticks: None, rules: Rules::V8, seed: 1 }
    }
}

/// What [`Bench`] gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Timings {
    /// The rules that ran.
    pub rules: Rules,
    /// The ticks that were timed.
    pub ticks: u64,
    /// The vector instructions that the tuned engine used.
    pub vectors: &'static str,
    /// The threads that it could use.
    pub threads: usize,
    /// Each world's times.
    pub worlds: Vec<Timing>,
}

/// Times on the wall clock; `_ns` is for one building and one tick.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Timing {
    /// The kind of world.
    pub world: String,
    /// Its size.
    pub buildings: usize,
    /// The plain engine.
    pub plain_ns: f64,
    /// The tuned engine, without skipping periods.
    pub stepped_ns: f64,
    /// The tuned engine.
    pub tuned_ns: f64,
    /// Cloning the whole world.
    pub clone_us: f64,
}

impl Question for Bench {
    const INFO: QuestionInfo = QuestionInfo::new(
        "bench",
        "Time both engines on this machine, on generated worlds or on your schematic",
    )
    .help(AFTER_HELP)
    .timed();
    type Answer = Timings;

    fn example() -> Self {
        Self { schematic: Some(input::example()), ticks: Some(600), ..Self::default() }
    }

    fn answer(&self, context: &mut Context<'_>) -> Result<Timings> {
        ensure!(!cfg!(target_family = "wasm"), "there is no clock to time with in WebAssembly");
        let usual = if self.schematic.is_some() { Plan::default().ticks } else { WORLD_TICKS };
        let ticks = self.ticks.unwrap_or(usual);
        ensure!(ticks > 0, "`--ticks` must be at least 1");
        let budget = context.budget();
        let worlds = match &self.schematic {
            Some(given) => {
                let (name, schematic) = input::schematic(given, self.rules)?;
                let rig = Rig::new(&schematic, &Plan::default(), budget).context(name)?;
                vec![Timing::of("schematic", rig.world(), ticks, budget)?]
            }
            None => self.time_workloads(ticks, budget)?,
        };
        #[cfg(feature = "threads")]
        let threads = rayon::current_num_threads();
        #[cfg(not(feature = "threads"))]
        let threads = 1;
        let vectors = Tuning::default().vectors.name();
        Ok(Timings { rules: self.rules, ticks, vectors, threads, worlds })
    }
}

impl Bench {
    /// Each run has the whole budget.
    fn time_workloads(&self, ticks: u64, budget: &Budget) -> Result<Vec<Timing>> {
        for &size in &self.size {
            ensure!(
                (1..=900_000).contains(&size),
                "`--size` must be from 1 to 900000, and is {size}"
            );
            budget.clone().spend(size.saturating_mul(ticks.saturating_add(WARM_UP_TICKS)))?;
        }
        let workloads = Workload::ALL.map(|workload| match workload {
            Workload::Irregular { .. } => Workload::Irregular { seed: self.seed },
            other => other,
        });
        let progress =
            Progress::start("timing", workloads.len() as u64 * self.size.iter().sum::<u64>());
        let mut timings = Vec::new();
        for workload in workloads {
            for &size in &self.size {
                let mut world = workload.build(self.rules, size as usize)?;
                world.advance(WARM_UP_TICKS);
                timings.push(Timing::of(workload.name(), &world, ticks, budget)?);
                progress.add(size);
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
            let mut start = world.clone();
            start.set_tuning(Tuning { skips_periods, ..Tuning::default() });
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

impl Answer for Timings {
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
