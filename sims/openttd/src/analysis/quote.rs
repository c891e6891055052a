//! The price of one delivery, with its factors.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Age, Cargo, Inflation, Money, Stage, Tariff, Tiles, Units, income, unwrapped_income};

/// One delivery's price, and what it is made of.
///
/// ```
/// use sametick_openttd::analysis::Quote;
/// use sametick_openttd::{Age, Climate, Inflation, Money, Stage, Tiles, Units};
/// let passengers = Climate::Temperate.cargo("passengers")?;
/// let quote = Quote::new(passengers, Inflation::default(), Units(100), Tiles(100), Age(24));
/// assert_eq!((quote.income, quote.time_factor, quote.stage), (Money(3508), 231.0, Stage::Slow));
/// # Ok::<(), sametick_openttd::UnknownCargo>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Quote {
    /// What the game pays.
    pub income: Money,
    /// The cargo.
    pub cargo: &'static Cargo,
    /// The units delivered at once.
    pub amount: Units,
    /// The distance.
    pub distance: Tiles,
    /// The cargo's age.
    pub age: Age,
    /// The payment index, in 65536ths.
    pub payment: u32,
    /// The cargo's rate after inflation.
    pub rate: i64,
    /// The weight of the age, from 255 down to 1/16. It is exact.
    pub time_factor: f32,
    /// The stretch of the curve that the age is on.
    pub stage: Stage,
    /// What the same delivery would pay at age 0.
    pub fresh_income: Money,
    /// What it would pay if the game's arithmetic did not wrap, where that differs.
    pub unwrapped_income: Option<i128>,
    #[serde(skip)]
    inflation: Inflation,
}

/// Where a stretch of a cargo's curve begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StageStart {
    /// The stretch.
    pub stage: Stage,
    /// Its first age.
    pub age: Age,
    /// Its first day.
    pub day: u32,
}

impl Quote {
    /// Prices a delivery.
    pub fn new(
        cargo: &'static Cargo,
        inflation: Inflation,
        amount: Units,
        distance: Tiles,
        age: Age,
    ) -> Self {
        let tariff = cargo.tariff().inflated(inflation);
        let paid = income(tariff, amount, distance, age);
        let unwrapped = unwrapped_income(tariff, amount, distance, age);
        Self {
            income: paid,
            cargo,
            amount,
            distance,
            age,
            payment: inflation.payment().to_bits(),
            rate: tariff.rate(),
            time_factor: tariff.time_factor(age).value().to_num(),
            stage: tariff.time_factor(age).stage(),
            fresh_income: income(tariff, amount, distance, Age(0)),
            unwrapped_income: (unwrapped != i128::from(paid.0)).then_some(unwrapped),
            inflation,
        }
    }

    /// The same delivery of another cargo.
    #[must_use]
    pub fn for_cargo(&self, cargo: &'static Cargo) -> Self {
        Self::new(cargo, self.inflation, self.amount, self.distance, self.age)
    }

    /// What the same cargo and amount would pay at another distance and age.
    pub fn income_at(&self, distance: Tiles, age: Age) -> Money {
        income(self.tariff(), self.amount, distance, age)
    }

    /// The stretches that the cargo's curve has, in order.
    pub fn stages(&self) -> Vec<StageStart> {
        let mut starts: Vec<StageStart> = Vec::new();
        // The tail begins within 225 periods of the longest grace.
        for age in (0..=480).map(Age) {
            let stage = self.tariff().time_factor(age).stage();
            if starts.last().is_none_or(|last| last.stage != stage) {
                starts.push(StageStart { stage, age, day: age.first_day() });
            }
        }
        starts
    }

    fn tariff(&self) -> Tariff {
        self.cargo.tariff().inflated(self.inflation)
    }
}
