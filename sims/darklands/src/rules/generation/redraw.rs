//! Dice that are thrown again until they suit.

use crate::{Rng, RuleError};

/// The bound of the loops that redraw a die of up to six sides, which have none in the original.
/// The generator never withholds a face for this long; `tests/it/redraws.rs` checks every state.
const MOST_REDRAWS: usize = 256;

/// Throws a die until `accepts` takes it.
pub(super) fn redraw(
    rng: &mut Rng,
    sides: i16,
    decides: &'static str,
    accepts: impl Fn(i32) -> bool,
) -> Result<i32, RuleError> {
    ((0..MOST_REDRAWS).map(|_| rng.die(sides, decides)).find(|&face| accepts(face)))
        .ok_or(RuleError::BadRequest("a die was redrawn 256 times and never accepted"))
}
