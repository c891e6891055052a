//! Money, units of cargo, tiles and ages.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The length of a day.
pub const TICKS_PER_DAY: u32 = 74;

/// A number that must not be mistaken for another kind of number.
macro_rules! newtype {
    ($($(#[$doc:meta])* $name:ident($inner:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[serde(transparent)]
        pub struct $name(pub $inner);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}
pub(super) use newtype;

newtype! {
    /// Whole pounds. Arithmetic saturates, as the game's does.
    Money(i64);
    /// An amount of cargo: passengers, tonnes, bags or crates. Arithmetic saturates.
    Units(u32);
    /// A distance, along the map's two axes. Arithmetic saturates.
    Tiles(u32);
    /// The ageing periods that cargo has spent aboard vehicles. Waiting at a station is free.
    Age(u16);
    /// A time, in the game's smallest steps. Arithmetic saturates.
    Ticks(u64);
}

impl Money {
    /// No money.
    pub const ZERO: Self = Self(0);
}

impl Mul<i64> for Money {
    type Output = Self;

    #[inline]
    fn mul(self, times: i64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl Neg for Money {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

/// Sums and differences that stop at the ends of their range.
macro_rules! saturating_sums {
    ($($name:ident),*) => {$(
        impl Add for $name {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl Sub for $name {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
                amounts.fold(Self(0), Add::add)
            }
        }
    )*};
}
saturating_sums!(Money, Units, Tiles, Ticks);

impl Age {
    /// The age at which cargo stops ageing.
    pub const MAX: Self = Self(u16::MAX);

    /// The ageing period of the default vehicles: two and a half days.
    pub const PERIOD_TICKS: u16 = 185;

    /// The whole default periods in so many days aboard.
    ///
    /// A vehicle's counter runs even while it is empty, so in play the age may be one more.
    ///
    /// ```
    /// use sametick_openttd::Age;
    /// assert_eq!(Age::from_days(60), Age(24));
    /// assert_eq!(Age(24).first_day(), 60);
    /// ```
    pub fn from_days(days: u32) -> Self {
        Self::from_ticks(Ticks::from_days(days))
    }

    /// The whole default periods in so many ticks aboard. In play the age may be one more.
    pub fn from_ticks(ticks: Ticks) -> Self {
        u16::try_from(ticks.0 / u64::from(Self::PERIOD_TICKS)).map_or(Self::MAX, Self)
    }

    /// The fewest days for which [`from_days`](Self::from_days) gives this age.
    pub fn first_day(self) -> u32 {
        (u32::from(self.0) * u32::from(Self::PERIOD_TICKS)).div_ceil(TICKS_PER_DAY)
    }
}

impl Ticks {
    /// So many days.
    pub const fn from_days(days: u32) -> Self {
        Self(days as u64 * TICKS_PER_DAY as u64)
    }

    /// So many of wallclock mode's seconds, of which a day has two.
    pub const fn from_seconds(seconds: u32) -> Self {
        Self(seconds as u64 * TICKS_PER_DAY as u64 / 2)
    }

    /// The time in days.
    pub fn days(self) -> f64 {
        self.0 as f64 / f64::from(TICKS_PER_DAY)
    }

    /// The time in wallclock mode's seconds.
    pub fn seconds(self) -> f64 {
        2.0 * self.days()
    }
}

/// A place on the map: `x`, then `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Tile(pub u16, pub u16);

impl Tile {
    /// The difference in `x` plus the difference in `y`.
    pub fn distance(self, other: Self) -> Tiles {
        Tiles(u32::from(self.0.abs_diff(other.0)) + u32::from(self.1.abs_diff(other.1)))
    }
}
