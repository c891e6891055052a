//! Weapons and their specials.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of a unit's weapons.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Attack {
    /// Its name, which need not be unique.
    pub name: String,
    /// Usually `melee` or `ranged`. Only a weapon of the same range answers it.
    pub range: String,
    /// The damage type, such as `blade`.
    #[serde(rename = "type")]
    pub damage_type: String,
    /// The damage of a hit.
    pub damage: i32,
    /// The strikes in a round.
    pub strikes: i32,
    /// Added to its own chance to hit.
    #[serde(skip_serializing_if = "is_zero")]
    pub accuracy: i32,
    /// Taken from the opponent's chance to hit.
    #[serde(skip_serializing_if = "is_zero")]
    pub parry: i32,
    /// Whether the unit can attack with it.
    #[serde(skip_serializing_if = "is_true")]
    pub offered: bool,
    /// Whether the unit can defend with it.
    #[serde(skip_serializing_if = "is_true")]
    pub answers: bool,
    /// Its specials, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub specials: Vec<Special>,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            name: String::new(),
            range: String::new(),
            damage_type: String::new(),
            damage: 0,
            strikes: 0,
            accuracy: 0,
            parry: 0,
            offered: true,
            answers: true,
            specials: Vec::new(),
        }
    }
}

/// A weapon special, such as charge or magical.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Special {
    /// Its tag, such as `damage` or `chance_to_hit`.
    pub kind: String,
    /// Specials of one kind and id do not stack.
    pub id: String,
    /// Replaces the base number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<i32>,
    /// Is added to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub add: Option<i32>,
    /// Is taken from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sub: Option<i32>,
    /// Multiplies it, in hundredths.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub multiply: Option<i32>,
    /// Divides it, in hundredths.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divide: Option<i32>,
    /// A swarm's strikes with no hit points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swarm_attacks_min: Option<i32>,
    /// A swarm's strikes at full health.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swarm_attacks_max: Option<i32>,
    /// `self` (the default), `opponent`, `both`, `attacker` or `defender`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apply_to: Option<String>,
    /// `offense` or `defense`, if it acts in only one of its owner's roles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active_on: Option<String>,
    /// Whether `value` only ever raises the base number.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cumulative: bool,
    /// The unit type that a plague raises.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub raises: Option<String>,
    /// What else must hold for it to act.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<Condition>,
}

/// The condition of a [`Special`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Condition {
    /// The opponent has an enemy directly behind it.
    Flanked,
    /// A filter or formula that is not modelled. The special never acts, and is reported.
    Unknown,
}

/// The kinds of special that the rules know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Attacks,
    Berserk,
    ChanceToHit,
    Damage,
    Drains,
    FirstStrike,
    HealOnHit,
    Petrifies,
    Plague,
    Poison,
    Slow,
    Stun,
    Swarm,
}

impl Special {
    pub(crate) fn known_kind(&self) -> Option<Kind> {
        Some(match self.kind.as_str() {
            "attacks" => Kind::Attacks,
            "berserk" => Kind::Berserk,
            "chance_to_hit" => Kind::ChanceToHit,
            "damage" => Kind::Damage,
            "drains" => Kind::Drains,
            "firststrike" => Kind::FirstStrike,
            "heal_on_hit" => Kind::HealOnHit,
            "petrifies" => Kind::Petrifies,
            "plague" => Kind::Plague,
            "poison" => Kind::Poison,
            "slow" => Kind::Slow,
            "stun" => Kind::Stun,
            "swarm" => Kind::Swarm,
            _ => return None,
        })
    }
}

fn is_zero(number: &i32) -> bool {
    *number == 0
}

fn is_true(flag: &bool) -> bool {
    *flag
}
