//! A dug level as a page.

use crate::JoinOutcome;
use maud::{Markup, html};

use super::report::{
    BUILT_IN, CorridorsAnswer, KEY, Origin, draws_table, runs, statistics_tables, statistics_title,
};
use sametick_kit::render::{BarChart, Page, warning_notes};

const STYLE: &str = "pre.level { font-size: 18px; line-height: 1.15; } \
    summary { cursor: pointer; color: var(--faint); }";

fn level(picture: &[String], before: &[String]) -> Markup {
    let class = |symbol| match symbol {
        'H' | 'S' | 'm' => Some("bad"),
        '+' | '0' => Some("warning"),
        _ => None,
    };
    html! {
        pre.level { code style="font: inherit" { @for row in runs(picture, before) {
            @for (is_new, run) in row { span.marked[is_new] { @for symbol in run.chars() {
                @match class(symbol) {
                    Some(class) => b class=(class) { (symbol) },
                    None => (symbol),
                }
            } } }
            "\n"
        } } }
    }
}

pub(super) fn page(report: &CorridorsAnswer) -> Page {
    let body = html! {
        style { (STYLE) }
        @if report.layout == Origin::BuiltIn { p.faint { (BUILT_IN) } }
        (warning_notes(&report.warnings))
        (level(&report.picture, &report.picture))
        pre.faint { (KEY) }
        (report.summary())
        @if let Some(statistics) = &report.statistics {
            h2 { (statistics_title(statistics)) }
            @for table in statistics_tables(statistics) { (table) }
            @for (what, spread) in
                [("dead ends", &statistics.dead_ends), ("secret doors", &statistics.secret_doors)]
            {
                @let levels = spread.levels_by_count.iter().map(|&levels| levels as f64);
                (BarChart::new(what, "levels", levels.enumerate()))
            }
        }
        @if report.joins.is_some() {
            h2 { "Join by join" }
            @for (index, record, before) in report.steps() {
                h3 { (report.join_title(index, record)) }
                @if record.outcome != JoinOutcome::Skipped { (level(&record.picture, before)) }
                details { summary { "Its draws" } (draws_table(record)) }
            }
        }
    };
    Page::new(format!("NetHack corridors: {}", report.title()), body)
}
