//! A route's year, and that of others beside it.

use maud::{Markup, html};
use sametick_kit::File;
use sametick_kit::render::{BarChart, Cell, Table, Text};
use schemars::JsonSchema;
use serde::Serialize;

use super::RouteAnswer;
use crate::analysis::{Route, RouteLedger, RouteYear, Timing};
use crate::questions::words::{self, Clock, LOWER_BOUND, decimal, money_cell, pounds};
use crate::{Label, Money};

/// One of several routes.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ComparedRoute {
    /// Its file's name.
    pub file: String,
    /// Its cargo.
    pub cargo: Label,
    /// What the company gets for one run.
    pub company: Money,
    /// Its year.
    pub year: RouteYear,
}

impl ComparedRoute {
    pub(super) fn new(file: &File, route: &Route, ledger: &RouteLedger) -> Self {
        let cargo = route.cargo().label;
        let year = route.year(ledger);
        Self { file: file.name().to_owned(), cargo, company: ledger.company, year }
    }
}

impl RouteAnswer {
    fn year_word(&self) -> &'static str {
        Clock::of(&self.game).year()
    }

    /// A route with bare days and no costs asks only about the ledger.
    fn shows_year(&self) -> bool {
        self.route.legs().any(|leg| {
            matches!(leg.timing, Some(Timing::Speed(_)))
                || leg.round_trip.is_some()
                || leg.running_cost != Money::ZERO
        })
    }

    fn year_table(&self) -> Table {
        let clock = Clock::of(&self.game);
        let mut table = Table::new([
            "vehicle",
            "speed",
            "one way",
            "round trip",
            "busy",
            "running cost",
            "profit",
        ]);
        for (leg, year) in self.route.legs().zip(&self.year.legs) {
            let speed = year.speed.map(|speed| words::speed(self.game.travel, leg.kind, speed));
            let bound = if speed.is_some() { "≥ " } else { "" };
            table.row([
                Cell::text(&leg.name),
                Cell::number(speed.unwrap_or_default()),
                Cell::number(format!("{bound}{}", clock.time(year.days))),
                Cell::number(clock.time(year.round_trip_days)),
                Cell::number(format!("{:.0}%", 100.0 * year.busy)),
                money_cell(year.running_cost),
                money_cell(year.profit),
            ]);
        }
        table
    }

    fn year_summary(&self) -> String {
        let RouteYear { runs, busiest_leg, income, profit, .. } = self.year;
        format!(
            "{} sets the pace, at {} runs a {}: the company is paid {}, and keeps {}.",
            self.ledger.legs[busiest_leg].vehicle,
            decimal(runs, 2),
            self.year_word(),
            pounds(income),
            pounds(profit)
        )
    }

    fn has_lower_bounds(&self) -> bool {
        let years = self.compared.iter().map(|route| &route.year).chain([&self.year]);
        years.flat_map(|year| &year.legs).any(|leg| leg.speed.is_some())
    }

    fn compared_table(&self) -> Table {
        let mut table = Table::new([
            "route",
            "cargo",
            "vehicles",
            "a run",
            "runs",
            "income",
            "running cost",
            "profit",
        ]);
        for ComparedRoute { file, cargo, company, year } in &self.compared {
            table.row([
                Cell::text(file),
                Cell::text(cargo),
                Cell::number(year.legs.len()),
                money_cell(*company),
                Cell::number(decimal(year.runs, 2)),
                money_cell(year.income),
                money_cell(year.running_cost),
                money_cell(year.profit),
            ]);
        }
        table
    }

    pub(super) fn year_text(&self, text: &mut Text) {
        let year = self.year_word();
        if self.shows_year() {
            text.heading(format_args!("A {year}, with cargo always waiting"))
                .table(&self.year_table());
            text.gap().line(self.year_summary());
        }
        if !self.compared.is_empty() {
            text.heading(format_args!("A {year} of each route"))
                .table(&self.compared_table())
                .gap();
        }
        if self.has_lower_bounds() {
            text.line(LOWER_BOUND);
        }
    }

    pub(super) fn year_markup(&self) -> Markup {
        let year = self.year_word();
        let bars = self.compared.iter().map(|route| {
            (route.file.rsplit(['/', '\\']).next().unwrap_or_default(), route.year.profit.0 as f64)
        });
        html! {
            @if self.shows_year() {
                h2 { "A " (year) ", with cargo always waiting" }
                (self.year_table())
                p { (self.year_summary()) }
            }
            @if !self.compared.is_empty() {
                h2 { "A " (year) " of each route" }
                (BarChart::new("route", format!("profit a {year} in £"), bars))
                (self.compared_table())
            }
            @if self.has_lower_bounds() { p.faint { (LOWER_BOUND) } }
        }
    }
}
