//! Speeds, times, trips and vehicles, as players write them in flags and route files.

use std::fmt;
use std::str::FromStr;

use sametick_core::UnknownName;

use crate::{RuleError, Speed, SpeedUnit, TICKS_PER_DAY, Ticks, Tiles, VehicleKind};

/// `160km/h` as 160 and `km/h`.
fn number_and_unit(text: &str) -> Option<(f64, &str)> {
    let text = text.trim();
    let end = text.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(text.len());
    Some((text[..end].parse().ok()?, text[end..].trim_start()))
}

/// A speed as the game shows it: `160`, `100 mph` or `5.7tiles/day`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShownSpeed {
    /// The number.
    pub number: f64,
    /// Its unit, if one is written.
    pub unit: Option<SpeedUnit>,
}

impl ShownSpeed {
    /// The greatest speed that shows as no more than this. A bare number is in the `usual` unit.
    pub fn speed(self, usual: SpeedUnit) -> Result<Speed, RuleError> {
        Speed::from_shown(self.number, self.unit.unwrap_or(usual))
    }
}

impl FromStr for ShownSpeed {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let parsed = number_and_unit(text).and_then(|(number, unit)| match unit {
            "" => Some(Self { number, unit: None }),
            _ => Some(Self { number, unit: Some(SpeedUnit::spelt(unit)?) }),
        });
        parsed.ok_or(RuleError::Malformed {
            expected: "a speed such as 160, or with a unit: km/h, mph, m/s, knots, tiles/day or tiles/s",
        })
    }
}

impl fmt::Display for ShownSpeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.unit {
            Some(unit) => write!(f, "{} {unit}", self.number),
            None => write!(f, "{}", self.number),
        }
    }
}

/// A time in days, or in wallclock mode's seconds or minutes: `45`, `45d`, `90s` or `1.5min`. It is
/// rounded to a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Duration(pub Ticks);

impl Duration {
    const DAYS_PER_MINUTE: f64 = 30.0;

    /// So many of wallclock mode's minutes.
    pub fn from_minutes(minutes: f64) -> Result<Self, RuleError> {
        Self::from_days(minutes * Self::DAYS_PER_MINUTE)
    }

    fn from_days(days: f64) -> Result<Self, RuleError> {
        if !(0.0..=f64::from(u32::MAX)).contains(&days) {
            return Err(RuleError::Impossible("a time must be from 0 to 4,294,967,295 days"));
        }
        Ok(Self(Ticks((days * f64::from(TICKS_PER_DAY)).round() as u64)))
    }
}

impl FromStr for Duration {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        match number_and_unit(&text.to_ascii_lowercase()) {
            Some((days, "" | "d" | "day" | "days")) => Self::from_days(days),
            Some((seconds, "s" | "sec" | "second" | "seconds")) => Self::from_days(seconds / 2.0),
            Some((minutes, "min" | "minute" | "minutes")) => Self::from_minutes(minutes),
            _ => Err(RuleError::Malformed { expected: "a time such as 45 (days), 90s or 1.5min" }),
        }
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d", self.0.days())
    }
}

/// How far apart two stations are: `120`, or `80x40`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trip {
    /// Only the sum of both differences is known. It is taken as a straight line.
    Distance(Tiles),
    /// The differences in x and in y.
    Sides(u32, u32),
}

impl Trip {
    /// The distance that is paid for.
    pub fn distance(self) -> Tiles {
        let (dx, dy) = self.sides();
        Tiles(dx) + Tiles(dy)
    }

    pub(super) fn sides(self) -> (u32, u32) {
        match self {
            Self::Distance(Tiles(tiles)) => (tiles, 0),
            Self::Sides(dx, dy) => (dx, dy),
        }
    }
}

impl FromStr for Trip {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let tiles = |text: &str| text.trim().parse::<u16>().ok().map(u32::from);
        let parsed = match text.split_once(['x', 'X', '×']) {
            Some((dx, dy)) => tiles(dx).zip(tiles(dy)).map(|(dx, dy)| Self::Sides(dx, dy)),
            None => tiles(text).map(|sum| Self::Distance(Tiles(sum))),
        };
        parsed.ok_or(RuleError::Malformed {
            expected: "up to 65535 tiles, such as 120, or the differences in x and y, such as 80x40",
        })
    }
}

impl fmt::Display for Trip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Distance(tiles) => write!(f, "{tiles}"),
            Self::Sides(dx, dy) => write!(f, "{dx}x{dy}"),
        }
    }
}

/// A word for a kind of vehicle, such as `bus` or `plane`, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VehicleWord(&'static str, VehicleKind);

impl VehicleWord {
    const ALL: [Self; 10] = [
        Self("truck", VehicleKind::Road),
        Self("lorry", VehicleKind::Road),
        Self("bus", VehicleKind::Road),
        Self("tram", VehicleKind::Road),
        Self("road", VehicleKind::Road),
        Self("train", VehicleKind::Train),
        Self("ship", VehicleKind::Ship),
        Self("aircraft", VehicleKind::Aircraft),
        Self("plane", VehicleKind::Aircraft),
        Self("helicopter", VehicleKind::Aircraft),
    ];

    /// The kind that it names.
    pub fn kind(self) -> VehicleKind {
        self.1
    }
}

impl FromStr for VehicleWord {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let found = Self::ALL.into_iter().find(|word| word.0.eq_ignore_ascii_case(text));
        found.ok_or_else(|| UnknownName::new("vehicle", text, Self::ALL.map(|word| word.0)))
    }
}

impl fmt::Display for VehicleWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}
