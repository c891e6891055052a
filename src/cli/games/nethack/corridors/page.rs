//! A dug level as a page.

use std::path::Path;

use anyhow::Result;
use maud::{Markup, html};
use sametick_nethack::JoinOutcome;

use super::report::{
    BUILT_IN, CorridorsReport, KEY, Origin, draws_table, runs, statistics_tables, statistics_title,
};
use crate::cli::kit::{BarChart, warning_notes, write_page};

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

pub(super) fn write(path: &Path, report: &CorridorsReport) -> Result<()> {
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
    write_page(path, &format!("NetHack corridors: {}", report.title()), body)
}
