//! A scenario over seeds and parameter ranges, on all cores.
//!
//! ```
//! use sametick::scenario::{Scenario, ScenarioError};
//! use sametick::sweep::{Plan, Shard};
//! use sametick_core::{Options, SimKind};
//!
//! let text = SimKind::find(sametick::sims(), "mindustry.factory")?.info().example;
//! let mut plan = Plan::new(&Scenario::parse(sametick::sims(), text)?)?;
//! plan.seeds(3);
//! let sweep = plan.into_sweep(Options::default())?;
//! let mut rows = Vec::new();
//! let summary = sweep.run(Shard::WHOLE, |row| {
//!     rows.push(row.clone());
//!     Ok::<_, ScenarioError>(())
//! })?;
//! assert_eq!(summary.runs, rows.len() as u64);
//! assert_eq!(sweep.row(2)?, rows[1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod distribution;
mod parameter;
mod plan;
mod probe;
mod summary;
pub(crate) mod threads;

use std::ops::Range;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};

use sametick_core::{Options, Value, nth_seed};
use serde::Serialize;

pub use distribution::{Distribution, Numbers};
pub use plan::{MAX_RUNS, Plan};
pub use summary::{Case, MAX_CASES, Summary};

use crate::scenario::{Scenario, ScenarioError};
use parameter::Parameter;
use probe::Probe;
use summary::Summariser;

/// The most rows that each thread makes before they are handed on in order.
const MAX_BATCH_PER_THREAD: u64 = 256;
/// The memory for a batch's rows, and again for the copies of the scenario that run at once.
const BATCH_BYTES: usize = 256 << 20;

/// One of several consecutive parts of a sweep, written `I/N` with `I` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    of: u64,
}

/// Text that is not a [`Shard`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 2/8")]
#[non_exhaustive]
pub struct BadShard;

impl Shard {
    /// Every run.
    pub const WHOLE: Self = Self { number: 1, of: 1 };
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        match text.split_once('/').map(|(number, of)| (number.parse(), of.parse())) {
            Some((Ok(number), Ok(of))) if (1..=of).contains(&number) => Ok(Self { number, of }),
            _ => Err(BadShard),
        }
    }
}

/// One run. [`Scenario::set`] with its values and [`Scenario::set_seed`] with its seed repeat it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The run's number in the whole sweep, from 1.
    pub run: u64,
    /// Its seed, or `None` if the scenario's own generator was kept.
    pub seed: Option<u64>,
    /// Each parameter's value.
    pub values: Vec<Value>,
    /// Each observation, or `None` if the run had no value there.
    pub observed: Vec<Option<Value>>,
}

impl Row {
    fn memory_bytes(&self) -> usize {
        self.values.iter().chain(self.observed.iter().flatten()).map(Value::memory_bytes).sum()
    }
}

/// A checked [`Plan`]. The last parameter changes faster than the first, and the seed fastest.
#[derive(Clone, Debug)]
pub struct Sweep {
    scenario: Scenario,
    options: Options,
    /// The stream, and the number of its seeds.
    seeds: Option<(u64, u64)>,
    parameters: Vec<Parameter>,
    probes: Vec<Probe>,
    observed_keys: Vec<String>,
}

impl Sweep {
    fn new(
        scenario: Scenario,
        options: Options,
        seeds: Option<(u64, u64)>,
        parameters: Vec<Parameter>,
        probes: Vec<Probe>,
    ) -> Self {
        let observed_keys = probes.iter().map(|probe| probe.key().to_owned()).collect();
        Self { scenario, options, seeds, parameters, probes, observed_keys }
    }

    /// The paths that are varied.
    pub fn parameters(&self) -> Vec<String> {
        self.parameters.iter().map(|parameter| parameter.path.to_string()).collect()
    }

    /// What is observed.
    pub fn observations(&self) -> Vec<String> {
        self.probes.iter().map(Probe::to_string).collect()
    }

    fn case_count(&self) -> u64 {
        self.parameters.iter().map(Parameter::count).product()
    }

    fn seed_count(&self) -> u64 {
        self.seeds.map_or(1, |(_, count)| count)
    }

