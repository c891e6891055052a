//! A sweep's rows, folded into distributions.

use sametick_core::Value;
use serde::Serialize;

use super::Row;
use super::distribution::{Distribution, Tally};

/// A sweep with more combinations of values than this is summarised only as a whole.
pub const MAX_CASES: u64 = 1000;

/// The runs that share one combination of the parameters' values.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Case {
    /// Each parameter's value.
    pub values: Vec<Value>,
    /// The number of its runs.
    pub runs: u64,
    /// Each observation over those runs.
    pub distributions: Vec<Distribution>,
}

/// The result of a sweep, or of one shard of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of runs.
    pub runs: u64,
    /// The paths that were varied.
    pub parameters: Vec<String>,
    /// Each observation over all runs.
    pub distributions: Vec<Distribution>,
    /// Each combination of values; none if nothing was varied, or there are over [`MAX_CASES`].
    pub cases: Vec<Case>,
}

#[derive(Default)]
struct Tallies {
    runs: u64,
    each: Vec<Tally>,
}

impl Tallies {
    fn add(&mut self, row: &Row) {
        self.runs += 1;
        self.each.resize_with(row.observed.len(), Tally::default);
        for (tally, reading) in self.each.iter_mut().zip(&row.observed) {
            tally.add(reading.as_ref());
        }
    }

    fn finish(mut self, names: &[String], with_counts: bool) -> Vec<Distribution> {
        self.each.resize_with(names.len(), Tally::default);
        let named = self.each.into_iter().zip(names);
        named.map(|(tally, name)| tally.finish(name.clone(), with_counts)).collect()
    }
}

/// Takes rows in the order of their runs, in which each case's rows stand together.
pub(super) struct Summariser {
    observations: Vec<String>,
    by_case: bool,
    whole: Tallies,
    open_case: Option<(Vec<Value>, Tallies)>,
    cases: Vec<Case>,
}

impl Summariser {
    pub(super) fn new(observations: Vec<String>, by_case: bool) -> Self {
        Self { observations, by_case, whole: Tallies::default(), open_case: None, cases: vec![] }
    }

    pub(super) fn add(&mut self, row: &Row) {
        self.whole.add(row);
        if !self.by_case {
            return;
        }
        if self.open_case.as_ref().is_some_and(|(values, _)| *values != row.values) {
            self.close_case();
        }
        self.open_case.get_or_insert_with(|| (row.values.clone(), Tallies::default())).1.add(row);
    }

    fn close_case(&mut self) {
        if let Some((values, tallies)) = self.open_case.take() {
            let runs = tallies.runs;
            let distributions = tallies.finish(&self.observations, false);
            self.cases.push(Case { values, runs, distributions });
        }
    }

    pub(super) fn finish(mut self, parameters: Vec<String>) -> Summary {
        self.close_case();
        let runs = self.whole.runs;
        let distributions = self.whole.finish(&self.observations, true);
        Summary { runs, parameters, distributions, cases: self.cases }
    }
}
