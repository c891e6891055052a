//! The `observe` list that scenarios and the line protocol share.

use sametick_core::{Outcome, Session, SimError, Value, Wanted};

/// Performs a step and reports only the `observed` keys, or all if there is no list. A sim may
/// report more than is wanted, so the rest is dropped here.
pub(crate) fn step_observing(
    session: &mut Session,
    skip: u64,
    op: &Value,
    observed: Option<&[String]>,
    keep_draws: usize,
) -> Result<Outcome, SimError> {
    let Some(observed) = observed else { return session.step(skip, op, Wanted::All, keep_draws) };
    let keys: Vec<&str> = observed.iter().map(String::as_str).collect();
    let mut outcome = session.step(skip, op, Wanted::Keys(&keys), keep_draws)?;
    if let Value::Object(entries) = &mut outcome.out {
        entries.retain(|(key, _)| observed.contains(key));
    }
    Ok(outcome)
}
