//! What the policy `smart` makes of an unmet requirement.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Requirement;

/// Why an entry is postponed. It serialises as the original's signal spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// A technology is missing.
    NeedTech,
    /// A building is missing.
    NeedBuilding,
    /// A building is in the way.
    HaveBuilding,
    /// Another government is needed.
    NeedGovernment,
    /// This government forbids it.
    HaveGovernment,
    /// An extra, such as a river, is missing.
    NeedExtra,
    /// An extra is in the way.
    HaveExtra,
    /// A terrain is missing.
    NeedTerrain,
    /// A terrain is in the way.
    HaveTerrain,
    /// A terrain flag is missing.
    NeedTerrainflag,
    /// A terrain flag is in the way.
    HaveTerrainflag,
    /// The city is too small, or too large.
    NeedMinsize,
}

/// What becomes of an entry that cannot be built.
pub(super) enum Fate {
    Purge,
    Postpone(Option<Reason>),
}

/// `None` for a requirement outside the table of section 9.
pub(super) fn smart_fate(unmet: &Requirement) -> Option<Fate> {
    let at = |range: &str| unmet.range.eq_ignore_ascii_case(range);
    let (need, have) = match unmet.kind.to_ascii_lowercase().as_str() {
        "tech" if unmet.present => return Some(Fate::Postpone(Some(Reason::NeedTech))),
        "tech" | "terrainclass" => return Some(Fate::Purge),
        "nation" if at("Player") => return Some(Fate::Purge),
        "building" if at("Local") => return Some(Fate::Purge),
        "building" => (Reason::NeedBuilding, Reason::HaveBuilding),
        "gov" => (Reason::NeedGovernment, Reason::HaveGovernment),
        "extra" => (Reason::NeedExtra, Reason::HaveExtra),
        "terrain" => (Reason::NeedTerrain, Reason::HaveTerrain),
        "terrainflag" => (Reason::NeedTerrainflag, Reason::HaveTerrainflag),
        "minsize" => (Reason::NeedMinsize, Reason::NeedMinsize),
        _ => return None,
    };
    Some(Fate::Postpone(Some(if unmet.present { need } else { have })))
}
