//! The result of `grow`, and its tables.

use std::collections::BTreeSet;

use sametick_kit::Answer;
use sametick_kit::render::{Cell, Page, Table, Text, Tone, counted, per_mille};
use schemars::JsonSchema;
use serde::Serialize;

use super::spread::{final_sizes, spread_title, timing_table};
use crate::analysis::{Forecast, Happening, HappeningKind, Horizon, Spread, TurnRow};
use crate::questions::number_or;

/// What becomes of a city under each plan.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GrowAnswer {
    /// What the forecast takes for granted.
    pub note: String,
    /// How far it looks.
    pub horizon: Horizon,
    /// The seed of the runs that are shown.
    pub seed: u32,
    /// The first plan, and then each that it is compared with.
    pub plans: Vec<Outlook>,
    /// What is amiss in the files, and parts of a plan that change nothing.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(super) title: String,
    #[serde(skip)]
    summary_only: bool,
}

/// One plan's future.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Outlook {
    /// `plan 1`, `plan 2` and so on.
    pub name: String,
    /// The text of its `--compare`.
    pub changes: Option<String>,
    /// Its ruleset, as that was given.
    pub ruleset: String,
    /// Everything that it gives, in one line.
    pub given: String,
    /// The run with the answer's seed.
    #[serde(flatten)]
    pub forecast: Forecast,
    /// The runs with many seeds, or null if nothing is random.
    pub distribution: Option<Spread>,
}

impl GrowAnswer {
    pub(super) fn new(horizon: Horizon, seed: u32, summary_only: bool) -> Self {
        Self {
            note: String::new(),
            horizon,
            seed,
            plans: Vec::new(),
            warnings: Vec::new(),
            title: String::new(),
            summary_only,
        }
    }

    /// The turn at which each plan first has each size above its start.
    pub(super) fn comparison(&self) -> Table {
        let grown = self.plans.iter().flat_map(Outlook::sizes_reached);
        let sizes: BTreeSet<u8> = grown.map(|(size, _)| size).collect();
        let mut table = Table::new([""].into_iter().chain(self.plans.iter().map(|it| &*it.name)));
        let mut row = |label: String, cell: &dyn Fn(&Outlook) -> Cell| {
            table.row([Cell::text(label)].into_iter().chain(self.plans.iter().map(cell)));
        };
        for size in sizes {
            row(format!("reaches size {size}"), &|plan| {
                number_or(
                    plan.sizes_reached().into_iter().find(|it| it.0 == size).and_then(|it| it.1),
                    "-",
                )
            });
        }
        let troubles = [
            ("stalls at its cap", HappeningKind::Capped),
            ("stalls without a surplus", HappeningKind::NoSurplus),
            ("is struck by plague", HappeningKind::Plague),
            ("loses a unit", HappeningKind::UnitLost),
            ("starves", HappeningKind::Famine),
            ("is destroyed", HappeningKind::Destroyed),
        ];
        for (label, kind) in troubles {
            if self.plans.iter().any(|plan| plan.first(kind).is_some()) {
                row(label.to_owned(), &|plan| number_or(plan.first(kind), "-"));
            }
        }
        table
    }

    pub(super) fn comparison_title(&self) -> &'static str {
        if self.plans.iter().any(|plan| plan.distribution.is_some()) {
            "The turn at which each plan first ... (the median, where it is random)"
        } else {
            "The turn at which each plan first ..."
        }
    }

    fn turn_rows(&self) -> Table {
        let mut table = Table::new([
            "plan",
            "turn",
            "size",
            "food",
            "granary",
            "surplus",
            "plague_chance",
            "what",
            "rule",
        ]);
        for plan in &self.plans {
            for row in &plan.forecast.turns {
                let words = [joined(row, |it| &it.what), joined(row, |it| &it.rule)];
                let rest = [number_or(row.plague_chance, "")].into_iter().chain(words);
                table.row([Cell::text(&plan.name)].into_iter().chain(numbers(row)).chain(rest));
            }
        }
        table
    }
}

fn numbers(row: &TurnRow) -> [Cell; 5] {
    let [size, food, granary] = [row.size.into(), row.food, row.granary].map(Cell::number);
    [Cell::number(row.turn), size, food, granary, number_or(row.surplus, "")]
}

fn is_repeat(a: &TurnRow, b: &TurnRow) -> bool {
    let [a_state, b_state] = [a, b].map(|row| (row.size, row.food, row.surplus, row.plague_chance));
    let [a_words, b_words] = [a, b].map(|row| row.happenings.iter().map(|it| &it.what));
    a_state == b_state && a_words.eq(b_words)
}

