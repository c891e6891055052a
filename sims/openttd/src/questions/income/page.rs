//! The page of `sametick openttd income --html`.

use maud::html;
use sametick_kit::render::{BarChart, LineChart, Page, counted, warning_notes};

use super::IncomeAnswer;
use crate::analysis::Quote;
use crate::questions::words::pounds;
use crate::{Age, Tiles};

const POINTS: u64 = 400;
const DAYS_PER_PERIOD: f64 = 2.5;

/// Evenly spread whole numbers from 0 to `last`.
fn samples(last: u32) -> impl Iterator<Item = u32> {
    let steps = POINTS.min(last.into()).max(1);
    (0..=steps).map(move |step| (u64::from(last) * step / steps) as u32)
}

impl IncomeAnswer {
    fn against_time(&self, quote: &Quote, last_day: u32) -> impl Iterator<Item = (f64, f64)> {
        // A point for each age, so that the line is not a blur of tiny stairs.
        samples(Age::from_days(last_day).0.into()).map(move |age| {
            let income = quote.income_at(quote.distance, Age(age as u16));
            (self.clock().number(f64::from(age) * DAYS_PER_PERIOD), income.0 as f64)
        })
    }

    fn against_distance(&self) -> LineChart {
        let Self { quote, exact_days, .. } = self;
        let best = self.best_distance.map(|best| best.distance.0);
        let farthest = quote.distance.0.saturating_mul(4).max(100).max(best.unwrap_or(0) * 3 / 2);
        let point =
            |tiles: u32, age| (f64::from(tiles), quote.income_at(Tiles(tiles), age).0 as f64);
        let mut chart = LineChart::new("distance in tiles", "income in £");
        let same_time = samples(farthest).map(|tiles| point(tiles, quote.age));
        chart.series(format!("always in {}", self.clock().time(*exact_days)), same_time);
        if quote.distance.0 > 0 && *exact_days > 0.0 {
            let same_speed = samples(farthest).map(|tiles| {
                let days = exact_days * f64::from(tiles) / f64::from(quote.distance.0);
                point(tiles, Age((days / DAYS_PER_PERIOD) as u16))
            });
            chart.series("always at this speed, so that farther takes longer", same_speed);
        }
        chart.mark(quote.distance.0.into(), "this delivery");
        if let Some(best) = best {
            chart.mark(best.into(), "best");
        }
        chart
    }

    pub(super) fn plots(&self) -> Page {
        let quote = &self.quote;
        let clock = self.clock();
        let shown_day = self.days.min(Age::MAX.first_day());
        let tail = self.stages.last().map_or(0, |start| start.day);
        let last_day = (tail.max(shown_day) * 5 / 4).next_multiple_of(100);

        let mut by_time = LineChart::new(format!("{}s aboard", clock.unit()), "income in £");
        by_time.mark(clock.number(shown_day.into()), "this delivery");
        let mut by_cargo = by_time.clone();
        by_time.series("", self.against_time(quote, last_day));
        for cargo in self.game.climate.cargoes() {
            by_cargo.series(cargo.name, self.against_time(&quote.for_cargo(cargo), last_day));
        }
        let bars = self.cargoes.iter().map(|cargo| (cargo.label, cargo.income.0 as f64));

        let body = html! {
            (warning_notes(&self.warnings))
            @for note in self.travel_notes() { p { (note) } }
            (self.factors())
            p { (self.formula()) }
            h2 { "Income against " (clock.unit()) "s" }
            (by_time)
            (self.stage_table())
            h2 { "Income against distance" }
            (self.against_distance())
            h2 { "The same delivery of each cargo" }
            (BarChart::new("cargo", "income in £", bars))
            (by_cargo)
            (self.cargo_table())
        };
        let amount = quote.amount;
        let name = quote.cargo.name;
        let income = pounds(quote.income);
        let tiles = counted(quote.distance.0.into(), "tile");
        let time = clock.time(self.exact_days);
        Page::new(format!("{income} for {amount} {name} over {tiles} in {time}"), body)
    }
}
