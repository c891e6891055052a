//! The answer of `sametick openttd plan`, as text, a page and rows.

use maud::html;
use sametick_kit::Answer;
use sametick_kit::render::{Cell, LineChart, Page, Table, Text, Tone, grouped, warning_notes};
use schemars::JsonSchema;
use serde::Serialize;

use crate::analysis::{Estimate, Game, Payoff, Trip, Turnaround};
use crate::questions::words::{self, Clock, LOWER_BOUND, decimal, money_cell, pounds};
use crate::{Cargo, Money, Ticks, Tiles};

const POINTS: u32 = 300;

/// What [`Plan`](super::Plan) gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlanAnswer {
    /// The cargo.
    pub cargo: &'static Cargo,
    /// Each vehicle over each distance, in the order given.
    pub services: Vec<PlannedService>,
    /// Whether they come back full.
    pub both_ways: bool,
    /// The days in what is called a year: 365, or 360 in wallclock mode.
    pub year_days: f64,
    /// The settings.
    pub game: Game,
    /// What was ignored, and why the game may differ.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(super) distances: usize,
    #[serde(skip)]
    pub(super) turnaround: Turnaround,
}

/// One vehicle over one distance.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PlannedService {
    /// Its kind and speed, in words.
    pub vehicle: String,
    /// The distance as it was given.
    pub trip: Trip,
    /// The most that it earns.
    #[serde(flatten)]
    pub estimate: Estimate,
}

impl PlanAnswer {
    fn clock(&self) -> Clock {
        Clock::of(&self.game)
    }

    fn best(&self) -> &PlannedService {
        let best = self.services.iter().rev().max_by_key(|it| it.estimate.profit_a_year);
        best.expect("a plan has a speed and a distance")
    }

    /// One service for each vehicle. A given round trip leaves each distance its own time at
    /// stations, so then all of them.
    fn vehicles(&self) -> impl Iterator<Item = (String, &Estimate)> {
        let differ = matches!(self.turnaround, Turnaround::RoundTrip(_)) && self.distances > 1;
        let step = if differ { 1 } else { self.distances };
        self.services.iter().step_by(step).map(move |PlannedService { vehicle, trip, estimate }| {
            let name =
                if differ { format!("{vehicle}, stops as over {trip}") } else { vehicle.clone() };
            (name, estimate)
        })
    }

    fn headline(&self) -> String {
        let PlannedService { vehicle, trip, estimate } = self.best();
        let profit = pounds(estimate.profit_a_year);
        let year = self.clock().year();
        let straight = if matches!(trip, Trip::Distance(_)) { " straight" } else { "" };
        format!("At most {profit} a {year}: {vehicle} over {trip}{straight} tiles")
    }

    fn conditions(&self) -> String {
        let stops = match self.turnaround {
            Turnaround::Stops(Ticks(0)) => "no time at stations".to_owned(),
            Turnaround::Stops(stops) => format!("{} at stations", self.clock().time(stops.days())),
            Turnaround::RoundTrip(whole) => {
                format!("a round trip of {}", self.clock().time(whole.days()))
            }
        };
        format!(
            "{}, {} climate, {}, full {}, {stops}",
            self.cargo.name,
            self.game.climate,
            words::inflation(&self.game),
            if self.both_ways { "both ways" } else { "one way" }
        )
    }

    fn table(&self) -> Table {
        let clock = self.clock();
        let a_year = format!("a {}", clock.year());
        let mut table = Table::new([
            "vehicle",
            "units",
            "tiles",
            "one way",
            "if diagonal",
            "a load",
            "round trip",
            &a_year,
            "less costs",
        ]);
        for PlannedService { vehicle, trip, estimate } in &self.services {
            let diagonal = estimate.travel.diagonal.map(|time| clock.time(time.days));
            table.row([
                Cell::text(vehicle),
                Cell::number(grouped(estimate.capacity.0)),
                Cell::number(trip),
                Cell::number(clock.time(estimate.travel.least.days)),
                Cell::number(diagonal.unwrap_or_default()),
                money_cell(estimate.income),
                Cell::number(clock.time(estimate.round_trip_days)),
                money_cell(estimate.income_a_year),
                money_cell(estimate.profit_a_year),
            ]);
        }
        table
    }

    fn best_heading(&self) -> String {
        format!("The straight distance that pays best{}", words::on_this_map(&self.game))
    }

