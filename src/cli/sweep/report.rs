//! A sweep's result as text and tables.

use sametick::scenario::{Scenario, parse_value};
use sametick::sweep::{Distribution, MAX_CASES, Numbers, Row, Summary};
use sametick_core::Value;
use serde::Serialize;

use crate::cli::kit::{Cell, Report, Table, Text, Tone, counted, grouped};

const TEXT_BARS: usize = 12;
const BAR_CHARACTERS: u64 = 40;

#[derive(Serialize)]
pub(super) struct SweepReport {
    pub(super) sim: &'static str,
    pub(super) about: String,
    #[serde(flatten)]
    pub(super) summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    rows: Option<Vec<Row>>,
    pub(super) warnings: Vec<String>,
}

/// A value as `--set` reads it back.
pub(super) fn spelling(value: &Value) -> String {
    match value {
        Value::String(text) if !text.is_empty() && parse_value(text.trim()) == *value => {
            text.clone()
        }
        _ => value.to_string(),
    }
}

pub(super) fn as_number(value: &Value) -> Option<f64> {
    match *value {
        Value::Integer(integer) => Some(integer as f64),
        Value::Float(fraction) => Some(fraction.into()),
        _ => None,
    }
}

fn cell(value: &Value) -> Cell {
    if as_number(value).is_some() { Cell::number(value) } else { Cell::text(spelling(value)) }
}

pub(super) fn row_headings(parameters: &[String], observations: &[String]) -> Vec<String> {
    [&["run".to_owned(), "seed".to_owned()], parameters, observations].concat()
}

pub(super) fn row_cells(row: &Row) -> Vec<Cell> {
    let run = Value::from(row.run);
    let seed = row.seed.map(Value::from);
    let values = [Some(&run), seed.as_ref()].into_iter().chain(row.values.iter().map(Some));
    let all = values.chain(row.observed.iter().map(Option::as_ref));
    all.map(|value| value.map_or(Cell::text(""), cell)).collect()
}

