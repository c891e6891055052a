//! The answer of `sametick openttd income`, and its text.

use sametick_kit::Answer;
use sametick_kit::render::{Cell, Page, Table, Text, Tone, counted, grouped};
use schemars::JsonSchema;
use serde::Serialize;

use crate::analysis::{Game, Payoff, Quote, StageStart, TravelTime};
use crate::questions::words::{self, Clock, LOWER_BOUND, money_cell, pounds};
use crate::{Label, Money, Stage, VehicleKind};

/// What [`Income`](super::Income) gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct IncomeAnswer {
    /// The price and its factors.
    #[serde(flatten)]
    pub quote: Quote,
    /// The whole days aboard.
    pub days: u32,
    /// With a speed, the least time of the trip.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub travel: Option<TravelTime>,
    /// With a speed, what the delivery pays if the distance is a diagonal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagonal_income: Option<Money>,
    /// With a speed, the straight distance at which the delivery pays most.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_distance: Option<Payoff>,
    /// The stretches of the cargo's curve.
    pub stages: Vec<StageStart>,
    /// The settings.
    pub game: Game,
    /// The same delivery of each cargo, the best paid first.
    pub cargoes: Vec<CargoIncome>,
    /// What was ignored, and why the game may differ.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(super) exact_days: f64,
    #[serde(skip)]
    pub(super) shows_cargoes: bool,
}

/// The same delivery of another cargo.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CargoIncome {
    /// The cargo's label.
    pub label: Label,
    /// Its English name.
    pub name: &'static str,
    /// Its rate after inflation.
    pub rate: i64,
    /// The weight of the age, from 255 down.
    pub time_factor: f32,
    /// What the game pays.
    pub income: Money,
    /// Whether the game's arithmetic wraps.
    pub wraps: bool,
}

impl From<Quote> for CargoIncome {
    fn from(Quote { cargo, rate, time_factor, income, unwrapped_income, .. }: Quote) -> Self {
        let wraps = unwrapped_income.is_some();
        Self { label: cargo.label, name: cargo.name, rate, time_factor, income, wraps }
    }
}

impl IncomeAnswer {
    pub(super) fn clock(&self) -> Clock {
        Clock::of(&self.game)
    }

    /// What follows from a speed, a sentence to a line.
    pub(super) fn travel_notes(&self) -> Vec<String> {
        let Some(travel) = self.travel else { return Vec::new() };
        let clock = self.clock();
        let mut speed = words::speed(self.game.travel, travel.kind, travel.speed);
        if travel.kind == VehicleKind::Aircraft {
            speed += &format!(" and a plane speed factor of 1/{}", self.game.travel.plane_speed);
        }
        let mut notes = vec![format!(
            "At {speed}, a straight line of {} takes at least {}.",
            counted(self.quote.distance.0.into(), "tile"),
            clock.time(travel.least.days)
        )];
        notes.extend(travel.diagonal.zip(self.diagonal_income).map(|(time, income)| {
            format!(
                "A diagonal takes at least {}, and pays {}.",
                clock.time(time.days),
                pounds(income)
            )
        }));
        notes.extend(self.best_distance.map(|best| {
            format!(
                "At this speed{} a load pays best over {}: {} after {}.",
                words::on_this_map(&self.game),
                counted(best.distance.0.into(), "straight tile"),
                pounds(best.income),
                clock.time(best.days)
            )
        }));
        notes.push(LOWER_BOUND.to_owned());
        notes
    }

    pub(super) fn factors(&self) -> Table {
        let Self { quote, game, .. } = self;
        let cargo = quote.cargo;
        let clock = self.clock();
        let rate = if game.inflation || game.indices().payment() != 1 {
            let index = f64::from(quote.payment) / 65536.0;
            format!("{} × {index:.4} for {}", cargo.base_rate, words::inflation(game))
        } else {
            format!("the cargo's base rate, with {}", words::inflation(game))
        };
        let age = format!(
            "of 255, after {} aboard: an age of {} of {}",
            clock.time(self.exact_days),
            counted(quote.age.0.into(), "period"),
            clock.age(1.0)
        );
        let amount = format!("{} ({}), {} climate", cargo.name, cargo.label, game.climate);
        let mut table = Table::new(["factor", "value", "why"]);
        for (factor, value, why) in [
            ("amount", Cell::number(quote.amount), amount),
            ("distance", Cell::number(quote.distance), "tiles, along x plus along y".to_owned()),
            ("time factor", Cell::number(quote.time_factor), age),
            ("rate", Cell::number(quote.rate), rate),
        ] {
            table.row([Cell::text(factor), value, Cell::text(why)]);
        }
        table
    }

    pub(super) fn formula(&self) -> String {
        let Quote { amount, distance, time_factor, rate, income, fresh_income, .. } = self.quote;
        let product = format!("{amount} × {distance} × {time_factor} × {rate} / 2^21");
        let paid = grouped(income.0);
        match self.quote.unwrapped_income {
            Some(unwrapped) => {
                format!("{product} = {}, but it wraps to {paid}.", grouped(unwrapped))
            }
            None if fresh_income <= income => format!("{product} = {paid}, rounded down."),
            None => format!(
                "{product} = {paid}, rounded down. Fresh, it would pay {}.",
                pounds(fresh_income)
            ),
        }
    }

    pub(super) fn stage_table(&self) -> Table {
        let clock = self.clock();
        let mut table = Table::new(["from", "the time factor", ""]);
        for start in &self.stages {
            let change = match start.stage {
                Stage::Grace => "is 255",
                Stage::Slow => "falls by 1 a period",
                Stage::Fast => "falls by 2 a period",
                Stage::Tail => "fades from 31 to 1/16",
            };
            let mark = if start.stage == self.quote.stage { "← this delivery" } else { "" };
            let from = clock.age(start.age.0.into());
            table.row([Cell::number(from), Cell::text(change), Cell::text(mark)]);
        }
        table
    }

    pub(super) fn cargo_table(&self) -> Table {
        let mut table = Table::new(["cargo", "label", "rate", "time factor", "income", ""]);
        for cargo in &self.cargoes {
            table.row([
                Cell::text(cargo.name),
                Cell::text(cargo.label),
                Cell::number(cargo.rate),
                Cell::number(cargo.time_factor),
                money_cell(cargo.income),
                Cell::text(if cargo.wraps { "wraps" } else { "" }),
            ]);
        }
        table
    }
}

impl Answer for IncomeAnswer {
    fn text(&self, text: &mut Text) {
        text.push("income: ").toned(Tone::Strong, pounds(self.quote.income));
        text.line(if self.travel.is_some() { " at best, on a straight line" } else { "" });
        text.warnings(&self.warnings).gap();
        for note in self.travel_notes() {
            text.line(note);
        }
        text.gap().table(&self.factors()).gap().line(self.formula());
        text.gap().table(&self.stage_table());
        if self.shows_cargoes {
            text.heading("The same delivery of each cargo").table(&self.cargo_table());
        }
    }

    fn page(&self) -> Option<Page> {
        Some(self.plots())
    }
}
