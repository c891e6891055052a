//! What a sweep varies and observes, before it is checked as a whole.

use std::collections::BTreeSet;

use sametick_core::{Options, Segment, SimError, Value, ValuePath};
use serde::Deserialize;

use super::Sweep;
use super::parameter::Parameter;
use super::probe::Probe;
use crate::scenario::{Scenario, ScenarioError};
use crate::schema::ObservationKeys;

/// The most runs of a sweep, all shards together.
pub const MAX_RUNS: u64 = 100_000_000;

/// The most parameters, and the most observations.
const MAX_COLUMNS: usize = 64;
/// The seeds of a sweep that would otherwise be a single run.
const DEFAULT_SEEDS: u64 = 100;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    seeds: Option<u64>,
    seed: Option<u64>,
    observe: Vec<String>,
    vary: Option<Value>,
}

/// A scenario's `sweep` table, open to changes.
#[derive(Clone, Debug)]
pub struct Plan {
    scenario: Scenario,
    keys: ObservationKeys,
    seeds: Option<u64>,
    seed: u64,
    parameters: Vec<Parameter>,
    probes: Vec<Probe>,
}

impl Plan {
    /// Reads the scenario's `sweep` table, if it has one.
    pub fn new(scenario: &Scenario) -> Result<Self, ScenarioError> {
        Self::read(scenario).map_err(|error| scenario.place(&error.within("sweep")))
    }

    fn read(scenario: &Scenario) -> Result<Self, SimError> {
        let table: Table = scenario.sweep().map(Value::to).transpose()?.unwrap_or_default();
        let parameters = match &table.vary {
            Some(vary @ Value::Object(_)) => Parameter::of_table(vary),
            Some(_) => Err(SimError::invalid("expected a table of paths and their values")),
            None => Ok(Vec::new()),
        };
        let keys = ObservationKeys::of(scenario.sim());
        Ok(Self {
            parameters: parameters.map_err(|error| error.within("vary"))?,
            probes: probes(&keys, &table.observe).map_err(|error| error.within("observe"))?,
            scenario: scenario.clone(),
            keys,
            seeds: table.seeds,
            seed: table.seed.unwrap_or(1),
        })
    }

    /// Runs each combination of values with this many seeds, the same ones for each.
    pub fn seeds(&mut self, count: u64) {
        self.seeds = Some(count);
    }

    /// Chooses the stream that the runs' seeds come from. The default is 1.
    pub fn seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Varies a path over an array of values, or over a range such as `"1..5"` or `"0..90 by 10"`,
    /// in place of any values that it had.
    pub fn vary(&mut self, path: &ValuePath, values: &Value) -> Result<(), ScenarioError> {
        let parameter = Parameter::new(path.clone(), values)
            .map_err(|error| ScenarioError::unplaced(format!("cannot vary `{path}`: {error}")))?;
        match self.parameters.iter_mut().find(|old| old.path == *path) {
            Some(old) => *old = parameter,
            None => self.parameters.push(parameter),
        }
        Ok(())
    }

    /// Stops varying a path, so that the scenario's own value holds.
    pub fn hold(&mut self, path: &ValuePath) {
        self.parameters.retain(|parameter| parameter.path != *path);
    }

    /// Replaces the observations. Each is a path into a step's `out`, read after the last step
    /// that has its first key; `len(PATH)` for a length; or `sum(…)` of either, over all steps.
    pub fn observe(&mut self, observations: &[String]) -> Result<(), ScenarioError> {
        self.probes = probes(&self.keys, observations)
            .map_err(|error| ScenarioError::unplaced(error.cause()))?;
        Ok(())
    }

    /// Checks the plan. With no observation chosen, it runs the scenario once and takes the
    /// top-level values of the last step.
    pub fn into_sweep(self, options: Options) -> Result<Sweep, ScenarioError> {
        let Self { scenario, seed, parameters, mut probes, .. } = self;
        let refuse = |cause: String| Err(ScenarioError::unplaced(cause));
        let random = scenario.sim().rng_setup(0).is_some();
        let seeds = self.seeds.or((random && parameters.is_empty()).then_some(DEFAULT_SEEDS));
        let rng = ["setup", "rng"].map(Segment::from);
        if seeds.is_some() && parameters.iter().any(|p| p.path.segments().starts_with(&rng)) {
            return refuse("vary `setup.rng` or give `seeds`, not both".to_owned());
        }
        if parameters.len().max(probes.len()) > MAX_COLUMNS {
            return refuse(format!(
                "a sweep varies and observes at most {MAX_COLUMNS} values each"
            ));
        }
        let mut paths = BTreeSet::new();
        if let Some(twice) = parameters.iter().find(|p| !paths.insert(p.path.to_string())) {
            return refuse(format!("`{}` is varied twice", twice.path));
        }
        let cases = parameters.iter().map(Parameter::count).fold(1, u64::saturating_mul);
        match cases.saturating_mul(seeds.unwrap_or(1)) {
            0 => return refuse("`seeds` must be at least 1".to_owned()),
            1..=MAX_RUNS => {}
            _ => return refuse(format!("the sweep has more than the limit of {MAX_RUNS} runs")),
        }
        if probes.is_empty() {
            probes = top_level_values(&scenario, options)?;
        }
        Ok(Sweep::new(scenario, options, seeds.map(|count| (seed, count)), parameters, probes))
    }
}

fn probes(keys: &ObservationKeys, texts: &[String]) -> Result<Vec<Probe>, SimError> {
    let checked = |text: &String| -> Result<Probe, SimError> {
        let probe: Probe = text.parse()?;
        keys.check(probe.key())?;
        Ok(probe)
    };
    texts
        .iter()
        .enumerate()
        .map(|(index, text)| checked(text).map_err(|e| e.within(index)))
        .collect()
}

fn top_level_values(scenario: &Scenario, options: Options) -> Result<Vec<Probe>, ScenarioError> {
    let mut run = scenario.start(options)?;
    let mut last = Value::Null;
    while let Some(step) = run.next_step()? {
        last = step.outcome.out;
    }
    let probes: Vec<Probe> = (last.entries().iter())
        .filter(|(_, value)| !matches!(value, Value::Array(_) | Value::Object(_)))
        .map(|(key, _)| Probe::of_key(key))
        .take(MAX_COLUMNS)
        .collect();
    if probes.is_empty() {
        return Err(ScenarioError::unplaced(
            "nothing to observe: give the sweep an `observe` path",
        ));
    }
    Ok(probes)
}
