//! The `observe` list that scenarios and the line protocol share.

use sametick_core::{Outcome, Session, SimError, Value, Wanted};

/// Keeping a draw and writing it as JSON takes about 150 ns.
const LISTED_DRAW_WORK: u64 = 20;

/// Performs a step and reports only the `observed` keys, or all if there is no list. A sim may
/// report more than is wanted, so the rest is dropped here. The draws that are kept are paid for.
pub(crate) fn step_observing(
    session: &mut Session,
    skip: u64,
    op: &Value,
    observed: Option<&[String]>,
    keep_draws: usize,
) -> Result<Outcome, SimError> {
    let keys: Option<Vec<&str>> = observed.map(|keys| keys.iter().map(String::as_str).collect());
    let wanted = keys.as_deref().map_or(Wanted::All, Wanted::Keys);
    let mut outcome = session.step(skip, op, wanted, keep_draws)?;
    (session.spend(outcome.draws.len() as u64 * LISTED_DRAW_WORK))
        .map_err(|error| SimError::from(error).within("in"))?;
    if let (Some(observed), Value::Object(entries)) = (observed, &mut outcome.out) {
        entries.retain(|(key, _)| observed.contains(key));
    }
    Ok(outcome)
}