    /// The numbers of a shard's runs.
    pub fn runs(&self, shard: Shard) -> Range<u64> {
        let total = u128::from(self.case_count() * self.seed_count());
        let edge = |shards: u64| (total * u128::from(shards) / u128::from(shard.of)) as u64 + 1;
        edge(shard.number - 1)..edge(shard.number)
    }

    /// Performs one run.
    pub fn row(&self, run: u64) -> Result<Row, ScenarioError> {
        if !self.runs(Shard::WHOLE).contains(&run) {
            return Err(ScenarioError::unplaced(format!("the sweep has no run {run}")));
        }
        let seed = self.seeds.map(|(stream, count)| nth_seed(stream, (run - 1) % count));
        let mut case = (run - 1) / self.seed_count();
        let mut values = vec![Value::Null; self.parameters.len()];
        for (value, parameter) in values.iter_mut().zip(&self.parameters).rev() {
            *value = parameter.value(case % parameter.count());
            case /= parameter.count();
        }
        match self.observe(seed, &values) {
            Ok(observed) => Ok(Row { run, seed, values, observed }),
            Err(mut error) => {
                let settings = (self.parameters.iter().zip(&values)).map(|(parameter, value)| {
                    format!(", {}={}", parameter.path, value.excerpt(80))
                });
                let seed = seed.map(|seed| format!(", seed {seed}"));
                let details: String = seed.into_iter().chain(settings).collect();
                error.cause += &format!(" (run {run}{details})");
                Err(error)
            }
        }
    }

    fn observe(
        &self,
        seed: Option<u64>,
        values: &[Value],
    ) -> Result<Vec<Option<Value>>, ScenarioError> {
        let mut scenario = self.scenario.clone();
        for (parameter, value) in self.parameters.iter().zip(values) {
            scenario.set(&parameter.path, value.clone())?;
        }
        if let Some(seed) = seed {
            scenario.set_seed(seed)?;
        }
        let mut run = scenario.start(self.options)?.observing(&self.observed_keys);
        let mut readings = vec![None; self.probes.len()];
        while let Some(step) = run.next_step()? {
            for (probe, reading) in self.probes.iter().zip(&mut readings) {
                probe.update(reading, &step.outcome.out);
            }
        }
        Ok(readings)
    }

    /// Performs a shard's runs on rayon's threads, and hands each row to `receive` in order. It
    /// stops at the first run that fails, or the first error of `receive`. Nothing depends on the
    /// number of threads.
    pub fn run<E: From<ScenarioError>>(
        &self,
        shard: Shard,
        mut receive: impl FnMut(&Row) -> Result<(), E>,
    ) -> Result<Summary, E> {
        let by_case = !self.parameters.is_empty() && self.case_count() <= MAX_CASES;
        let mut summariser = Summariser::new(self.observations(), by_case);
        let threads = threads::count() as u64;
        let fitting = |bytes: usize| (BATCH_BYTES / bytes.max(1)).max(1) as u64;
        let copies = fitting(self.scenario.memory_bytes());
        let mut longest_batch = if copies < threads { copies } else { u64::MAX };
        let mut left = self.runs(shard);
        // Batches start small, so that a sweep of slow runs shows progress.
        let mut per_thread = 1;
        while !left.is_empty() {
            let length = longest_batch.min(per_thread * threads);
            let batch = left.start..left.end.min(left.start + length);
            left.start = batch.end;
            per_thread = (per_thread + per_thread.div_ceil(4)).min(MAX_BATCH_PER_THREAD);
            for row in self.rows(batch) {
                let row = row?;
                longest_batch = longest_batch.min(fitting(row.memory_bytes()));
                summariser.add(&row);
                receive(&row)?;
            }
        }
        Ok(summariser.finish(self.parameters()))
    }

    /// The rows in order, at least as far as the first failure.
    fn rows(&self, runs: Range<u64>) -> Vec<Result<Row, ScenarioError>> {
        let first_failure = AtomicU64::new(u64::MAX);
        let rows = threads::map(runs.collect(), |run| {
            if run > first_failure.load(Ordering::Relaxed) {
                return None;
            }
            Some(self.row(run).inspect_err(|_| _ = first_failure.fetch_min(run, Ordering::Relaxed)))
        });
        rows.into_iter().flatten().collect()
    }
}
