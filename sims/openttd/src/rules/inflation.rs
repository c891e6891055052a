//! The two price indices (spec 4).

use std::ops::Range;

use fixed::types::{U16F16, U48F16};
use serde::{Deserialize, Serialize};

use crate::{Rng, RuleError};

const YEARS: Range<u32> = 1920..2090;
const CAP: U16F16 = U16F16::from_bits(i32::MAX as u32);
/// A month's growth at one per cent a year.
const MONTHLY: U48F16 = U48F16::from_bits(54);

/// The indices of prices and of cargo payment, in 16.16 fixed point.
///
/// ```
/// use sametick_openttd::{Climate, Inflation};
/// let inflation = Inflation::at_start_of(1950, 2);
/// assert_eq!(inflation.payment().to_bits(), 87_946);
/// assert_eq!(Climate::Temperate.cargo("coal")?.tariff().inflated(inflation).rate(), 7938);
/// # Ok::<(), sametick_openttd::UnknownCargo>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(u8, u32, u32)", into = "(u8, u32, u32)")]
pub struct Inflation {
    interest: u8,
    prices: U16F16,
    payment: U16F16,
}

impl Inflation {
    /// The first year in which prices no longer grow.
    pub(crate) const END_YEAR: u32 = YEARS.end;

    /// Both indices at 1. The game's menus allow an `interest` of 2 to 4 per cent.
    pub const fn none(interest: u8) -> Self {
        Self { interest, prices: U16F16::ONE, payment: U16F16::ONE }
    }

    /// The indices of a running game, neither of which may reach 32768.
    pub fn new(interest: u8, prices: U16F16, payment: U16F16) -> Result<Self, RuleError> {
        for (what, index) in [("`prices`", prices), ("`payment`", payment)] {
            RuleError::unless_within(what, index.to_bits(), 0, CAP.to_bits().into())?;
        }
        Ok(Self { interest, prices, payment })
    }

    /// The indices in January of `year` with inflation on. They are the same whether the game
    /// starts then or has been played until then.
    pub fn at_start_of(year: u32, interest: u8) -> Self {
        let mut inflation = Self::none(interest);
        inflation.grow(12 * year.min(YEARS.end).saturating_sub(YEARS.start));
        inflation
    }

    /// Starts a game, which makes one draw whether or not inflation is `on`.
    pub fn start_game(year: u32, interest: u8, on: bool, rng: &mut Rng) -> Self {
        rng.discard(1, "the recession timer");
        if on { Self::at_start_of(year, interest) } else { Self::none(interest) }
    }

    /// Plays `months` with inflation on, all counted as in `year`. Only 1920 to 2089 inflate.
    pub fn play(&mut self, year: u32, months: u32) {
        if YEARS.contains(&year) {
            self.grow(months);
        }
    }

    pub(crate) fn at_interest(self, interest: u8) -> Self {
        Self { interest, ..self }
    }

    /// The interest rate, in per cent.
    pub fn interest(self) -> u8 {
        self.interest
    }

    /// The index of prices. It affects cargo only by stopping inflation at its cap.
    pub fn prices(self) -> U16F16 {
        self.prices
    }

    /// The index that multiplies cargo rates.
    pub fn payment(self) -> U16F16 {
        self.payment
    }

    /// An index stands still or grows exponentially, so this ends within some 20,000 months.
    fn grow(&mut self, months: u32) {
        let grown = |index: U16F16, per_cent: u8| {
            let index = U48F16::from(index);
            let grown = index + index * (MONTHLY * u64::from(per_cent));
            grown.saturating_to_num::<U16F16>().min(CAP)
        };
        for _ in 0..months {
            let next = Self {
                interest: self.interest,
                prices: grown(self.prices, self.interest),
                payment: grown(self.payment, self.interest.saturating_sub(1)),
            };
            if self.prices == CAP || self.payment == CAP || next == *self {
                return;
            }
            *self = next;
        }
    }
}

impl Default for Inflation {
    fn default() -> Self {
        Self::none(2)
    }
}

/// The interest, and the bits of the two indices.
impl TryFrom<(u8, u32, u32)> for Inflation {
    type Error = RuleError;

    fn try_from((interest, prices, payment): (u8, u32, u32)) -> Result<Self, RuleError> {
        Self::new(interest, U16F16::from_bits(prices), U16F16::from_bits(payment))
    }
}

impl From<Inflation> for (u8, u32, u32) {
    fn from(inflation: Inflation) -> Self {
        (inflation.interest, inflation.prices.to_bits(), inflation.payment.to_bits())
    }
}
