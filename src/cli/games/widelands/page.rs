//! The page of `sametick widelands site --html`.

use maud::{Markup, PreEscaped, html};
use sametick_widelands::analysis::{Cause, Span, Timeline};
use sametick_widelands::files::Building;

use super::show::{cause_label, seconds};
use super::site::Answer;
use crate::cli::kit::{LineChart, warning_notes};

const STYLE: &str = "
.timeline { width: 100%; table-layout: fixed; }
.timeline td, .timeline th { padding: .15rem .5rem; vertical-align: middle; }
.lane { position: relative; height: 1.1rem; }
.lane i { position: absolute; top: 0; bottom: 0; min-width: 2px; }
.legend b { display: inline-block; width: .9em; height: .9em; margin-right: .4em; }";

pub(super) fn body(building: &Building, answer: &Answer, timeline: &Timeline) -> Markup {
    let minutes = |ms: u64| ms as f64 / 60_000.0;
    let mut productivity = LineChart::new("minutes since it was built", "productivity, %");
    // It holds its value between the ends of programs.
    let stairs = timeline.productivity.windows(2).flat_map(|at| [(at[1].0, at[0].1), at[1]]);
    let points = [(0, 0)].into_iter().chain(stairs);
    productivity.series("", points.map(|(ms, value)| (minutes(ms), f64::from(value) / 10.0)));
    html! {
        style { (PreEscaped(STYLE)) }
        (warning_notes(&answer.site.warnings))
        (answer.summary())
        h2 { @if timeline.whole { "One settled cycle" } @else { "The start of a cycle" } }
        (lanes(building, &timeline.spans))
        @for (heading, table) in answer.sections() { h2 { (heading) } (table) }
        @if let Some(life) = &answer.site.mine {
            (LineChart::new("minutes", "units dug")
                .series("", life.progress.iter().map(|&(ms, dug)| (minutes(ms), dug as f64))))
        }
        h2 { "Productivity in the first hour" }
        (productivity)
        h2 { "Assumed" }
        ul { @for line in &answer.assumptions { li { (line) } } }
    }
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
            _ => 7,
        }
    )
}

/// One row for each line as it runs, under one for the whole cycle.
fn lanes(building: &Building, spans: &[Span]) -> Markup {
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
    let programs = &building.kind.definition().programs;
    html! {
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
