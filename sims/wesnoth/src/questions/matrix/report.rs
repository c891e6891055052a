//! A matrix as text and as a spreadsheet.

use sametick_kit::Answer;
use sametick_kit::render::{Cell, Page, Table, Text, counted};

use super::{MatrixAnswer, MatrixCell, MatrixSide, page};
use crate::analysis::Exchange;
use crate::questions::words::{fixed, signed};

/// A grid with more columns than this does not fit a terminal.
const MOST_COLUMNS: usize = 12;
const MOST_CHANGES_SHOWN: usize = 20;

pub(super) const GOLD_KEY: &str =
    "Gold is what one attack wins, if each hit point is worth its share of its unit's cost.";

/// The figures of an exchange, by their names in a spreadsheet.
type Figure = (&'static str, fn(&Exchange) -> f64);
const FIGURES: [Figure; 7] = [
    ("dealt", |own| own.dealt),
    ("taken", |own| own.taken),
    ("dealt_per_gold", |own| own.dealt_per_gold),
    ("taken_per_gold", |own| own.taken_per_gold),
    ("gold", |own| own.gold),
    ("kills", |own| own.kills),
    ("dies", |own| own.dies),
];

impl MatrixCell {
    /// The gold that the edit added to this attack.
    pub(super) fn gained(&self) -> Option<f64> {
        self.before.as_ref().map(|before| self.exchange.gold - before.gold)
    }
}

/// The mean of a figure over one attacker's row.
pub(super) fn mean(row: &[MatrixCell], figure: fn(&Exchange) -> f64) -> f64 {
    row.iter().map(|cell| figure(&cell.exchange)).sum::<f64>() / row.len() as f64
}

pub(super) fn per_gold(dealt: f64, taken: f64) -> String {
    format!("{}/{}", fixed(dealt, 2), fixed(taken, 2))
}

impl MatrixAnswer {
    pub(super) fn setting(&self) -> String {
        let time = match self.lights[..] {
            [light] => format!("at a lawful bonus of {light}%"),
            _ => "as a mean over the day".to_owned(),
        };
        let randomness = if self.reduced { ", with reduced randomness" } else { "" };
        format!(
            "Damage dealt/taken per gold of the attacker's cost, on {}, {time}{randomness}.",
            self.terrain
        )
    }

    /// Each side with the one that it attacks.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (&MatrixSide, &MatrixSide)> {
        self.sides.iter().zip(self.sides.iter().rev())
    }

    fn cells(&self) -> impl Iterator<Item = &MatrixCell> {
        self.sides.iter().flat_map(|side| &side.attacks).flatten()
    }

    /// The attacks that the edit changed, by how much, and a sentence that counts them.
    pub(super) fn changes(&self) -> (String, Option<Table>) {
        let mut changed: Vec<_> =
            self.cells().filter_map(|cell| Some((cell, cell.before.as_ref()?))).collect();
        let mut summary = format!(
            "The edit changed {} of {}",
            changed.len(),
            counted(self.cells().count() as u64, "attack")
        );
        if changed.len() > MOST_CHANGES_SHOWN {
            summary += &format!("; these {MOST_CHANGES_SHOWN} most");
        }
        let size =
            |cell: &MatrixCell| cell.gained().map_or(0, |gold| (gold.abs() * 1e9).round() as i64);
        changed.sort_by_key(|(cell, _)| -size(cell));
        let mut table = Table::new(["attacker", "defender", "before", "now", "gold"]);
        for (cell, before) in changed.iter().take(MOST_CHANGES_SHOWN) {
            table.row([
                Cell::text(&cell.attacker),
                Cell::text(&cell.defender),
                Cell::number(per_gold(before.dealt_per_gold, before.taken_per_gold)),
                Cell::number(per_gold(cell.exchange.dealt_per_gold, cell.exchange.taken_per_gold)),
                Cell::number(signed(cell.exchange.gold - before.gold, 2)),
            ]);
        }
        (summary, (!changed.is_empty()).then_some(table))
    }
}

fn grid(side: &MatrixSide, foes: &MatrixSide, text: &mut Text) {
    let columns = if foes.types.len() <= MOST_COLUMNS { foes.types.len() } else { 0 };
    let numbers = (1..=columns).map(|number| number.to_string());
    let headings = [String::new()].into_iter().chain(numbers).chain(["mean".into(), "gold".into()]);
    let mut table = Table::new(headings);
    for (name, row) in side.types.iter().zip(&side.attacks) {
        let cells = row[..columns]
            .iter()
            .map(|own| per_gold(own.exchange.dealt_per_gold, own.exchange.taken_per_gold));
        let means = [
            per_gold(mean(row, |own| own.dealt_per_gold), mean(row, |own| own.taken_per_gold)),
            signed(mean(row, |own| own.gold), 2),
        ];
        table.row([Cell::text(name)].into_iter().chain(cells.chain(means).map(Cell::number)));
    }
    text.table(&table);
    if columns == 0 {
        text.line(format!(
            "These are means over {} defenders; --csv and --html have each.",
            foes.types.len()
        ));
        return;
    }
    let key: Vec<String> =
        (1..).zip(&foes.types).map(|(number, name)| format!("{number} {name}")).collect();
    for line in key.chunks(4) {
        text.line(format!("  {}", line.join(", ")));
    }
}

impl Answer for MatrixAnswer {
    fn text(&self, text: &mut Text) {
        text.line(self.setting()).line(GOLD_KEY).warnings(&self.warnings);
        for (side, foes) in self.pairs() {
            text.heading(page::title(side, foes));
            grid(side, foes, text);
        }
        if let Some(edits) = &self.edits {
            let (summary, table) = self.changes();
            text.heading(summary);
            for edit in edits {
                text.line(format!("{}: {}", edit.type_name, edit.changes.join("; ")));
            }
            if let Some(table) = table {
                text.gap().table(&table);
            }
        }
    }

    fn page(&self) -> Option<Page> {
        Some(page::page(self))
    }

    fn spreadsheet(&self) -> Option<Table> {
        let mut headings: Vec<String> = ["attacker", "defender", "weapon"].map(String::from).into();
        headings.extend(FIGURES.iter().map(|figure| figure.0.to_owned()));
        if self.edits.is_some() {
            headings.extend(FIGURES.iter().map(|figure| format!("{}_change", figure.0)));
        }
        let is_new = |name: &str| {
            self.edits
                .iter()
                .flatten()
                .any(|edit| edit.type_name == name && edit.changes == ["new"])
        };
        let mut table = Table::new(headings);
        for MatrixCell { attacker, defender, exchange, before } in self.cells() {
            let mut row = vec![
                Cell::text(attacker),
                Cell::text(defender),
                Cell::text(exchange.weapons.join("/")),
            ];
            row.extend(FIGURES.map(|(_, figure)| Cell::number(fixed(figure(exchange), 6))));
            if self.edits.is_some() && !is_new(attacker) && !is_new(defender) {
                let before = before.as_ref().unwrap_or(exchange);
                row.extend(
                    FIGURES.map(|(_, figure)| {
                        Cell::number(fixed(figure(exchange) - figure(before), 6))
                    }),
                );
            }
            table.row(row);
        }
        Some(table)
    }
}
