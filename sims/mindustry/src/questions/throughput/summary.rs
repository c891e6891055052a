//! What the text and the page say around the verdict: size and cost, suggestions and warnings.

use std::mem::discriminant;

use sametick_kit::render::{Cell, Table, counted, grouped};

use super::ThroughputAnswer;
use crate::analysis::{Boosts, Throughput, Warning};

/// Longer flags are in the JSON.
const MOST_SHOWN_FLAGS: usize = 4;

/// The boosts, the size and the cost.
pub(super) fn lines(run: &Throughput) -> Vec<String> {
    let bill = &run.bill;
    let mut lines = Vec::new();
    lines.extend(run.search.iter().flat_map(|search| &search.boosts).map(boosts));
    let mut size = format!("It takes {} by {} tiles", bill.width, bill.height);
    if let Some(main) = run.verdict.makes.first().filter(|_| run.verdict.per_second > 0.0) {
        size += &format!(
            ": {} for each",
            main.small_rate_in_words(run.verdict.per_second / f64::from(bill.tiles()))
        );
    }
    lines.push(size + ".");
    let cost: Vec<String> =
        bill.cost.iter().map(|(item, &amount)| format!("{} {item}", grouped(amount))).collect();
    lines.extend((!cost.is_empty()).then(|| format!("It costs {}.", cost.join(", "))));
    lines
}

fn boosts(boosts: &Boosts) -> String {
    let things: Vec<&str> = boosts.things.iter().map(|thing| thing.name()).collect();
    let rates: Vec<String> =
        boosts.otherwise.iter().map(|(thing, rate)| format!("{rate:.2} {thing}")).collect();
    let (things, rates) = (things.join(" and "), rates.join(", "));
    match boosts.are_supplied {
        true => format!("Without the boost of {things} it makes {rates} a second."),
        false => format!("With a boost of {things} (--boosted) it makes {rates} a second."),
    }
}

/// How the feeding was chosen, for the end of the conditions.
pub(super) fn feeding(run: &Throughput) -> Option<String> {
    run.search.as_ref().map(|search| {
        format!("The feeding is the best of {}.", counted(search.trials as u64, "trial"))
    })
}

/// `None` if none were asked for. There is no table if none helped.
pub(super) fn suggestions(answer: &ThroughputAnswer) -> Option<Option<Table>> {
    let suggestions = answer.suggestions.as_ref()?;
    let verdict = &answer.run.verdict;
    let Some(main) = verdict.makes.first().filter(|_| !suggestions.is_empty()) else {
        return Some(None);
    };
    let mut table = Table::new(["output", "gain", "change", "flags"]);
    for suggestion in suggestions {
        let gain = match verdict.per_second {
            0.0 => String::new(),
            before => format!("{:+.0}%", 100.0 * (suggestion.per_second - before) / before.abs()),
        };
        let flags = match suggestion.flags.len() {
            count if count > MOST_SHOWN_FLAGS => format!("{count} flags, which --json lists"),
            _ => suggestion.flags.join(" "),
        };
        let makes = Cell::text(main.rate_in_words(suggestion.per_second));
        table.row([makes, Cell::number(gain), Cell::text(&suggestion.change), Cell::text(flags)]);
    }
    Some(Some(table))
}

pub(super) const NO_SUGGESTION: &str =
    "No faster belt, bridge, pipe or drill, and no boost, raises the output.";

/// The warnings, with only the first few of each sort.
pub(super) fn warnings(run: &Throughput) -> Vec<String> {
    const MOST_OF_A_SORT: usize = 5;
    let mut sorts: Vec<Vec<&Warning>> = Vec::new();
    for warning in &run.warnings {
        match sorts.iter_mut().find(|sort| discriminant(sort[0]) == discriminant(warning)) {
            Some(sort) => sort.push(warning),
            None => sorts.push(vec![warning]),
        }
    }
    let mut lines = Vec::new();
    for sort in sorts {
        lines.extend(sort.iter().take(MOST_OF_A_SORT).map(ToString::to_string));
        if sort.len() > MOST_OF_A_SORT {
            lines.push(format!(
                "and {} more like that, which --json lists",
                sort.len() - MOST_OF_A_SORT
            ));
        }
    }
    lines
}
