//! The odds as a page.

use crate::analysis::MonsterOdds;
use maud::html;

use super::report::SpeedAnswer;
use sametick_kit::render::{LineChart, Page, counted, warning_notes};

/// The kit's line styles tell this many series apart.
const MOST_PLOTTED: usize = 16;

fn chart(report: &SpeedAnswer, x_label: &str, chances: fn(&MonsterOdds) -> &[f64]) -> LineChart {
    let mut chart = LineChart::new(x_label, "chance of catching up (%)");
    for monster in report.monsters.iter().take(MOST_PLOTTED) {
        let points = (0..).zip(chances(&monster.odds)).skip(1);
        chart.series(monster.named.label(), points.map(|(x, p)| (f64::from(x), 100.0 * p)));
    }
    chart
}

pub(super) fn page(report: &SpeedAnswer) -> Page {
    let body = html! {
        p { strong { (report.hero.summary()) "." } " " (report.hero.spread()) }
        (warning_notes(&report.warnings))
        (report.overview())
        p.faint { @for definition in report.definitions() { (definition) br; } }
        @if report.monsters.len() > MOST_PLOTTED {
            p.note { "The charts show the first " (MOST_PLOTTED) " monsters." }
        }
        h2 { "Closing a gap of " (counted(report.chase.gap().into(), "square")) }
        (chart(report, "within this many turns", |odds| &odds.closes_by_turn))
        h2 { "Closing other gaps within " (counted(report.chase.turns().into(), "turn")) }
        (chart(report, "gap in squares", |odds| &odds.closes_by_gap))
        @if let Some(table) = report.moves_between() {
            h2 { "Its moves between two of yours" }
            (table)
        }
        @if let Some(timeline) = &report.timeline {
            @let (key, table) = report.played(timeline);
            h2 { "Timeline from seed " (timeline.seed) }
            p { (key) }
            (table)
        }
    };
    Page::new("NetHack: the odds of speed", body)
}