/// About five significant digits.
fn figure(number: f64) -> String {
    let decimals = (4.0 - number.abs().log10().floor()).clamp(0.0, 9.0) as usize;
    let text = format!("{number:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// At most about `most` bins of equal width, or each value by itself if they are few.
fn bins(numbers: &Numbers, most: usize) -> Vec<(String, u64)> {
    if numbers.counts.len() <= most {
        return numbers.counts.iter().map(|(value, runs)| (value.to_string(), *runs)).collect();
    }
    let [low, high] = [&numbers.min, &numbers.max].map(|end| as_number(end).unwrap_or_default());
    let whole = numbers.counts.iter().all(|(value, _)| matches!(value, Value::Integer(_)));
    let width =
        if whole { ((high - low + 1.0) / most as f64).ceil() } else { (high - low) / most as f64 };
    let index = |number: f64| (((number - low) / width) as usize).min(most - 1);
    let mut runs_in = vec![0; index(high) + 1];
    for (value, runs) in &numbers.counts {
        runs_in[index(as_number(value).unwrap_or(low))] += runs;
    }
    let label = |bin: usize| {
        let start = low + bin as f64 * width;
        let end = (start + width - f64::from(whole)).min(high);
        if end == start { figure(start) } else { format!("{} to {}", figure(start), figure(end)) }
    };
    runs_in.into_iter().enumerate().map(|(bin, runs)| (label(bin), runs)).collect()
}

/// Every run under one label: numbers in at most `most` bins, then the other values.
pub(super) fn bars(distribution: &Distribution, most: usize) -> Vec<(String, u64)> {
    let mut bars = distribution.numbers.as_ref().map_or(Vec::new(), |numbers| bins(numbers, most));
    bars.extend(distribution.labels.iter().take(most).cloned());
    let rarer: u64 = distribution.labels.iter().skip(most).map(|(_, runs)| runs).sum();
    let rest = [("(other)", rarer + distribution.unlisted), ("(no value)", distribution.missing)];
    bars.extend(
        rest.into_iter().filter(|bar| bar.1 > 0).map(|(name, runs)| (name.to_owned(), runs)),
    );
    bars
}

fn warnings(summary: &Summary) -> Vec<String> {
    let mut warnings = Vec::new();
    for Distribution { observe, missing, numbers, .. } in &summary.distributions {
        if *missing == summary.runs && *missing > 0 {
            warnings.push(format!("no run had a value at `{observe}`; `run` shows what there is"));
        } else if *missing > 0 {
            let runs = counted(*missing, "run");
            warnings.push(format!("{runs} had no value at `{observe}`, and count in no figure"));
        }
        if numbers.as_ref().is_some_and(|numbers| !numbers.exact) {
            warnings
                .push(format!("`{observe}` has many values, so its percentiles are rounded down"));
        }
    }
    if summary.cases.is_empty() && !summary.parameters.is_empty() && summary.runs > 0 {
        warnings.push(format!("over {MAX_CASES} combinations are not listed; --csv has each run"));
    }
    warnings
}

impl SweepReport {
    pub(super) fn new(scenario: &Scenario, summary: Summary, rows: Option<Vec<Row>>) -> Self {
        let sim = scenario.sim().info().name;
        let about = scenario.about().to_owned();
        Self { sim, about, warnings: warnings(&summary), summary, rows }
    }

    /// With one run to a case there is nothing to average, and one table has every result.
    pub(super) fn single_results(&self) -> Option<Table> {
        let Summary { runs, parameters, distributions, cases, .. } = &self.summary;
        if cases.is_empty() || cases.len() as u64 != *runs {
            return None;
        }
        let only_value = |distribution: &Distribution| match &distribution.numbers {
            Some(numbers) => cell(&numbers.min),
            None => Cell::text(distribution.labels.first().map_or("-", |(label, _)| label)),
        };
        let mut table =
            Table::new(parameters.iter().chain(distributions.iter().map(|d| &d.observe)));
        for case in cases {
            table
                .row(case.values.iter().map(cell).chain(case.distributions.iter().map(only_value)));
        }
        Some(table)
    }

    /// One observation's figures: a row for each case, and one for all runs.
    pub(super) fn figures(&self, observation: usize) -> Option<Table> {
        let Summary { runs, parameters, distributions, cases, .. } = &self.summary;
        let whole = &distributions[observation];
        let numeric = whole.numbers.is_some();
        if cases.is_empty() && !numeric {
            return None;
        }
        let labels: Vec<&str> = whole.labels.iter().take(4).map(|(label, _)| &**label).collect();
        let varied = if cases.is_empty() { &[] } else { &parameters[..] };
        let statistics = ["mean", "sd", "min", "5%", "median", "95%", "max"];
        let headings = (varied.iter().map(String::as_str).chain(["runs"]))
            .chain(statistics.into_iter().filter(|_| numeric))
            .chain(labels.iter().copied());
        let mut table = Table::new(headings);
        let mut add = |mut cells: Vec<Cell>, runs: u64, distribution: &Distribution| {
            cells.push(Cell::number(grouped(runs)));
            if let Some(n) = &distribution.numbers {
                cells.extend([n.mean, n.standard_deviation].map(figure).map(Cell::number));
                cells.extend([&n.min, &n.p5, &n.median, &n.p95, &n.max].map(cell));
            } else if numeric {
                cells.extend(statistics.map(|_| Cell::number("-")));
            }
            cells.extend(labels.iter().map(|wanted| {
                let found = distribution.labels.iter().find(|(label, _)| label == wanted);
                Cell::number(percent(found.map_or(0, |(_, count)| *count), runs))
            }));
            table.row(cells);
        };
        for case in cases {
            add(
                case.values.iter().map(cell).collect(),
                case.runs,
                &case.distributions[observation],
            );
        }
        if cases.len() != 1 {
            add(varied.iter().map(|_| Cell::text("all")).collect(), *runs, whole);
        }
        Some(table)
    }

    fn histogram(&self, distribution: &Distribution) -> Table {
        let bars = bars(distribution, TEXT_BARS);
        let tallest = bars.iter().map(|(_, runs)| *runs).max().unwrap_or(1).max(1);
        let mut table = Table::new(["value", "runs", "share", ""]);
        for (label, runs) in bars {
            table.row([
                Cell::text(label),
                Cell::number(grouped(runs)),
                Cell::number(percent(runs, self.summary.runs)),
                Cell::text("#".repeat((runs * BAR_CHARACTERS).div_ceil(tallest) as usize)),
            ]);
        }
        table
    }
}

impl Report for SweepReport {
    fn text(&self, text: &mut Text) {
        let Summary { runs, parameters, distributions, .. } = &self.summary;
        text.toned(Tone::Strong, self.sim).line(format_args!(", {}", counted(*runs, "run")));
        if !self.about.is_empty() {
            text.line(&self.about);
        }
        if let Some(rows) = &self.rows {
            let observations: Vec<String> =
                distributions.iter().map(|d| d.observe.clone()).collect();
            let mut table = Table::new(row_headings(parameters, &observations));
            rows.iter().for_each(|row| _ = table.row(row_cells(row)));
            text.gap().table(&table);
        }
        if let Some(results) = self.single_results() {
            text.gap().table(&results);
        } else if *runs > 0 {
            for (index, distribution) in distributions.iter().enumerate() {
                text.heading(&distribution.observe);
                if let Some(figures) = self.figures(index) {
                    text.table(&figures).gap();
                }
                text.table(&self.histogram(distribution));
            }
        }
        if !self.warnings.is_empty() {
            text.gap();
        }
        text.warnings(&self.warnings);
    }
}
