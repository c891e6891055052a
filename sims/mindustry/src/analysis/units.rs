//! The units that a schematic releases.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::Warning;
use super::warning::if_any;
use crate::{Building, Kind, Unit, World};

/// The units of one type that left the factory.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UnitFlow {
    /// The type.
    #[serde(rename = "name")]
    pub unit: Unit,
    /// How many in the whole run.
    pub total: u64,
    /// The rate over the whole run.
    pub per_minute: f64,
    /// The rate once settled.
    pub settled_per_minute: f64,
}

/// `at_half` has the totals of `settled_seconds` before the end of a run of `seconds`.
pub(super) fn flows(
    end: &World,
    at_half: &BTreeMap<Unit, u64>,
    seconds: f64,
    settled_seconds: f64,
) -> Vec<UnitFlow> {
    let flow = |(unit, total): (Unit, u64)| UnitFlow {
        unit,
        total,
        per_minute: 60.0 * total as f64 / seconds,
        settled_per_minute: 60.0 * (total - at_half.get(&unit).unwrap_or(&0)) as f64
            / settled_seconds,
    };
    end.units().map(flow).collect()
}

/// Why a unit plant's figures say little.
pub(super) fn warnings(end: &World, flows: &[UnitFlow], settled_seconds: f64) -> Vec<Warning> {
    /// With fewer in the settled half, one unit more or less changes the rate by a third.
    const FEW: f64 = 3.5;

    let mut warnings = Vec::new();
    let has = |kind| end.buildings().any(|it| it.kind() == kind);
    if !has(Kind::UnitFactory) {
        let idle = end.buildings().filter(|it| it.kind() == Kind::Reconstructor);
        warnings.extend(if_any(idle.map(|it| it.at()), Warning::NoUnitFactory));
    } else if flows.is_empty() {
        let time = |it: Building<'_>| it.stats().construct_time;
        let slowest = end.buildings().map(time).fold(0.0, f32::max);
        warnings.push(Warning::NoUnits(f64::from(slowest) / 60.0));
    }
    let few = flows.iter().filter(|flow| flow.settled_per_minute * settled_seconds / 60.0 < FEW);
    warnings.extend(few.map(|flow| Warning::FewUnits(flow.unit)));
    warnings
}
