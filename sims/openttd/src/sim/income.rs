//! `openttd.income` (spec 9.1).

use std::collections::BTreeMap;

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo, Value};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{GAME, RngSetup, VERSION, inflation_work};
use crate::{
    Age, Climate, Inflation, Label, Money, Rng, Tariff, Tiles, Units, callback_argument,
    callback_income, income,
};

/// The work of one entry of a curve, most of it reporting.
const POINT_WORK: u64 = 10;

/// The price of one delivery, and inflation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct IncomeSim {
    rng: Rng,
    climate: Climate,
    tariffs: BTreeMap<Label, Tariff>,
    inflation: Inflation,
}

/// The `setup` of `openttd.income`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct IncomeSetup {
    rng: RngSetup,
    #[serde(default)]
    climate: Climate,
}

/// An operation of `openttd.income`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct IncomeOp(Op);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
enum Op {
    /// Prices one delivery: 0 for a cargo that the climate lacks. `callback` is the answer of a
    /// NewGRF's profit callback.
    Income { cargo: Label, amount: Units, distance: Tiles, age: Age, callback: Option<u16> },
    /// Prices a delivery at each age from the first of `ages` to the last.
    Curve { cargo: Label, amount: Units, distance: Tiles, ages: [u16; 2] },
    /// Replaces the numbers of an existing cargo.
    SetCargo { cargo: Label, base_rate: i32, grace: u8, slow: u8 },
    /// Starts a game. Changed cargoes stay changed.
    Start { year: u32, interest: u8, inflation: bool },
    /// Plays months of inflation, all counted as in `year`.
    Inflate { year: u32, months: u32 },
}

/// The `out` of `openttd.income`.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct IncomeObservation {
    /// What the delivery pays.
    #[serde(skip_serializing_if = "Option::is_none")]
    income: Option<Money>,
    /// What the profit callback is asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    callback_argument: Option<u32>,
    /// What the delivery pays at each age.
    #[serde(skip_serializing_if = "Option::is_none")]
    incomes: Option<Vec<Money>>,
    /// The index of prices, in 65536ths.
    #[serde(skip_serializing_if = "Option::is_none")]
    prices: Option<u32>,
    /// The index of cargo payment, in 65536ths.
    #[serde(skip_serializing_if = "Option::is_none")]
    payment: Option<u32>,
    /// Each cargo's current rate.
    #[serde(skip_serializing_if = "Option::is_none")]
    rates: Option<BTreeMap<Label, i64>>,
}

impl IncomeSim {
    /// A cargo that the climate lacks pays nothing.
    fn tariff(&self, cargo: Label) -> Tariff {
        self.tariffs.get(&cargo).unwrap_or(&Tariff::new(0, 0, 0)).inflated(self.inflation)
    }
}

impl Sim for IncomeSim {
    const INFO: SimInfo =
        SimInfo::new("openttd.income", "The price of one delivery, and inflation")
            .original(GAME, VERSION)
            .evidence(&[Evidence::Called])
            .example(include_str!("../../scenarios/income.toml"));
    type Setup = IncomeSetup;
    type Op = IncomeOp;
    type Observation = IncomeObservation;
    type State = Self;

    fn new(
        IncomeSetup { rng, climate }: IncomeSetup,
        _: &mut Context<'_>,
    ) -> Result<Self, SimError> {
        let tariffs = climate.cargoes().iter().map(|cargo| (cargo.label, cargo.tariff())).collect();
        Ok(Self { rng: rng.start(), climate, tariffs, inflation: Inflation::default() })
    }

    fn apply(
        &mut self,
        op: IncomeOp,
        context: &mut Context<'_>,
    ) -> Result<IncomeObservation, SimError> {
        let mut out = IncomeObservation::default();
        match op.0 {
            Op::Income { cargo, amount, distance, age, callback } => {
                let tariff = self.tariff(cargo);
                let answered = callback.and_then(|answer| callback_income(tariff, amount, answer));
                out.income =
                    Some(answered.unwrap_or_else(|| income(tariff, amount, distance, age)));
                out.callback_argument = callback.map(|_| callback_argument(amount, distance, age));
                return Ok(out);
            }
            Op::Curve { cargo, amount, distance, ages: [first, last] } => {
                if first > last {
                    return Err(SimError::invalid("the first age is above the last").within("ages"));
                }
                context.spend(POINT_WORK * u64::from(last - first))?;
                let tariff = self.tariff(cargo);
                let incomes = (first..=last).map(|age| income(tariff, amount, distance, Age(age)));
                out.incomes = Some(incomes.collect());
                return Ok(out);
            }
            Op::SetCargo { cargo, base_rate, grace, slow } => {
                let known = self.climate.labelled(cargo);
                known.map_err(|error| SimError::invalid(error).within("cargo"))?;
                self.tariffs.insert(cargo, Tariff::new(base_rate, grace, slow));
            }
            Op::Start { year, interest, inflation } => {
                context.spend(inflation_work(12 * 170))?;
                self.inflation = Inflation::start_game(year, interest, inflation, &mut self.rng);
            }
            Op::Inflate { year, months } => {
                context.spend(inflation_work(months))?;
                self.inflation.play(year, months);
            }
        }
        out.prices = Some(self.inflation.prices().to_bits());
        out.payment = Some(self.inflation.payment().to_bits());
        out.rates = Some(self.tariffs.keys().map(|&it| (it, self.tariff(it).rate())).collect());
        Ok(out)
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        Some(&mut self.rng)
    }

    fn rng_setup(seed: u64) -> Option<Value> {
        RngSetup::for_sweep(seed)
    }

    fn save(&self) -> Self {
        self.clone()
    }

    fn restore(state: Self, _: &mut Context<'_>) -> Result<Self, SimError> {
        let cargoes = state.climate.cargoes();
        let is_whole = state.tariffs.len() == cargoes.len()
            && cargoes.iter().all(|cargo| state.tariffs.contains_key(&cargo.label));
        if is_whole {
            Ok(state)
        } else {
            Err(SimError::invalid("the cargoes are not the climate's"))
        }
    }
}
