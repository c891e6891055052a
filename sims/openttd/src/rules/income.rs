//! The price of one delivery (spec 3).

use fixed::types::{I48F16, U12F4};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Age, Inflation, Money, Tiles, Units};

const DIVISOR_BITS: u32 = 21;
/// The tail's factor counts sixteenths.
const TAIL_DIVISOR_BITS: u32 = 25;

/// What a cargo pays: its rate, and how fast it loses value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tariff {
    rate: i64,
    base_rate: i32,
    grace: u8,
    slow: u8,
}

impl Tariff {
    /// A tariff before inflation. `grace` and `slow` count ageing periods, as in
    /// [`Cargo`](crate::Cargo).
    pub const fn new(base_rate: i32, grace: u8, slow: u8) -> Self {
        Self { rate: base_rate as i64, base_rate, grace, slow }
    }

    /// The tariff with its base rate multiplied by the payment index.
    #[must_use]
    #[inline]
    pub fn inflated(self, inflation: Inflation) -> Self {
        let rate = I48F16::from(inflation.payment()) * i64::from(self.base_rate);
        Self { rate: rate.floor().to_num(), ..self }
    }

    /// The current rate.
    pub fn rate(self) -> i64 {
        self.rate
    }

    /// How much of its value cargo of this age still has.
    pub fn time_factor(self, age: Age) -> TimeFactor {
        let (factor, divisor_bits) = self.factor_and_divisor_bits(age);
        let stage = match age.0.saturating_sub(self.grace.into()) {
            _ if divisor_bits == TAIL_DIVISOR_BITS => Stage::Tail,
            0 => Stage::Grace,
            late if late <= u16::from(self.slow) => Stage::Slow,
            _ => Stage::Fast,
        };
        let value = U12F4::from_bits((factor << (TAIL_DIVISOR_BITS - divisor_bits)) as u16);
        TimeFactor { value, stage }
    }

    /// The spec's four cases as one subtraction: the tail begins where it would pass below 31.
    #[inline]
    fn factor_and_divisor_bits(self, age: Age) -> (u32, u32) {
        let late = u32::from(age.0).saturating_sub(self.grace.into());
        let lost = late + late.saturating_sub(self.slow.into());
        if lost <= 224 {
            return (255 - lost, DIVISOR_BITS);
        }
        let excess = if self.slow > 224 { late } else { lost } - 224;
        ((15_872 / (excess + 32)).max(1), TAIL_DIVISOR_BITS)
    }
}

/// The stretches of the curve along which cargo loses value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stage {
    /// The factor is 255.
    Grace,
    /// It falls by 1 each period.
    Slow,
    /// It falls by 2 each period.
    Fast,
    /// It is below 31, and falls ever more slowly to 1/16.
    Tail,
}

/// The weight of a delivery's age in its price: 255 when it is fresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeFactor {
    value: U12F4,
    stage: Stage,
}

impl TimeFactor {
    /// The factor, from 255 down to 1/16.
    pub fn value(self) -> U12F4 {
        self.value
    }

    /// The stretch of the curve that it is on.
    pub fn stage(self) -> Stage {
        self.stage
    }
}

/// What the game pays for one delivery.
///
/// ```
/// use sametick_openttd::{Age, Climate, Money, Tiles, Units, income};
/// let coal = Climate::Temperate.cargo("coal")?.tariff();
/// assert_eq!(income(coal, Units(20), Tiles(100), Age(100)), Money(913));
/// # Ok::<(), sametick_openttd::UnknownCargo>(())
/// ```
#[inline]
pub fn income(tariff: Tariff, amount: Units, distance: Tiles, age: Age) -> Money {
    let (factor, divisor_bits) = tariff.factor_and_divisor_bits(age);
    // QUIRK: the product, the rate and the result each wrap at 32 bits (spec 3, `income-extremes`).
    let product = amount.0.wrapping_mul(distance.0).wrapping_mul(factor) as i32;
    let exact = i64::from(product) * i64::from(tariff.rate as i32);
    Money(((exact >> divisor_bits) as i32).into())
}

/// What [`income`] would be if nothing wrapped. Where the two differ, the game has overflowed.
pub fn unwrapped_income(tariff: Tariff, amount: Units, distance: Tiles, age: Age) -> i128 {
    let (factor, divisor_bits) = tariff.factor_and_divisor_bits(age);
    let product = i128::from(amount.0) * i128::from(distance.0) * i128::from(factor);
    product.saturating_mul(tariff.rate.into()) >> divisor_bits
}

/// What a vehicle is credited for a transfer (spec 7.1). `uncredited` is the cargo's [`income`]
/// there, less the share that it carries; `feeder_share` is in per cent.
#[inline]
pub fn transfer_credit(uncredited: Money, feeder_share: u8) -> Money {
    Money((uncredited * feeder_share.into()).0 / 100)
}

/// What the game asks a NewGRF's profit callback (spec 3.1).
pub fn callback_argument(amount: Units, distance: Tiles, age: Age) -> u32 {
    distance.0.min(0xFFFF) | amount.0.min(0xFF) << 16 | u32::from(age.0.min(0xFF)) << 24
}

/// What the game pays when a NewGRF's profit callback gives this `answer`, or `None` if the
/// callback declines, so that [`income`] applies.
///
/// ```
/// use sametick_openttd::{Money, Tariff, Units, callback_income};
/// assert_eq!(callback_income(Tariff::new(7938, 7, 255), Units(20), 4096), Some(Money(79_380)));
/// assert_eq!(callback_income(Tariff::new(7938, 7, 255), Units(20), 0xFFFF), None);
/// ```
pub fn callback_income(tariff: Tariff, amount: Units, answer: u16) -> Option<Money> {
    let multiplier = i32::from((answer << 1) as i16 >> 1);
    let product = Money(tariff.rate) * multiplier.wrapping_mul(amount.0 as i32).into();
    (answer != u16::MAX).then_some(Money(product.0 / 8192))
}
