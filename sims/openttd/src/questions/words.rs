//! Money, times and settings for people.

use std::fmt::Display;

use sametick_kit::render::{Cell, grouped};

use crate::analysis::Game;
use crate::{Age, Money, Speed, Ticks, Travel, VehicleKind};

/// What every time that comes from a speed leaves out.
pub(super) const LOWER_BOUND: &str = "A time from a speed is a lower bound: top speed all the way. \
    Acceleration, curves, signals, taxiing and loading only add to it.";

/// `£1,290` or `-£40`.
pub(super) fn pounds(money: Money) -> String {
    format!("{}£{}", if money < Money::ZERO { "-" } else { "" }, grouped(money.0.unsigned_abs()))
}

pub(super) fn money_cell(money: Money) -> Cell {
    Cell::number(pounds(money))
}

/// Money that only some rows have.
pub(super) fn money_cell_if(applies: bool, money: Money) -> Cell {
    if applies { money_cell(money) } else { Cell::number("") }
}

/// A number with up to so many decimals, and no zeros at their end.
pub(super) fn decimal(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

/// `12`, or `12 to 30`: a spreadsheet would take `12-30` for a date.
pub(super) fn span<T: Display + PartialEq>([least, most]: [T; 2]) -> String {
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

/// `160 km/h`, as the game shows it.
pub(super) fn speed(travel: Travel, kind: VehicleKind, speed: Speed) -> String {
    format!("{} {}", speed.shown(travel.unit(kind)), travel.unit(kind))
}

/// Times in the units that the player's game shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    pub(super) is_wallclock: bool,
}

impl Clock {
    pub(super) fn of(game: &Game) -> Self {
        Self { is_wallclock: game.travel.wallclock }
    }

    pub(super) fn unit(self) -> &'static str {
        if self.is_wallclock { "second" } else { "day" }
    }

    /// What the game calls the time over which it counts profits.
    pub(super) fn year(self) -> &'static str {
        if self.is_wallclock { "period" } else { "year" }
    }

    /// So many days, as a number of [units](Self::unit).
    pub(super) fn number(self, days: f64) -> f64 {
        if self.is_wallclock { 2.0 * days } else { days }
    }

    /// `20.76 days`, or `41.51 seconds`, or `2.77 minutes`.
    pub(super) fn time(self, days: f64) -> String {
        match self.number(days) {
            seconds @ 120.0.. if self.is_wallclock => {
                with_unit(decimal(seconds / 60.0, 2), "minute")
            }
            number => with_unit(decimal(number, 2), self.unit()),
        }
    }

    /// An age in periods, as the time aboard that it stands for.
    pub(super) fn age(self, periods: f64) -> String {
        self.ages([periods; 2])
    }

    /// The same for the least and the greatest of several ages.
    pub(super) fn ages(self, periods: [f64; 2]) -> String {
        let period = self.number(Ticks(Age::PERIOD_TICKS.into()).days());
        with_unit(span(periods.map(|periods| decimal(periods * period, 1))), self.unit())
    }
}

fn with_unit(number: String, unit: &str) -> String {
    format!("{number} {unit}{}", if number == "1" { "" } else { "s" })
}

/// Says that a best distance is the best that fits, where the map is known.
pub(super) fn on_this_map(game: &Game) -> &'static str {
    if game.map.is_some() { " on this map" } else { "" }
}

/// `no inflation`, or where the price index comes from.
pub(super) fn inflation(game: &Game) -> String {
    match game.saved {
        Some(saved) if game.indices() == saved.inflation && game.indices().payment() == 1 => {
            format!("no inflation up to {}", saved.date)
        }
        Some(saved) if game.indices() == saved.inflation => format!("the prices of {}", saved.date),
        _ if game.inflation => {
            format!("inflation to January {} at {}% interest", game.year, game.interest)
        }
        _ => "no inflation".to_owned(),
    }
}