fn joined(row: &TurnRow, part: impl Fn(&Happening) -> &str) -> Cell {
    Cell::text(row.happenings.iter().map(part).collect::<Vec<_>>().join(", and "))
}

impl Outlook {
    pub(super) fn label(&self) -> String {
        self.changes.as_ref().map_or_else(|| self.name.clone(), |it| format!("{}: {it}", self.name))
    }

    /// Each size above the first that a run reaches, with its turn or the median of its turns.
    fn sizes_reached(&self) -> Vec<(u8, Option<u32>)> {
        if let Some(spread) = &self.distribution {
            return spread
                .milestones
                .iter()
                .filter_map(|it| Some((it.size?, it.timing.median)))
                .collect();
        }
        let first_size = self.forecast.turns[0].size;
        let grown = self.forecast.milestones.iter().filter(|it| it.kind == HappeningKind::Grew);
        grown.filter(|it| it.size > first_size).map(|it| (it.size, Some(it.turn))).collect()
    }

    fn first(&self, kind: HappeningKind) -> Option<u32> {
        match &self.distribution {
            Some(spread) => spread.milestones.iter().find(|it| it.kind == kind)?.timing.median,
            None => Some(self.forecast.milestones.iter().find(|it| it.kind == kind)?.turn),
        }
    }

    pub(super) fn turn_table(&self) -> Table {
        let has_plague = self.forecast.is_random;
        let headings = ["turn", "size", "stock", "box", "surplus"].into_iter();
        let mut table = Table::new(headings.chain(has_plague.then_some("plague")).chain([""]));
        let mut add = |row: &TurnRow, words: Cell| {
            let chance = has_plague.then(|| number_or(row.plague_chance.map(per_mille), ""));
            table.row(numbers(row).into_iter().chain(chance).chain([words]));
        };
        for alike in self.forecast.turns.chunk_by(is_repeat) {
            if let [first, _, _, .., last] = alike {
                add(first, joined(first, |it| &it.what));
                add(last, Cell::text("and the same in each turn up to this one"));
            } else {
                alike.iter().for_each(|row| add(row, joined(row, |it| &it.what)));
            }
        }
        table
    }

    pub(super) fn milestone_table(&self) -> Option<Table> {
        let mut table = Table::new(["turn", "the city", "rule"]);
        for Happening { turn, what, rule, .. } in &self.forecast.milestones {
            table.row([Cell::number(turn), Cell::text(what), Cell::text(rule)]);
        }
        (!self.forecast.milestones.is_empty()).then_some(table)
    }

    /// How the run that is shown ends.
    pub(super) fn ending(&self, answer: &GrowAnswer) -> String {
        let Forecast { turns, reached, is_random, .. } = &self.forecast;
        let last = &turns[turns.len() - 1];
        let played = counted(last.turn.into(), "turn");
        let state = if last.happenings.iter().any(|it| it.kind == HappeningKind::Destroyed) {
            format!("The city is gone after {played}.")
        } else {
            format!("After {played}: size {}, stock {} of {}.", last.size, last.food, last.granary)
        };
        let missed = answer.horizon.until_size.filter(|_| reached.is_none());
        let missed =
            missed.map(|size| format!(" It has not reached size {size}.")).unwrap_or_default();
        if *is_random {
            format!("{state}{missed} That is seed {}; plague makes it random.", answer.seed)
        } else {
            format!("{state}{missed} Nothing here is random.")
        }
    }
}

impl Answer for GrowAnswer {
    fn text(&self, text: &mut Text) {
        for plan in &self.plans {
            let name =
                if self.plans.len() > 1 { format!("{}, in ", plan.name) } else { String::new() };
            text.heading(format!("{name}{}: {}", plan.ruleset, plan.given));
            if !self.summary_only {
                text.table(&plan.turn_table()).gap();
            }
            if let Some(table) = plan.milestone_table() {
                text.table(&table);
            }
            text.line(plan.ending(self));
            if let Some(spread) = &plan.distribution {
                text.heading(spread_title(spread)).table(&timing_table(spread, self.horizon));
                text.line(final_sizes(spread));
            }
        }
        if self.plans.len() > 1 {
            text.heading(self.comparison_title()).table(&self.comparison());
        }
        text.gap().toned(Tone::Faint, &self.note).line("");
        text.warnings(&self.warnings);
    }

    fn page(&self) -> Option<Page> {
        Some(Page::new(&self.title, super::page::body(self)))
    }

    fn spreadsheet(&self) -> Option<Table> {
        Some(self.turn_rows())
    }
}
