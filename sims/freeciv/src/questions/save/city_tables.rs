//! The tables of `save --city`.

use std::cmp::Reverse;

use sametick_kit::render::{Cell, Table, Text, Tone, counted, per_mille};

use super::answer::{SaveAnswer, signed};
use crate::analysis::{Advice, CityDetail, CityReport, Happening, TileReport, TileUsage};
use crate::output::Breakdown;
use crate::questions::number_or;
use crate::rules::names::few_of;

/// The city that was asked about.
pub(super) struct CityView<'a> {
    pub(super) answer: &'a SaveAnswer,
    pub(super) report: &'a CityReport,
    pub(super) detail: &'a CityDetail,
}

impl CityView<'_> {
    pub(super) fn title(&self) -> String {
        let Self { answer, report, .. } = self;
        let owner = answer.players.iter().find(|player| player.player == report.owner);
        let owner = owner.map(|player| player.title()).unwrap_or_default();
        format!("{}, of {owner}: turn {}, {}", answer.label(report), answer.turn, answer.ruleset)
    }

    pub(super) fn summary(&self) -> Vec<String> {
        let CityReport { size, stock, granary, food, x, y, .. } = self.report;
        let mut lines = vec![format!(
            "Size {size} at ({x}, {y}), stock {stock}/{granary}, surplus {}, building {}.",
            signed(food.surplus),
            self.detail.producing
        )];
        if let Some(happening) = &self.report.outlook {
            let turns = counted(happening.turn.into(), "turn");
            let turn = self.answer.turn_of(happening);
            lines.push(format!(
                "In {turns}, on turn {turn}, it {}: {}.",
                happening.what, happening.rule
            ));
        }
        if let Some(chance @ 1..) = self.detail.plague_chance {
            lines.push(format!(
                "Plague strikes it with a chance of at least {} a turn.",
                per_mille(chance)
            ));
        }
        lines
    }

    /// The worked tiles first, and the richest first among their like.
    pub(super) fn tile_table(&self) -> Table {
        let mut table = Table::new(["tile", "", "land", "food", "shield", "trade", "food from"]);
        let mut tiles: Vec<&TileReport> = self.detail.tiles.iter().collect();
        tiles.sort_by_key(|tile| (tile.usage, Reverse(tile.food.map(|food| food.total))));
        for tile in tiles {
            table.row([
                Cell::text(format!("({}, {})", tile.x, tile.y)),
                Cell::text(usage_in_words(tile.usage)),
                Cell::text(tile.land()),
                number_or(tile.food.map(|food| food.total), "?"),
                number_or(tile.shield, "?"),
                number_or(tile.trade, "?"),
                Cell::text(tile.food.as_ref().map(steps_in_words).unwrap_or_default()),
            ]);
        }
        table
    }

    /// From the tiles to the surplus. Items of 0 are left out.
    pub(super) fn food_table(&self) -> Table {
        let food = &self.report.food;
        let detail = self.detail;
        let mut table = Table::new(["", ""]);
        let mut add = |amount: i32, what: String| {
            if amount != 0 {
                table.row([Cell::number(format!("{:>4}", signed(amount))), Cell::text(what)]);
            }
        };
        add(food.tiles, "worked tiles".to_owned());
        add(food.specialists, "specialists".to_owned());
        let gathered = food.tiles.wrapping_add(food.specialists);
        add(detail.harvest.wrapping_sub(gathered), format!("bonuses, at {}%", food.bonus));
        add(
            -food.waste,
            match detail.distance_from_seat {
                Some(moves) => format!(
                    "waste, {} from a seat of government",
                    counted(moves.unsigned_abs().into(), "move")
                ),
                None => "waste, with no seat of government".to_owned(),
            },
        );
        add(-detail.citizens_eat, counted(self.report.size.into(), "citizen"));
        for unit in &detail.units {
            add(unit.food.wrapping_neg(), format!("{} (unit {})", unit.kind, unit.id));
        }
        add(food.disorder_loss.wrapping_neg(), "disorder".to_owned());
        add(detail.surplus_waste.wrapping_neg(), "waste of the surplus".to_owned());
        table.row([Cell::number(format!("{:>4}", signed(food.surplus))), Cell::text("surplus")]);
        table
    }

    pub(super) fn advice_table(&self) -> Option<Table> {
        let mut table = Table::new(["change", "gain", "surplus", "then it", ""]);
        let surplus = Cell::number(signed(self.report.food.surplus));
        let outlook = Cell::text(self.in_words(&self.detail.outlook));
        table.row([Cell::text("nothing"), Cell::number(""), surplus, outlook]);
        for advice in &self.detail.advice {
            table.row([
                Cell::text(&advice.what),
                Cell::number(signed(advice.gain)),
                Cell::number(signed(advice.surplus)),
                Cell::text(self.in_words(&advice.outlook)),
                Cell::text(caveats(advice)),
            ]);
        }
        (!self.detail.advice.is_empty()).then_some(table)
    }

    fn in_words(&self, outlook: &[Happening]) -> String {
        let each = outlook.iter().map(|it| format!("{} on {}", it.what, self.answer.turn_of(it)));
        each.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn advice_notes(&self) -> Vec<&'static str> {
        if self.detail.advice.is_empty() {
            return vec![
                "No single change of workers, units, land, buildings or government helps.",
            ];
        }
        let mut notes = vec![
            "Each change is made alone and at once. The second turn of each is an estimate. Water \
             for irrigation and enemies on a tile are not checked.",
        ];
        if self.detail.advice.iter().any(|advice| advice.needs.is_none()) {
            notes.push("The built-in rules do not say what a change requires; with --game-data it is listed.");
        }
        notes
    }

    pub(super) fn text(&self, text: &mut Text) {
        text.heading(self.title());
        for line in self.summary() {
            text.line(line);
        }
        text.gap().table(&self.tile_table());
        text.heading("Food").table(&self.food_table());
        text.heading("What would help");
        if let Some(table) = self.advice_table() {
            text.table(&table).gap();
        }
        for note in self.advice_notes() {
            text.toned(Tone::Faint, note).line("");
        }
    }
}

pub(super) fn usage_in_words(usage: TileUsage) -> &'static str {
    match usage {
        TileUsage::Centre => "centre",
        TileUsage::Worked => "worked",
        TileUsage::Open => "open",
        TileUsage::Taken => "taken",
        TileUsage::Foreign => "foreign",
    }
}

/// Nothing for a tile that gives what its terrain does.
pub(super) fn steps_in_words(food: &Breakdown) -> String {
    let steps = [
        (food.resource, "resource"),
        (food.works, "irrigation"),
        (food.roads, "roads"),
        (food.added, "Output_Add_Tile"),
        (food.increased, "Output_Inc_Tile"),
        (food.bonus, "Output_Per_Tile"),
        (food.penalty, "penalty"),
        (food.punishment, "pollution"),
        (food.minimum, "a centre's minimum"),
    ];
    let steps = steps.iter().filter(|step| step.0 != 0);
    let steps: String = steps.map(|(amount, step)| format!(", {step} {amount:+}")).collect();
    if steps.is_empty() { steps } else { format!("terrain {}{steps}", food.terrain) }
}

fn caveats(advice: &Advice) -> String {
    let needs = advice.needs.as_deref().filter(|needs| !needs.is_empty());
    let needs = needs.map(|needs| format!("needs {}", few_of(needs, ", ")));
    advice.side_effect.iter().cloned().chain(needs).collect::<Vec<_>>().join("; ")
}
