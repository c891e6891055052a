//! The Gregorian calendar.

use std::fmt;

use serde::{Deserialize, Serialize};

const DAYS_IN_400_YEARS: i64 = 146_097;
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/// A day of the game's calendar, which is the Gregorian.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Date(i32);

impl Date {
    /// The date, if the calendar has it.
    pub fn new(day: i32, month: i32, year: i32) -> Option<Self> {
        let year = i64::from(year);
        if !(1..=12).contains(&month) || !(1..=month_length(month, year)).contains(&day) {
            return None;
        }
        let before: i32 = (1..month).map(|earlier| month_length(earlier, year)).sum();
        i32::try_from(days_before(year) + i64::from(before + day)).ok().map(Self)
    }

    /// Its number, where 1 January of the year 1 is day 1.
    pub fn days_since_epoch(self) -> i32 {
        self.0
    }

    /// The day, month and year.
    pub fn parts(self) -> [i32; 3] {
        let year = self.year();
        let mut day = self.day_of_year();
        let mut month = 1;
        while day > month_length(month, year) {
            day -= month_length(month, year);
            month += 1;
        }
        [day, month, year as i32]
    }

    pub(crate) fn after(self, days: i32) -> Self {
        Self(self.0.saturating_add(days))
    }

    /// From 1.
    pub(crate) fn day_of_year(self) -> i32 {
        (i64::from(self.0) - days_before(self.year())) as i32
    }

    fn year(self) -> i64 {
        let days = i64::from(self.0);
        let mut year = (days * 400).div_euclid(DAYS_IN_400_YEARS) - 1;
        while days_before(year + 1) < days {
            year += 1;
        }
        year
    }
}

fn days_before(year: i64) -> i64 {
    let past = year - 1;
    past * 365 + past.div_euclid(4) - past.div_euclid(100) + past.div_euclid(400)
}

fn month_length(month: i32, year: i64) -> i32 {
    match month {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [day, month, year] = self.parts();
        write!(f, "{day} {} {year}", MONTHS[month as usize - 1])
    }
}
