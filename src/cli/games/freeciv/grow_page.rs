//! The page of `grow --html`.

use maud::{Markup, html};
use sametick_freeciv::analysis::{Spread, TurnRow};

use super::grow_report::{Growth, Outlook, final_sizes, share, spread_title, timing_table};
use crate::cli::kit::{BarChart, LineChart, warning_notes};

pub(super) fn body(growth: &Growth) -> Markup {
    let (mut sizes, mut stocks) = (LineChart::new("turn", "size"), LineChart::new("turn", "food"));
    for plan in &growth.plans {
        let rows = &plan.forecast.turns;
        let seed = format!(", seed {}", growth.seed);
        let label = plan.label() + if plan.forecast.is_random { &seed } else { "" };
        sizes.series(&label, stairs(rows, |row| row.size.into()));
        stocks.series(&label, rows.iter().map(|row| (row.turn.into(), row.food.into())));
    }
    // These come last, so that a plan has the same colour in both charts.
    for plan in &growth.plans {
        if let Some(spread) = &plan.distribution {
            let means = (0u32..).zip(&spread.mean_sizes).map(|(turn, &mean)| (turn.into(), mean));
            sizes.series(format!("{}, mean over seeds", plan.name), means);
        }
    }
    if let [only] = &growth.plans[..] {
        stocks.series("food box", stairs(&only.forecast.turns, |row| row.granary));
    }
    html! {
        p.note { (Growth::NOTE) }
        (warning_notes(&growth.warnings))
        h2 { "Size" }
        (sizes)
        h2 { "Food stock" }
        (stocks)
        @if growth.plans.len() > 1 {
            h2 { (growth.comparison_title()) }
            (growth.comparison())
        }
        @for plan in &growth.plans { (section(growth, plan)) }
    }
}

/// A value that changes at the end of a turn, and not gradually.
fn stairs(rows: &[TurnRow], value: impl Fn(&TurnRow) -> i32) -> Vec<(f64, f64)> {
    let mut points: Vec<(f64, f64)> = Vec::new();
    for row in rows {
        let turn = f64::from(row.turn);
        points.extend(points.last().map(|&(_, before)| (turn, before)));
        points.push((turn, value(row).into()));
    }
    points
}

fn section(growth: &Growth, plan: &Outlook) -> Markup {
    html! {
        h2 { (plan.label()) }
        p.faint { (plan.ruleset) ": " (plan.given) }
        @if let Some(table) = plan.milestone_table() { (table) }
        p { (plan.ending(growth)) }
        @if let Some(spread) = &plan.distribution {
            h3 { (spread_title(spread)) }
            (timing_table(spread, growth.horizon))
            p { (final_sizes(spread)) }
            (histogram(spread))
        }
        details {
            summary { "Turn by turn" }
            (plan.turn_table())
        }
    }
}

/// When the size that was asked for is reached, or else the final sizes.
fn histogram(spread: &Spread) -> BarChart {
    let by_turn = spread.reached.as_ref().map(|timing| &timing.by_turn);
    if let Some(by_turn) = by_turn
        && let (Some(&first), Some(&last)) = (by_turn.keys().next(), by_turn.keys().last())
    {
        let runs_at = |turn| share(by_turn.get(&turn).copied().unwrap_or(0), spread);
        let bars = (first..=last).map(|turn| (turn, runs_at(turn)));
        return BarChart::new("turn at which the size is reached", "% of runs", bars);
    }
    let bars = spread.final_sizes.iter().map(|(size, &runs)| (size, share(runs, spread)));
    BarChart::new("final size", "% of runs", bars)
}
