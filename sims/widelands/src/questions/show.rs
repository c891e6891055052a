//! Figures and assumptions in words.

use std::collections::BTreeSet;

use maud::{Markup, html};
use sametick_kit::render::{Cell, Table, Text};

use crate::analysis::{Amounts, Assumptions, Cause, Needed};

/// What to do about field work whose time is unknown.
pub(super) fn field_hint(assumptions: &Assumptions) -> &'static str {
    if assumptions.field.recorded {
        "no such trip was recorded, so give its time with --field SITE=SECONDS"
    } else {
        "give its time with --field SECONDS or --field recorded"
    }
}

pub(super) fn seconds(ms: u64) -> String {
    format!("{}.{:03}", ms / 1000, ms % 1000)
}

pub(super) fn hours_and_minutes(ms: u64) -> String {
    let minutes = (ms + 30_000) / 60_000;
    format!("{} h {:02} min", minutes / 60, minutes % 60)
}

/// Up to three decimals, without trailing zeros.
pub(super) fn number(value: f64) -> String {
    format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// `2.634 water, 2.634 wheat`, or `none`.
pub(super) fn amounts(amounts: &Amounts, none: &str) -> String {
    let each: Vec<_> = amounts.iter().map(|(item, &n)| format!("{} {item}", number(n))).collect();
    if each.is_empty() { none.to_owned() } else { each.join(", ") }
}

/// `2 bread from 3 water, 3 wheat`.
pub(super) fn flow(made: &Amounts, taken: &Amounts) -> String {
    let from = if taken.is_empty() { "" } else { " from " };
    format!("{}{from}{}", amounts(made, "nothing"), amounts(taken, ""))
}

pub(super) fn cause_label(cause: Cause) -> &'static str {
    match cause {
        Cause::Written => "sleep and animate, as written",
        Cause::Field => "field work",
        Cause::Walking => "walking to the flag and back",
        Cause::Retry => "retry delay after a skip or failure",
        Cause::Handling => "handling wares, door and tasks",
        Cause::Steps => "steps between actions",
    }
}

/// What is assumed of the economy.
pub(super) fn economy(assumptions: &Assumptions) -> Vec<String> {
    let needed = match &assumptions.needed {
        Needed::Only(wares) if wares.is_empty() => "nothing".to_owned(),
        Needed::Only(wares) => format!("only {}", wares.join(", ")),
        Needed::AllBut(wares) => format!("all but {}", wares.join(", ")),
        Needed::All => "everything".to_owned(),
    };
    let mut lines = vec![format!("the economy needs {needed}")];
    lines.extend(assumptions.supply_every_ms.iter().map(|(ware, &every_ms)| match every_ms {
        0 => format!("no {ware} arrives"),
        _ => format!("one {ware} arrives every {} s", number(f64::from(every_ms) / 1000.0)),
    }));
    let other = if assumptions.supply_every_ms.is_empty() { "" } else { "other " };
    lines.push(format!("{other}inputs never run out, and wares leave the flag at once"));
    lines
}

/// What is assumed of the place, as far as it matters.
pub(super) fn terrain(assumptions: &Assumptions, mines: bool, field_work: bool) -> Vec<String> {
    let mut lines = vec![format!("workers are fully trained, on slope {}", assumptions.slope)];
    if mines {
        lines.push(match assumptions.ground[..] {
            [amount] => {
                format!(
                    "rates of mines and wells are for fresh ground, with {amount} in every node"
                )
            }
            _ => {
                "rates of mines and wells are for the ground as given, before it is dug".to_owned()
            }
        });
    }
    if field_work {
        let field = &assumptions.field;
        let time = |ms: u32| number(f64::from(ms) / 1000.0) + " s";
        let mut times: Vec<_> =
            field.named_ms.iter().map(|(name, &ms)| format!("{} for {name}", time(ms))).collect();
        times.push(match field.all_ms {
            Some(ms) => time(ms),
            None if field.recorded => "the mean time recorded on one map".to_owned(),
            None => "no time".to_owned(),
        });
        lines.push(format!("field work always succeeds, and takes {}", times.join(", otherwise ")));
    }
    lines
}

/// Keeps the first of equal lines.
pub(super) fn each_once(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    lines.into_iter().filter(|line| seen.insert(line.clone())).collect()
}

pub(super) fn facts(rows: impl IntoIterator<Item = (&'static str, String)>) -> Table {
    let mut table = Table::new(["", ""]);
    for (label, value) in rows {
        table.row([Cell::text(label), Cell::text(value)]);
    }
    table
}

pub(super) fn assumed(assumptions: &[String]) -> Markup {
    html! {
        h2 { "Assumed" }
        ul { @for line in assumptions { li { (line) } } }
    }
}

pub(super) fn closing(text: &mut Text, assumptions: &[String], warnings: &[String]) {
    text.heading("Assumed");
    for line in assumptions {
        text.line(format!("- {line}"));
    }
    if !warnings.is_empty() {
        text.gap().warnings(warnings);
    }
}
