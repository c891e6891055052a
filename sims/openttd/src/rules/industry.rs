//! Industries that take cargo and convert it (spec 8.1 and 8.3).

use std::sync::LazyLock;

use fixed::types::{I24F8, U8F8, U24F8};
use sametick_core::UnknownName;
use serde::{Deserialize, Serialize};

use super::cargo::by_climate;
use crate::{Climate, IndustryId, Label, Owner, RuleError};

const MOST_SLOTS: i64 = 16;

static TYPES: LazyLock<[Vec<IndustryType>; 4]> =
    LazyLock::new(|| by_climate(include_str!("../../data/industries.json")));

#[derive(Deserialize)]
struct IndustryType {
    name: &'static str,
    inputs: Vec<Label>,
    outputs: Vec<Label>,
    multipliers: Vec<Vec<u16>>,
}

/// An industry that accepts cargo.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Industry {
    /// Its id.
    pub id: IndustryId,
    /// The cargoes that it takes, at most 16.
    pub inputs: Vec<Label>,
    /// The cargoes that it makes, at most 16.
    pub outputs: Vec<Label>,
    /// For each input, how much of each output a unit becomes, in 8.8 fixed point.
    pub multipliers: Vec<Vec<U8F8>>,
    /// The only owner whose stations may supply it.
    pub exclusive_supplier: Option<Owner>,
    /// For each input, the units that are not yet converted.
    pub stock: Vec<u16>,
    /// For each output, the units that wait to be taken away.
    pub output: Vec<u16>,
}

impl Industry {
    /// An empty industry that turns a unit of any input into a unit of every output.
    pub fn new(id: IndustryId, inputs: Vec<Label>, outputs: Vec<Label>) -> Self {
        Self {
            id,
            multipliers: vec![vec![U8F8::ONE; outputs.len()]; inputs.len()],
            exclusive_supplier: None,
            stock: vec![0; inputs.len()],
            output: vec![0; outputs.len()],
            inputs,
            outputs,
        }
    }

    /// An empty industry of one of the climate's default types, named in any letter case.
    ///
    /// ```
    /// use sametick_openttd::{Climate, Industry, IndustryId};
    /// let mill = Industry::of_type(IndustryId(1), Climate::Temperate, "steel mill")?;
    /// assert_eq!((mill.inputs[0].as_str(), mill.outputs[0].as_str()), ("IORE", "STEL"));
    /// # Ok::<(), sametick_core::UnknownName>(())
    /// ```
    pub fn of_type(id: IndustryId, climate: Climate, name: &str) -> Result<Self, UnknownName> {
        let types = &TYPES[climate as usize];
        let kind =
            types.iter().find(|kind| kind.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
                UnknownName::new("industry", name, types.iter().map(|kind| kind.name))
            })?;
        let multipliers = multipliers_from_bits(&kind.multipliers);
        Ok(Self { multipliers, ..Self::new(id, kind.inputs.clone(), kind.outputs.clone()) })
    }

    pub(crate) fn check_slots(inputs: &[Label], outputs: &[Label]) -> Result<(), RuleError> {
        RuleError::unless_within("the number of `inputs`", inputs.len(), 0, MOST_SLOTS)?;
        RuleError::unless_within("the number of `outputs`", outputs.len(), 0, MOST_SLOTS)
    }

    pub(super) fn check(&self, climate: Climate) -> Result<(), RuleError> {
        Self::check_slots(&self.inputs, &self.outputs)?;
        let inputs = self.inputs.len();
        let outputs = self.outputs.len();
        for &label in self.inputs.iter().chain(&self.outputs) {
            climate.labelled(label)?;
        }
        RuleError::unless_length("entries of `stock`, one per input", self.stock.len(), inputs)?;
        RuleError::unless_length(
            "entries of `output`, one per output",
            self.output.len(),
            outputs,
        )?;
        let rows = self.multipliers.len();
        RuleError::unless_length("rows of `multipliers`, one per input", rows, inputs)?;
        self.multipliers.iter().try_for_each(|row| {
            RuleError::unless_length("multipliers in a row, one per output", row.len(), outputs)
        })
    }

    /// The units that it takes through a station of this owner, or `None` if it is passed over.
    pub(super) fn offer(&mut self, cargo: Label, units: u32, supplier: Owner) -> Option<u32> {
        let slot = self.inputs.iter().position(|&input| input == cargo)?;
        if self.exclusive_supplier.is_some_and(|only| only != supplier) {
            return None;
        }
        let taken = units.min((u16::MAX - self.stock[slot]).into());
        self.stock[slot] += taken as u16;
        Some(taken)
    }

    pub(super) fn convert(&mut self) {
        for (stock, multipliers) in self.stock.iter_mut().zip(&self.multipliers) {
            for (output, &multiplier) in self.output.iter_mut().zip(multipliers) {
                // QUIRK: a product of 2^31 or more turns negative (spec 8.3, `network-staged-huge`).
                let made: I24F8 = (U24F8::from(multiplier) * u32::from(*stock)).wrapping_to_num();
                let sum = i32::from(*output) + made.round_to_zero().to_num::<i32>();
                *output = sum.clamp(0, u16::MAX.into()) as u16;
            }
            *stock = 0;
        }
    }
}

pub(crate) fn multipliers_from_bits(rows: &[Vec<u16>]) -> Vec<Vec<U8F8>> {
    rows.iter().map(|row| row.iter().copied().map(U8F8::from_bits).collect()).collect()
}