    fn best_distances(&self) -> Table {
        let clock = self.clock();
        let a_year = format!("a {}", clock.year());
        let profit = format!("profit a {}", clock.year());
        let mut table = Table::new(["vehicle", "best for", "tiles", "one way", "a load", &profit]);
        for (name, estimate) in self.vehicles() {
            let bests = [
                (a_year.as_str(), estimate.best_for_a_year),
                ("a load", Some(estimate.best_for_a_load)),
            ];
            for (measure, best) in bests {
                let Some(best) = best else { continue };
                table.row([
                    Cell::text(&name),
                    Cell::text(measure),
                    Cell::number(grouped(best.distance.0)),
                    Cell::number(clock.time(best.days)),
                    money_cell(best.income),
                    money_cell(best.profit_a_year),
                ]);
            }
        }
        table
    }

    fn advice(&self) -> String {
        let year = self.clock().year();
        if self.services.iter().all(|service| service.estimate.best_for_a_year.is_none()) {
            format!(
                "Give --stops or --round-trip for the best distance for a {year}: without stops, all short ones pay alike."
            )
        } else {
            format!(
                "The best for a {year} counts when vehicles are scarce, and the best for a load when cargo is."
            )
        }
    }

    /// Each vehicle's `measure` over straight distances, up to a little past the last that matters.
    fn chart(
        &self,
        label: &str,
        measure: fn(Payoff) -> Money,
        best: fn(&Estimate) -> Option<Payoff>,
    ) -> LineChart {
        let estimates = self.services.iter().map(|service| &service.estimate);
        let reach =
            |it: &Estimate| it.distance.max(best(it).map_or(Tiles(0), |best| best.distance));
        let farthest = estimates.map(reach).max().unwrap_or_default().0.max(20) * 3 / 2;
        let mut chart = LineChart::new("straight distance in tiles", label);
        for (name, estimate) in self.vehicles() {
            let distances = (1..=farthest).step_by(farthest.div_ceil(POINTS) as usize);
            let point = |tiles| (f64::from(tiles), measure(estimate.at(Tiles(tiles))).0 as f64);
            chart.series(name, distances.map(point));
        }
        let mut planned: Vec<Tiles> = self.services.iter().map(|it| it.estimate.distance).collect();
        planned.sort_unstable();
        planned.dedup();
        for tiles in planned {
            chart.mark(tiles.0.into(), tiles);
        }
        chart
    }
}

impl Answer for PlanAnswer {
    fn text(&self, text: &mut Text) {
        text.toned(Tone::Strong, self.headline()).line("").line(self.conditions());
        text.warnings(&self.warnings);
        text.gap().table(&self.table());
        text.heading(self.best_heading()).table(&self.best_distances());
        text.gap().line(self.advice()).line(LOWER_BOUND);
    }

    fn page(&self) -> Option<Page> {
        let year = self.clock().year();
        let body = html! {
            p.faint { (self.conditions()) }
            (warning_notes(&self.warnings))
            (self.table())
            p.faint { (LOWER_BOUND) }
            h2 { "Profit a " (year) " against distance" }
            (self.chart(&format!("£ a {year}"), |it| it.profit_a_year, |it| it.best_for_a_year))
            h2 { "A load's income against distance" }
            (self.chart("£ a load", |it| it.income, |it| Some(it.best_for_a_load)))
            h2 { (self.best_heading()) }
            (self.best_distances())
            p { (self.advice()) }
        };
        Some(Page::new(self.headline(), body))
    }

    fn spreadsheet(&self) -> Option<Table> {
        let mut table = Table::new([
            "vehicle",
            "capacity",
            "trip",
            "distance",
            "days",
            "income",
            "round_trip_days",
            "loads_a_year",
            "income_a_year",
            "running_cost",
            "profit_a_year",
        ]);
        for PlannedService { vehicle, trip, estimate } in &self.services {
            table.row([
                Cell::text(vehicle),
                Cell::number(estimate.capacity),
                Cell::text(trip),
                Cell::number(estimate.distance),
                Cell::number(decimal(estimate.travel.least.days, 2)),
                Cell::number(estimate.income),
                Cell::number(decimal(estimate.round_trip_days, 2)),
                Cell::number(decimal(estimate.loads_a_year, 2)),
                Cell::number(estimate.income_a_year),
                Cell::number(estimate.running_cost),
                Cell::number(estimate.profit_a_year),
            ]);
        }
        Some(table)
    }
}
