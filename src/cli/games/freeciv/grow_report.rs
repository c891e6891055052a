//! The result of `grow`, and its tables.

use std::collections::BTreeSet;

use sametick_freeciv::analysis::{
    Forecast, Happening, HappeningKind, Horizon, Spread, Timing, TurnRow,
};
use serde::Serialize;

use super::number_or;
use crate::cli::kit::{Cell, Report, Table, Text, Tone, counted, per_mille};

#[derive(Serialize)]
pub(super) struct Growth {
    note: &'static str,
    pub(super) horizon: Horizon,
    pub(super) seed: u32,
    pub(super) plans: Vec<Outlook>,
    pub(super) warnings: Vec<String>,
    #[serde(skip)]
    summary_only: bool,
}

/// One plan's future.
#[derive(Serialize)]
pub(super) struct Outlook {
    pub(super) name: String,
    /// The text of its `--compare`.
    pub(super) changes: Option<String>,
    pub(super) ruleset: String,
    pub(super) given: String,
    #[serde(flatten)]
    pub(super) forecast: Forecast,
    pub(super) distribution: Option<Spread>,
}

impl Growth {
    pub(super) const NOTE: &str =
        "The surplus is your input, not computed from tiles; --surplus 4,3,3,2 varies it by size.";

    pub(super) fn new(horizon: Horizon, seed: u32, summary_only: bool) -> Self {
        Self {
            note: Self::NOTE,
            horizon,
            seed,
            plans: Vec::new(),
            warnings: Vec::new(),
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

    pub(super) fn spreadsheet(&self) -> Table {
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
    pub(super) fn ending(&self, growth: &Growth) -> String {
        let Forecast { turns, reached, is_random, .. } = &self.forecast;
        let last = &turns[turns.len() - 1];
        let played = counted(last.turn.into(), "turn");
        let state = if last.happenings.iter().any(|it| it.kind == HappeningKind::Destroyed) {
            format!("The city is gone after {played}.")
        } else {
            format!("After {played}: size {}, stock {} of {}.", last.size, last.food, last.granary)
        };
        let missed = growth.horizon.until_size.filter(|_| reached.is_none());
        let missed =
            missed.map(|size| format!(" It has not reached size {size}.")).unwrap_or_default();
        if *is_random {
            format!("{state}{missed} That is seed {}; plague makes it random.", growth.seed)
        } else {
            format!("{state}{missed} Nothing here is random.")
        }
    }
}

pub(super) fn share(runs: u32, spread: &Spread) -> f64 {
    100.0 * f64::from(runs) / f64::from(spread.seeds)
}

pub(super) fn spread_title(spread: &Spread) -> String {
    format!(
        "Over {}, with {:.2} plagues a run",
        counted(spread.seeds.into(), "seed"),
        spread.mean_plagues
    )
}

pub(super) fn timing_table(spread: &Spread, horizon: Horizon) -> Table {
    let mut table =
        Table::new(["the city first", "runs", "earliest", "median", "90% by", "all by"]);
    let mut row = |what: &str, timing: &Timing| {
        let runs = Cell::number(format!("{:.1}%", share(timing.runs, spread)));
        let turns = [timing.earliest, timing.median, timing.p90, timing.latest];
        table.row([Cell::text(what), runs].into_iter().chain(turns.map(|it| number_or(it, "-"))));
    };
    for milestone in &spread.milestones {
        row(&milestone.what, &milestone.timing);
    }
    // A size that the city grows to has its row already.
    if let (Some(size), Some(timing)) = (horizon.until_size, &spread.reached)
        && !spread.milestones.iter().any(|milestone| milestone.size == Some(size))
    {
        row(&format!("reaches size {size}"), timing);
    }
    table
}

pub(super) fn final_sizes(spread: &Spread) -> String {
    let shares = spread
        .final_sizes
        .iter()
        .map(|(size, &runs)| format!("{size} in {:.1}%", share(runs, spread)));
    format!("Final size: {} of runs.", shares.collect::<Vec<_>>().join(", "))
}

impl Report for Growth {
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
        text.gap().toned(Tone::Faint, self.note).line("");
        text.warnings(&self.warnings);
    }
}
