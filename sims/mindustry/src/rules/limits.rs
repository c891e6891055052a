//! The limits on a world's numbers. Each lies well beyond what the game produces, and together
//! they keep every rule finite.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::RuleError;

pub(crate) const SIDE: RangeInclusive<i64> = 1..=32_768;
pub(crate) const BUILDINGS: usize = 1_000_000;
/// Payload conveyors and routers: more than the largest schematic has room for.
pub(crate) const NESTING: usize = 2000;
pub(crate) const SUPPLY: RangeInclusive<f32> = 0.0..=1e9;
pub(crate) const DELTA: RangeInclusive<f32> = 0.001..=60.0;
/// The integers that the binary64 clock holds exactly.
pub(crate) const TIME: RangeInclusive<i64> = 0..=1 << 53;
pub(crate) const POWER: RangeInclusive<f32> = 0.0..=1.0;
pub(crate) const SCALE: RangeInclusive<f32> = 1.0..=100.0;
pub(crate) const DURATION: RangeInclusive<f32> = 0.0..=f32::MAX;
pub(crate) const CHARGE: RangeInclusive<f32> = 0.0..=1e9;
pub(crate) const AMOUNT: RangeInclusive<i32> = 0..=i32::MAX;
pub(crate) const SPEED: RangeInclusive<f32> = 0.0001..=1e6;
/// At 1, a duct would take its `progress` modulo 0.
pub(crate) const DUCT_SPEED: RangeInclusive<f32> = 1.001..=1e6;
pub(crate) const HEAT: RangeInclusive<f32> = 0.0..=1e6;
pub(crate) const CRAFT_TIME: RangeInclusive<f32> = 0.001..=1e9;
pub(crate) const ITEM_CAPACITY: RangeInclusive<i32> = 0..=1_000_000;
pub(crate) const LIQUID_CAPACITY: RangeInclusive<f32> = 0.001..=1e9;

/// Returns `value` if it lies in `range`, which a NaN never does.
pub(crate) fn check<T: PartialOrd + Display>(
    name: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, RuleError> {
    if range.contains(&value) {
        return Ok(value);
    }
    let [found, low, high] = [&value, range.start(), range.end()].map(|number| {
        let digits = number.to_string();
        match digits.parse::<f32>() {
            Ok(huge) if digits.len() > 20 => format!("{huge:e}"),
            _ => digits,
        }
    });
    Err(RuleError::OutOfRange { name, found, allowed: format!("{low} to {high}") })
}
