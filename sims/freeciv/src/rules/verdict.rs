//! Answers to requirements: yes, no, or a reason why there is none.

use super::ids::{AssumptionId, BuildingId};

/// How many `obsolete_by` requirements may be judged for one requirement of an effect.
pub(super) const MOST_OBSOLESCENCE_TESTS: u32 = 256;

/// Why a question has no answer.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Doubt {
    /// Nobody has said whether a condition is true. `yes_if` is the truth that favours a yes.
    Unassumed { key: AssumptionId, yes_if: bool },
    /// Buildings make each other obsolete without end.
    Tangled(BuildingId),
    /// It asks about a tile that was not given.
    UnknownLand,
}

pub(crate) type Verdict = Result<bool, Doubt>;

pub(super) fn not(verdict: Verdict) -> Verdict {
    match verdict {
        Ok(answer) => Ok(!answer),
        Err(Doubt::Unassumed { key, yes_if }) => Err(Doubt::Unassumed { key, yes_if: !yes_if }),
        Err(other) => Err(other),
    }
}

/// The verdict on a requirement, given that on its condition.
#[inline]
pub(super) fn as_required(condition: Verdict, present: bool) -> Verdict {
    if present { condition } else { not(condition) }
}

/// Whether every verdict is yes. A doubt matters only if no other verdict is no, so the order of a
/// requirement table never decides whether an assumption is needed.
#[inline]
pub(super) fn all(verdicts: impl IntoIterator<Item = Verdict>) -> Verdict {
    let mut answer = Ok(true);
    for verdict in verdicts {
        match verdict {
            Ok(true) => {}
            Ok(false) => return Ok(false),
            Err(tangle @ Doubt::Tangled(_)) => return Err(tangle),
            Err(doubt) => answer = answer.and(Err(doubt)),
        }
    }
    answer
}
