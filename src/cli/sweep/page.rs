//! A sweep's distributions as a page.

use maud::{Markup, html};
use sametick::sweep::{Case, Distribution, Summary};

use super::report::{SweepReport, as_number, bars, spelling};
use crate::cli::kit::{BarChart, LineChart, counted, warning_notes};

const PAGE_BARS: usize = 40;
/// More lines than this cannot be told apart.
const MAX_LINES: usize = 16;

/// An observation's mean against the last parameter, with a line for each combination of the others.
fn trend(summary: &Summary, observation: usize) -> Option<LineChart> {
    let (last, others) = summary.parameters.split_last()?;
    let same_line = |a: &Case, b: &Case| a.values[..others.len()] == b.values[..others.len()];
    let lines: Vec<&[Case]> = summary.cases.chunk_by(same_line).collect();
    if lines.len() == summary.cases.len() || lines.len() > MAX_LINES {
        return None;
    }
    let name = &summary.distributions[observation].observe;
    let mut chart = LineChart::new(last, format_args!("mean of {name}"));
    for line in lines {
        let point = |case: &Case| {
            let mean = case.distributions[observation].numbers.as_ref()?.mean;
            Some((as_number(case.values.last()?)?, mean))
        };
        let mut points = line.iter().map(point).collect::<Option<Vec<_>>>()?;
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let settings = others.iter().zip(&line[0].values);
        let label: Vec<String> =
            settings.map(|(path, value)| format!("{path} = {}", spelling(value))).collect();
        chart.series(label.join(", "), points);
    }
    Some(chart)
}

fn histogram(distribution: &Distribution) -> BarChart {
    let heights = bars(distribution, PAGE_BARS).into_iter().map(|(x, runs)| (x, runs as f64));
    BarChart::new(&distribution.observe, "runs", heights)
}

pub(super) fn page(report: &SweepReport) -> Markup {
    let summary = &report.summary;
    html! {
        p { strong { (counted(summary.runs, "run")) "." } " " (report.about) }
        (warning_notes(&report.warnings))
        @if let Some(results) = report.single_results() {
            @for index in 0..summary.distributions.len() {
                @if let Some(chart) = trend(summary, index) { (chart) }
            }
            (results)
        } @else {
            @for (index, distribution) in summary.distributions.iter().enumerate() {
                h2 { (distribution.observe) }
                (histogram(distribution))
                @if let Some(chart) = trend(summary, index) { (chart) }
                @if let Some(figures) = report.figures(index) { (figures) }
            }
        }
    }
}
