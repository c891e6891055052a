//! The page of `grow --html`.

use maud::{Markup, html};
use sametick_kit::render::{BarChart, LineChart, warning_notes};

use super::answer::{GrowAnswer, Outlook};
use super::spread::{final_sizes, share, spread_title, timing_table};
use crate::analysis::{Spread, TurnRow};

pub(super) fn body(answer: &GrowAnswer) -> Markup {
    let mut sizes = LineChart::new("turn", "size");
    let mut stocks = LineChart::new("turn", "food");
    for plan in &answer.plans {
        let rows = &plan.forecast.turns;
        let seed = format!(", seed {}", answer.seed);
        let label = plan.label() + if plan.forecast.is_random { &seed } else { "" };
        sizes.series(&label, stairs(rows, |row| row.size.into()));
        stocks.series(&label, rows.iter().map(|row| (row.turn.into(), row.food.into())));
    }
    // A plan without plague is its own mean, and keeps its place, and so its colour.
    let mut means = LineChart::new("turn", "mean size");
    for plan in &answer.plans {
        let points: Vec<(f64, f64)> = match &plan.distribution {
            Some(spread) => {
                (0u32..).map(f64::from).zip(spread.mean_sizes.iter().copied()).collect()
            }
            None => stairs(&plan.forecast.turns, |row| row.size.into()),
        };
        means.series(plan.label(), points);
    }
    if let [only] = &answer.plans[..] {
        stocks.series("food box", stairs(&only.forecast.turns, |row| row.granary));
    }
    html! {
        p.note { (answer.note) }
        (warning_notes(&answer.warnings))
        h2 { "Size" }
        (sizes)
        @if answer.plans.iter().any(|plan| plan.distribution.is_some()) {
            h2 { "Mean size over all seeds" }
            (means)
        }
        h2 { "Food stock" }
        (stocks)
        @if answer.plans.len() > 1 {
            h2 { (answer.comparison_title()) }
            (answer.comparison())
        }
        @for plan in &answer.plans { (section(answer, plan)) }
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

fn section(answer: &GrowAnswer, plan: &Outlook) -> Markup {
    html! {
        h2 { (plan.label()) }
        p.faint { (plan.ruleset) ": " (plan.given) }
        @if let Some(table) = plan.milestone_table() { (table) }
        p { (plan.ending(answer)) }
        @if let Some(spread) = &plan.distribution {
            h3 { (spread_title(spread)) }
            (timing_table(spread, answer.horizon))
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
