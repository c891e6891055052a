//! Why the rules refuse to go on.

use sametick_core::{OverBudget, UnknownName};

use super::ids::{CityId, PlayerId};
use super::output::OutputEffect;
use super::requirement::EffectType;

/// A request that the rules cannot carry out. A turn that fails may have been partly played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// No city has this id.
    #[error("there is no city {0}")]
    NoSuchCity(CityId),
    /// A city has this id already.
    #[error("there is already a city {0}")]
    CityExists(CityId),
    /// No player has this number.
    #[error("there is no player {0}")]
    NoSuchPlayer(PlayerId),
    /// A name that the ruleset does not have.
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    /// An id that came from another ruleset.
    #[error("a {0} belongs to another ruleset")]
    ForeignId(&'static str),
    /// A number, or the length of a list, is outside its range.
    #[error("{what} is {found}, and must be from {least} to {most}")]
    #[non_exhaustive]
    OutOfRange {
        /// The number's name.
        what: &'static str,
        /// What it was.
        found: i64,
        /// The least allowed.
        least: i64,
        /// The most allowed.
        most: i64,
    },
    /// A total depends on a condition that the city does not [assume](crate::City::assume).
    #[error("{effect} depends on `{key}`, which cannot be judged here: assume it true or false")]
    #[non_exhaustive]
    Unjudged {
        /// The total that was needed.
        effect: EffectType,
        /// The condition, as [`Ruleset::assumption`](crate::Ruleset::assumption) takes it.
        key: String,
    },
    /// A total includes an effect that a policy multiplies, and has no
    /// [override](crate::City::overrides).
    #[error("{effect} is scaled by the multiplier `{multiplier}`: override its total")]
    #[non_exhaustive]
    Multiplier {
        /// The total that was needed.
        effect: EffectType,
        /// The multiplier's name.
        multiplier: String,
    },
    /// Buildings that all stand make each other obsolete, in a circle or a very long chain.
    #[error("whether `{0}` is obsolete depends on itself, or on more than 256 requirements")]
    TangledObsolescence(String),
    /// What the original does here is not established.
    #[error("the original's behaviour is not established for {0}")]
    Unspecified(&'static str),
    /// The work is more than the budget allows.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
    /// An output depends on a condition that has not been [assumed](crate::output::Realm::assume).
    #[error("{effect} depends on `{key}`, which cannot be judged here: assume it true or false")]
    #[non_exhaustive]
    UnjudgedOutput {
        /// The total that was needed.
        effect: OutputEffect,
        /// The condition.
        key: String,
        /// The truth under which the effect that asked may apply.
        applies_if: bool,
    },
    /// A total asks about the land under a city whose [centre](crate::output::Town::centre) was
    /// not given.
    #[error("{0} asks about the land under a city, which was not given")]
    UnknownCentre(OutputEffect),
    /// Several cities have the name that was given.
    #[error("several cities are named `{name}`; give one of their ids: {}", listed(.ids))]
    #[non_exhaustive]
    SharedName {
        /// The name.
        name: String,
        /// The cities.
        ids: Vec<CityId>,
    },
}

fn listed(ids: &[CityId]) -> String {
    super::names::few_of(&ids.iter().map(CityId::to_string).collect::<Vec<_>>(), ", ")
}

pub(crate) fn check_range(
    what: &'static str,
    found: impl TryInto<i64>,
    range: std::ops::RangeInclusive<i32>,
) -> Result<(), RuleError> {
    let found = found.try_into().unwrap_or(i64::MAX);
    let least = i64::from(*range.start());
    let most = i64::from(*range.end());
    if (least..=most).contains(&found) {
        return Ok(());
    }
    Err(RuleError::OutOfRange { what, found, least, most })
}
