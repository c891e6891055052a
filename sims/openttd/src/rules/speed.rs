//! Speed, and the units in which the game shows it (saves 10.1).

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::RuleError;

/// A speed in the game's own unit, which is 1/1.6 mph.
///
/// ```
/// use sametick_openttd::{Speed, SpeedUnit};
/// assert_eq!(Speed(952).shown(SpeedUnit::KilometresPerHour), 957.0);
/// assert_eq!(Speed::from_shown(595.0, SpeedUnit::MilesPerHour)?, Speed(953));
/// # Ok::<(), sametick_openttd::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Speed(pub u16);

/// A unit in which the game shows speeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SpeedUnit {
    /// `imperial`.
    MilesPerHour,
    /// `metric`.
    KilometresPerHour,
    /// `si`.
    MetresPerSecond,
    /// `knots`.
    Knots,
    /// `gameunits`, shown to a tenth.
    TilesPerDay,
    /// `gameunits` in wallclock mode, shown to a tenth.
    TilesPerSecond,
}

impl SpeedUnit {
    /// The first spelling of each unit is the one displayed.
    const SPELLINGS: [(&str, Self); 13] = [
        ("mph", Self::MilesPerHour),
        ("km/h", Self::KilometresPerHour),
        ("kmh", Self::KilometresPerHour),
        ("kph", Self::KilometresPerHour),
        ("m/s", Self::MetresPerSecond),
        ("knots", Self::Knots),
        ("knot", Self::Knots),
        ("kn", Self::Knots),
        ("kt", Self::Knots),
        ("tiles/day", Self::TilesPerDay),
        ("tiles/s", Self::TilesPerSecond),
        ("tiles/sec", Self::TilesPerSecond),
        ("tiles/second", Self::TilesPerSecond),
    ];

    /// The unit written `mph`, `km/h`, `m/s`, `knots`, `tiles/day` or `tiles/s`, in any letter case.
    pub(crate) fn spelt(text: &str) -> Option<Self> {
        let found = Self::SPELLINGS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|(_, unit)| unit)
    }

    fn factor(self) -> f64 {
        match self {
            Self::MilesPerHour => 1.0,
            Self::KilometresPerHour => 1.609_344,
            Self::MetresPerSecond => 0.447_04,
            Self::Knots => 0.868_976,
            Self::TilesPerDay => 0.578_125,
            Self::TilesPerSecond => 0.289_352,
        }
    }
}

impl fmt::Display for SpeedUnit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = Self::SPELLINGS.into_iter().find(|(_, unit)| unit == self);
        f.pad(found.map_or("", |(name, _)| name))
    }
}

impl Speed {
    /// The number that the game shows.
    pub fn shown(self, unit: SpeedUnit) -> f64 {
        let whole = ((10.0 * f64::from(self.0) * unit.factor()).floor() / 16.0).floor();
        match unit {
            SpeedUnit::TilesPerDay | SpeedUnit::TilesPerSecond => whole / 10.0,
            _ => whole,
        }
    }

    /// The greatest speed that shows as no more than this number, so that a time worked out from
    /// it is a lower bound.
    pub fn from_shown(number: f64, unit: SpeedUnit) -> Result<Self, RuleError> {
        if !(number > 0.0 && number < Self(u16::MAX).shown(unit)) {
            return Err(RuleError::Impossible(
                "a speed must be above 0, and below the game's greatest, which is 65,917 km/h",
            ));
        }
        let mut speed = 0;
        for bit in (0..u16::BITS).rev() {
            if Self(speed | 1 << bit).shown(unit) <= number {
                speed |= 1 << bit;
            }
        }
        Ok(Self(speed))
    }
}
