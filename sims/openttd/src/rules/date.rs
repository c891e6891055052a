//! The game's two calendars (saves 4.1).

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

const MONTHS: [(&str, u32); 12] = [
    ("January", 31),
    ("February", 28),
    ("March", 31),
    ("April", 30),
    ("May", 31),
    ("June", 30),
    ("July", 31),
    ("August", 31),
    ("September", 30),
    ("October", 31),
    ("November", 30),
    ("December", 31),
];
/// The Gregorian calendar repeats after these.
const DAYS_IN_400_YEARS: u32 = 146_097;

/// A day of the game. It is displayed as its month and year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Date {
    /// The days since 1 January of year 0.
    pub days: u32,
    /// The year.
    pub year: u32,
    /// The month, from 1 to 12.
    pub month: u8,
}

impl Date {
    /// A day of the Gregorian calendar, in which year 0 is a leap year.
    pub fn from_days(days: u32) -> Self {
        let mut year = days / DAYS_IN_400_YEARS * 400;
        let mut left = days % DAYS_IN_400_YEARS;
        while left >= 365 + leap_days(year) {
            left -= 365 + leap_days(year);
            year += 1;
        }
        let mut month = 1;
        for (_, usual) in MONTHS {
            let length = if month == 2 { usual + leap_days(year) } else { usual };
            if left < length {
                break;
            }
            left -= length;
            month += 1;
        }
        Self { days, year, month }
    }

    /// A day of the economy in wallclock mode, whose years have twelve months of 30 days.
    pub fn from_wallclock_days(days: u32) -> Self {
        Self { days, year: days / 360, month: (days % 360 / 30 + 1) as u8 }
    }
}

fn leap_days(year: u32) -> u32 {
    u32::from(year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400)))
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (month, _) = MONTHS[usize::from(self.month.clamp(1, 12) - 1)];
        write!(f, "{month} {}", self.year)
    }
}
