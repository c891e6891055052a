//! The page of `sametick openttd income --html`.

use std::path::Path;

use anyhow::Result;
use maud::html;
use sametick_openttd::analysis::Quote;
use sametick_openttd::{Age, Tiles};

use super::income::IncomeReport;
use super::pounds;
use crate::cli::kit::{BarChart, LineChart, counted, warning_notes, write_page};

const POINTS: u64 = 400;

/// Evenly spread whole numbers from 0 to `last`.
fn samples(last: u32) -> impl Iterator<Item = u32> {
    let steps = POINTS.min(last.into()).max(1);
    (0..=steps).map(move |step| (u64::from(last) * step / steps) as u32)
}

fn against_days(quote: &Quote, last_day: u32) -> impl Iterator<Item = (f64, f64)> {
    // A point for each age, so that the line is not a blur of tiny stairs.
    samples(Age::from_days(last_day).0.into()).map(|age| {
        let age = Age(age as u16);
        (f64::from(age.0) * 2.5, quote.income_at(quote.distance, age).0 as f64)
    })
}

fn against_distance(quote: &Quote, days: u32) -> LineChart {
    let farthest = quote.distance.0.saturating_mul(4).max(100);
    let point = |tiles: u32, age| (f64::from(tiles), quote.income_at(Tiles(tiles), age).0 as f64);
    let mut chart = LineChart::new("distance in tiles", "income in £");
    let same_time = samples(farthest).map(|tiles| point(tiles, quote.age));
    chart.series(format!("always in {}", counted(days.into(), "day")), same_time);
    if quote.distance.0 > 0 && days > 0 {
        let same_speed = samples(farthest).map(|tiles| {
            let days = u64::from(days) * u64::from(tiles) / u64::from(quote.distance.0);
            point(tiles, Age::from_days(days.try_into().unwrap_or(u32::MAX)))
        });
        chart.series("always at this speed, so that farther takes longer", same_speed);
    }
    chart.mark(quote.distance.0.into(), "this delivery");
    chart
}

pub(super) fn write(path: &Path, report: &IncomeReport) -> Result<()> {
    let IncomeReport { quote, days, .. } = report;
    let shown_day = (*days).min(Age::MAX.first_day());
    let tail = report.stages.last().map_or(0, |start| start.day);
    let last_day = (tail.max(shown_day) * 5 / 4).next_multiple_of(100);

    let mut by_days = LineChart::new("days aboard", "income in £");
    by_days.series("", against_days(quote, last_day)).mark(shown_day.into(), "this delivery");
    let mut by_cargo = LineChart::new("days aboard", "income in £");
    for cargo in report.game.climate.cargoes() {
        by_cargo.series(cargo.name, against_days(&quote.for_cargo(cargo), last_day));
    }
    by_cargo.mark(shown_day.into(), "this delivery");
    let bars = report.cargoes.iter().map(|cargo| (cargo.label, cargo.income.0 as f64));

    let (tiles, time) = (counted(quote.distance.0.into(), "tile"), counted((*days).into(), "day"));
    let (amount, name, income) = (quote.amount, quote.cargo.name, pounds(quote.income));
    let body = html! {
        (warning_notes(&report.warnings))
        (report.factors())
        p { (report.formula()) }
        h2 { "Income against days" }
        (by_days)
        (report.stage_table())
        h2 { "Income against distance" }
        (against_distance(quote, *days))
        h2 { "The same delivery of each cargo" }
        (BarChart::new("cargo", "income in £", bars))
        (by_cargo)
        (report.cargo_table())
    };
    write_page(path, &format!("{income} for {amount} {name} over {tiles} in {time}"), body)
}
