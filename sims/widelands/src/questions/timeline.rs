//! The charts on the page of `sametick widelands site`.

use maud::{Markup, PreEscaped, html};
use sametick_kit::render::LineChart;

use super::show::{cause_label, seconds};
use crate::SiteType;
use crate::analysis::{Cause, MineYield, Span, Timeline};

const STYLE: &str = "
.timeline { width: 100%; table-layout: fixed; }
.timeline td, .timeline th { padding: .15rem .5rem; vertical-align: middle; }
.lane { position: relative; height: 1.1rem; }
.lane i { position: absolute; top: 0; bottom: 0; min-width: 2px; }
.legend b { display: inline-block; width: .9em; height: .9em; margin-right: .4em; }";

fn minutes(ms: u64) -> f64 {
    ms as f64 / 60_000.0
}

pub(super) fn productivity(timeline: &Timeline) -> LineChart {
    let mut chart = LineChart::new("minutes since it was built", "productivity, %");
    // It holds its value between the ends of programs.
    let stairs = timeline.productivity.windows(2).flat_map(|at| [(at[1].0, at[0].1), at[1]]);
    let points = [(0, 0)].into_iter().chain(stairs);
    chart.series("", points.map(|(ms, value)| (minutes(ms), f64::from(value) / 10.0)));
    chart
}

pub(super) fn digging(life: &MineYield) -> LineChart {
    let mut chart = LineChart::new("minutes", "units dug");
    chart.series("", life.progress.iter().map(|&(ms, dug)| (minutes(ms), dug as f64)));
    chart
}

fn colour(cause: Cause) -> String {
    format!(
        "background:var(--series-{})",
        match cause {
            Cause::Written => 0,
            Cause::Walking => 1,
            Cause::Field => 2,
            Cause::Retry => 3,
            Cause::Handling => 4,
            Cause::Steps => 7,
        }
    )
}

/// One row for each line as it runs, under one for the whole cycle.
pub(super) fn lanes(kind: &SiteType, spans: &[Span]) -> Markup {
    let total_ms = spans.last().map_or(1, |last| last.to_ms.max(1));
    let share = |ms: u64| format!("{:.3}%", 100.0 * ms as f64 / total_ms as f64);
    let lane = |spans: &[Span]| {
        let ms = spans.iter().map(|span| span.to_ms - span.from_ms).sum();
        html! {
            td.number { (seconds(ms)) }
            td { div.lane { @for span in spans {
                @let ms = span.to_ms - span.from_ms;
                i style={ "left:" (share(span.from_ms)) ";width:" (share(ms)) ";" (colour(span.cause)) }
                    title={ (cause_label(span.cause)) ": " (seconds(ms)) " s" } {}
            } } }
        }
    };
    let programs = &kind.definition().programs;
    html! {
        style { (PreEscaped(STYLE)) }
        div.legend { @for &cause in Cause::ALL {
            @if spans.iter().any(|span| span.cause == cause) {
                span { b style=(colour(cause)) {} (cause_label(cause)) }
            }
        } }
        table.timeline {
            thead { tr {
                th style="width:15%" { "program" }
                th style="width:36%" { "action" }
                th.number style="width:7%" { "seconds" }
                th { "0 to " (seconds(total_ms)) " s" }
            } }
            tbody {
                tr { td colspan="2" { "all of it" } (lane(spans)) }
                @for row in spans.chunk_by(|a, b| a.line == b.line) {
                    tr {
                        @if let Some((program, index)) = &row[0].line {
                            td { code { (program) } }
                            td { code { (programs[program].get(*index).map_or("", String::as_str)) } }
                        } @else {
                            td.faint colspan="2" { "between runs of main" }
                        }
                        (lane(row))
                    }
                }
            }
        }
    }
}
