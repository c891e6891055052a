//! `sametick openttd income`.

use std::cmp::Reverse;
use std::path::PathBuf;

use anyhow::Result;
use sametick_openttd::analysis::{Game, Quote, StageStart};
use sametick_openttd::{Age, Label, Money, Stage, Tiles, Units};
use serde::Serialize;

use super::game::{GameFlags, inflation_in_words};
use super::{income_page, pounds};
use crate::cli::kit::{Cell, Output, Report, Table, Text, Tone, check_paths, counted, parse_count};

const AFTER_HELP: &str = "\
Example:
  sametick openttd income --cargo PASS --amount 100 --distance 100 --days 60";

/// What one delivery pays, and why
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP, allow_negative_numbers = true)]
pub(crate) struct Args {
    /// A label or a name, such as IORE or "iron ore"
    #[arg(long)]
    cargo: String,
    /// The units that are delivered at once
    #[arg(long, value_name = "UNITS", value_parser = parse_count::<u32>)]
    amount: u32,
    /// The distance: the difference in x plus the difference in y
    #[arg(long, value_name = "TILES", value_parser = parse_count::<u32>)]
    distance: u32,
    /// The days that the cargo spends aboard vehicles
    #[arg(long, required_unless_present = "age", value_parser = parse_count::<u32>)]
    days: Option<u32>,
    /// Instead of --days: the cargo's age, in periods of 2.5 days
    #[arg(long, value_name = "PERIODS", conflicts_with = "days", value_parser = parse_count::<u16>)]
    age: Option<u16>,
    /// Also price the same delivery of the climate's other cargoes
    #[arg(long)]
    all_cargoes: bool,
    /// Plot income against days and distance, and compare cargoes
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Serialize)]
pub(super) struct IncomeReport {
    #[serde(flatten)]
    pub(super) quote: Quote,
    pub(super) days: u32,
    pub(super) stages: Vec<StageStart>,
    pub(super) game: Game,
    /// The best paid first.
    pub(super) cargoes: Vec<CargoIncome>,
    pub(super) warnings: Vec<String>,
    #[serde(skip)]
    shows_cargoes: bool,
}

#[derive(Serialize)]
pub(super) struct CargoIncome {
    pub(super) label: Label,
    name: &'static str,
    rate: i64,
    time_factor: f32,
    pub(super) income: Money,
    wraps: bool,
}

impl Args {
    pub(super) fn run(self, output: Output) -> Result<()> {
        check_paths(&self.game.config, &[&self.html])?;
        let (base, mut warnings) = self.game.base()?;
        let game = base.with(&self.game.overrides());
        let age = self.age.map_or_else(|| Age::from_days(self.days.unwrap_or_default()), Age);
        let cargo = game.climate.cargo(&self.cargo)?;
        let quote =
            Quote::new(cargo, game.indices(), Units(self.amount), Tiles(self.distance), age);
        warnings.extend(self.game.unused(&game));
        warnings.extend(quote.unwrapped_income.map(|unwrapped| {
            format!(
                "the game's 32-bit arithmetic wraps here, so it really pays {} instead of £{unwrapped}",
                pounds(quote.income)
            )
        }));
        let others = game.climate.cargoes().iter().map(|cargo| quote.for_cargo(cargo));
        let mut cargoes: Vec<_> = others.map(CargoIncome::from).collect();
        cargoes.sort_by_key(|cargo| Reverse(cargo.income));
        let report = IncomeReport {
            days: self.days.unwrap_or(age.first_day()),
            stages: quote.stages(),
            quote,
            game,
            cargoes,
            warnings,
            shows_cargoes: self.all_cargoes,
        };
        if let Some(path) = &self.html {
            income_page::write(path, &report)?;
        }
        output.print(&report)
    }
}

impl From<Quote> for CargoIncome {
    fn from(Quote { cargo, rate, time_factor, income, unwrapped_income, .. }: Quote) -> Self {
        let wraps = unwrapped_income.is_some();
        Self { label: cargo.label, name: cargo.name, rate, time_factor, income, wraps }
    }
}

impl IncomeReport {
    pub(super) fn factors(&self) -> Table {
        let Self { quote, game, .. } = self;
        let (cargo, days) = (quote.cargo, counted(self.days.into(), "day"));
        let rate = if game.inflation {
            let index = f64::from(quote.payment) / 65536.0;
            format!("{} × {index:.4} for {}", cargo.base_rate, inflation_in_words(game))
        } else {
            "the cargo's base rate, with no inflation".to_owned()
        };
        let mut table = Table::new(["factor", "value", "why"]);
        for (factor, value, why) in [
            (
                "amount",
                Cell::number(quote.amount),
                format!("{} ({}), {} climate", cargo.name, cargo.label, game.climate),
            ),
            ("distance", Cell::number(quote.distance), "tiles, along x plus along y".to_owned()),
            (
                "time factor",
                Cell::number(quote.time_factor),
                format!("of 255, at age {}: {days} aboard, in periods of 2.5 days", quote.age),
            ),
            ("rate", Cell::number(quote.rate), rate),
        ] {
            table.row([Cell::text(factor), value, Cell::text(why)]);
        }
        table
    }

    pub(super) fn formula(&self) -> String {
        let Quote { amount, distance, time_factor, rate, income, .. } = self.quote;
        let product = format!("{amount} × {distance} × {time_factor} × {rate} / 2^21");
        match self.quote.unwrapped_income {
            Some(unwrapped) => format!("{product} = {unwrapped}, but it wraps to {income}."),
            None if self.quote.fresh_income <= income => {
                format!("{product} = {income}, rounded down.")
            }
            None => format!(
                "{product} = {income}, rounded down. At age 0 it would pay {}.",
                pounds(self.quote.fresh_income)
            ),
        }
    }

    pub(super) fn stage_table(&self) -> Table {
        let mut table = Table::new(["from day", "the time factor", ""]);
        for start in &self.stages {
            let change = match start.stage {
                Stage::Grace => "is 255",
                Stage::Slow => "falls by 1 a period",
                Stage::Fast => "falls by 2 a period",
                _ => "fades from 31 to 1/16",
            };
            let mark = if start.stage == self.quote.stage { "← this delivery" } else { "" };
            table.row([Cell::number(start.day), Cell::text(change), Cell::text(mark)]);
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
                Cell::number(cargo.income),
                Cell::text(if cargo.wraps { "wraps" } else { "" }),
            ]);
        }
        table
    }
}

impl Report for IncomeReport {
    fn text(&self, text: &mut Text) {
        text.push("income: ").toned(Tone::Strong, pounds(self.quote.income)).line("");
        text.warnings(&self.warnings);
        text.gap().table(&self.factors()).gap().line(self.formula());
        text.gap().table(&self.stage_table());
        if self.shows_cargoes {
            text.heading("The same delivery of each cargo").table(&self.cargo_table());
        }
    }
}
