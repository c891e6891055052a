//! The distribution of one observation, in memory that does not grow with the number of runs.

use std::collections::BTreeMap;

use sametick_core::Value;
use serde::Serialize;

/// Distinct numbers that are counted one by one. Past that, close numbers share a count.
const MAX_BUCKETS: usize = 4096;
/// Distinct other values that are counted by name.
const MAX_LABELS: usize = 100;
const LABEL_CHARACTERS: usize = 200;

/// Statistics of the runs in which an observation was a number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Numbers {
    /// The number of such runs.
    pub runs: u64,
    /// The mean.
    pub mean: f64,
    /// The sample standard deviation, or 0 for one run.
    pub standard_deviation: f64,
    /// The least.
    pub min: Value,
    /// The least value that at least 5% of the runs do not exceed.
    pub p5: Value,
    /// The same for 50%.
    pub median: Value,
    /// The same for 95%.
    pub p95: Value,
    /// The greatest.
    pub max: Value,
    /// False if there were over 4,096 distinct numbers, so that close ones were counted under the
    /// least of them. That rounds the percentiles and `counts` down, and affects nothing else.
    pub exact: bool,
    /// Each value with its runs, in rising order. Empty in a [`Case`](super::Case).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<(Value, u64)>,
}

/// What one observation was, over some runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Distribution {
    /// The observation.
    pub observe: String,
    /// The runs in which it was a number, if any.
    pub numbers: Option<Numbers>,
    /// The first 100 values that were not numbers, as JSON text, with their runs; commonest first.
    pub labels: Vec<(String, u64)>,
    /// The runs with any further such value.
    pub unlisted: u64,
    /// The runs that had no value there. They are in none of the figures.
    pub missing: u64,
}

/// A number's binary64 value, and its exact value to break ties between large integers.
fn rank(number: &Value) -> (f64, i128) {
    match *number {
        Value::Integer(integer) => (integer as f64, integer),
        Value::Float(fraction) => (f64::from(fraction) + 0.0, fraction as i128),
        _ => (0.0, 0),
    }
}

/// Bits that sort as the numbers do.
fn sortable(number: f64) -> u64 {
    if number < 0.0 { !number.to_bits() } else { number.to_bits() | 1 << 63 }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    count: u64,
    mean: f64,
    squared_deviations: f64,
    max: Option<Value>,
    /// Each bucket's least value and its runs, by `sortable` without the dropped bits.
    buckets: BTreeMap<u64, (Value, u64)>,
    dropped_bits: u32,
    merged: bool,
    labels: BTreeMap<String, u64>,
    unlisted: u64,
    missing: u64,
}

impl Tally {
    pub(super) fn add(&mut self, reading: Option<&Value>) {
        match reading {
            None => self.missing += 1,
            Some(number @ (Value::Integer(_) | Value::Float(_))) => self.add_number(number),
            Some(other) => {
                let label = other.excerpt(LABEL_CHARACTERS);
                if self.labels.len() < MAX_LABELS || self.labels.contains_key(&label) {
                    *self.labels.entry(label).or_default() += 1;
                } else {
                    self.unlisted += 1;
                }
            }
        }
    }

    fn add_number(&mut self, number: &Value) {
        // Welford's update, which does not cancel when the spread is small beside the mean.
        let x = rank(number).0;
        self.count += 1;
        let deviation = x - self.mean;
        self.mean += deviation / self.count as f64;
        self.squared_deviations += deviation * (x - self.mean);
        if self.max.as_ref().is_none_or(|max| rank(number) > rank(max)) {
            self.max = Some(number.clone());
        }
        self.put(sortable(x) >> self.dropped_bits, number, 1);
        while self.buckets.len() > MAX_BUCKETS {
            self.dropped_bits += 1;
            for (key, (least, runs)) in std::mem::take(&mut self.buckets) {
                self.put(key >> 1, &least, runs);
            }
        }
    }

    fn put(&mut self, key: u64, number: &Value, runs: u64) {
        let (least, total) = self.buckets.entry(key).or_insert_with(|| (number.clone(), 0));
        *total += runs;
        self.merged |= rank(number) != rank(least);
        if rank(number) < rank(least) {
            *least = number.clone();
        }
    }

    fn percentile(&self, percent: u64) -> Option<Value> {
        let needed = (self.count * percent).div_ceil(100);
        let mut seen = 0;
        let bucket = self.buckets.values().find(|(_, runs)| {
            seen += runs;
            seen >= needed
        });
        bucket.map(|(value, _)| value.clone())
    }

    fn numbers(&self, with_counts: bool) -> Option<Numbers> {
        Some(Numbers {
            max: self.max.clone()?,
            runs: self.count,
            mean: self.mean,
            standard_deviation: (self.squared_deviations / (self.count - 1).max(1) as f64).sqrt(),
            min: self.percentile(0)?,
            p5: self.percentile(5)?,
            median: self.percentile(50)?,
            p95: self.percentile(95)?,
            exact: !self.merged,
            counts: self.buckets.values().filter(|_| with_counts).cloned().collect(),
        })
    }

    pub(super) fn finish(self, observe: String, with_counts: bool) -> Distribution {
        let numbers = self.numbers(with_counts);
        let mut labels: Vec<(String, u64)> = self.labels.into_iter().collect();
        labels.sort_by_key(|(_, runs)| std::cmp::Reverse(*runs));
        Distribution { observe, numbers, labels, unlisted: self.unlisted, missing: self.missing }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers_of(values: impl IntoIterator<Item = i128>) -> Numbers {
        let mut tally = Tally::default();
        values.into_iter().for_each(|value| tally.add(Some(&Value::Integer(value))));
        tally.finish(String::new(), true).numbers.unwrap()
    }

    #[test]
    fn a_small_sample_has_its_textbook_figures() {
        let numbers = numbers_of([9, 2, 4, 4, 5, 4, 5, 7]);
        assert!((numbers.mean - 5.0).abs() < 1e-12);
        assert!((numbers.standard_deviation - (32.0f64 / 7.0).sqrt()).abs() < 1e-12);
        let ranks = [numbers.min, numbers.p5, numbers.median, numbers.p95, numbers.max];
        assert_eq!(ranks, [2, 2, 4, 9, 9].map(Value::Integer));
        assert_eq!(numbers.counts[1], (Value::Integer(4), 3));
        assert!(numbers.exact);
    }

    #[test]
    fn many_distinct_numbers_share_buckets_and_keep_their_extremes() {
        let numbers = numbers_of((0..200_000).map(|n| (n * 7919) % 200_000 - 50_000));
        assert!(!numbers.exact && numbers.counts.len() <= MAX_BUCKETS);
        assert_eq!([numbers.min, numbers.max], [-50_000, 149_999].map(Value::Integer));
        assert!((rank(&numbers.median).0 - 50_000.0).abs() < 500.0);
        assert_eq!(numbers.counts.iter().map(|(_, runs)| runs).sum::<u64>(), 200_000);
    }

    #[test]
    fn integers_that_binary64_confuses_keep_exact_extremes() {
        let top = i128::from(u64::MAX);
        let numbers = numbers_of([top - 1, top, top - 2]);
        assert_eq!([numbers.min, numbers.max], [top - 2, top].map(Value::Integer));
        assert!(!numbers.exact);
    }
}
