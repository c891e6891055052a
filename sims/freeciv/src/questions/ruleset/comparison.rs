//! Where two rulesets differ.

use sametick_kit::render::{Cell, Table, Text};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Facts;
use crate::analysis::{Difference, Overview};

/// Two rulesets side by side.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Comparison {
    /// The two.
    pub rulesets: [Side; 2],
    /// What they state differently.
    pub differences: Vec<Difference>,
    /// What is amiss in their files.
    pub warnings: Vec<String>,
}

/// One of two rulesets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Side {
    /// As it was given.
    pub name: String,
    /// Its facts.
    pub facts: Facts,
    /// What they come to.
    pub overview: Overview,
}

impl Comparison {
    pub(super) fn text(&self, text: &mut Text) {
        let [first, second] = &self.rulesets;
        if self.differences.is_empty() {
            text.line(format!(
                "{} and {} agree on all that governs growth.",
                first.name, second.name
            ));
        } else {
            self.tables(text);
        }
        text.warnings(&self.warnings);
    }

    fn tables(&self, text: &mut Text) {
        let [first, second] = &self.rulesets;
        let mut boxes = Table::new(["size", &*first.name, &second.name]);
        for (a, b) in first.overview.sizes.iter().zip(&second.overview.sizes) {
            boxes.row([a.size.into(), a.granary, b.granary].map(Cell::number));
        }
        text.heading("Food box").table(&boxes);
        let caps = [first, second].map(|side| side.overview.bare_cap);
        text.heading(format!("Size cap of a bare city: {} and {}", caps[0], caps[1]));

        // One long list in the table would push every row off the screen.
        let (short, long): (Vec<_>, Vec<_>) =
            self.differences.iter().partition(|it| sides(it).iter().all(|side| side.len() <= 12));
        let mut table = Table::new(["", &*first.name, &second.name]);
        for difference in short {
            let values = sides(difference).map(Cell::text);
            table.row([Cell::text(&difference.fact)].into_iter().chain(values));
        }
        text.heading("Differences").table(&table);
        for difference in long {
            text.gap().line(&difference.fact);
            for (side, value) in self.rulesets.iter().zip(sides(difference)) {
                text.line(format!("  {}: {value}", side.name));
            }
        }
    }
}

fn sides(difference: &Difference) -> [&str; 2] {
    [&difference.first, &difference.second].map(|side| side.as_deref().unwrap_or("-"))
}
