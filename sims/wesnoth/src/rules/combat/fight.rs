//! A fight as plain numbers.

use std::ops::Index;

use schemars::JsonSchema;
use serde::Serialize;

use crate::rules::facts::saturate;

/// One of the two fighters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The one that began it.
    #[default]
    Attacker,
    /// The other.
    Defender,
}

impl Role {
    /// The attacker, then the defender.
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    /// The opponent's role.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Attacker => Self::Defender,
            Self::Defender => Self::Attacker,
        }
    }
}

/// A fighter's numbers at the start of a fight (spec 5.2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fighter {
    /// The place of its weapon, or `None` if it is unarmed.
    pub weapon: Option<usize>,
    /// Its chance to hit, in percent.
    pub chance: i32,
    /// The damage of a hit.
    pub damage: i32,
    /// The damage of a hit once it is slowed.
    pub slowed_damage: i32,
    /// Its strikes in a round.
    pub strikes: i32,
    /// The percentage of the damage done that it gains.
    pub drain_share: i32,
    /// What it gains with every hit.
    pub drain_constant: i32,
    /// Whether its hit slows the opponent.
    pub slows: bool,
    /// Whether its hit poisons the opponent.
    pub poisons: bool,
    /// Whether its hit petrifies the opponent.
    pub petrifies: bool,
    /// Whether its kill raises a unit.
    pub plagues: bool,
    /// Its hit points.
    pub hp: i32,
    /// Its hit points at full health.
    pub max_hp: i32,
    /// Whether it is slowed already.
    pub slowed: bool,
    /// Whether it is poisoned already.
    pub poisoned: bool,
}

impl Fighter {
    pub(crate) fn drains(&self) -> bool {
        self.drain_share != 0 || self.drain_constant != 0
    }

    /// Its hit points after a hit of its own that took `done` from the victim.
    pub(crate) fn after_draining(&self, hp: i32, done: i32) -> i32 {
        let share = i64::from(done) * i64::from(self.drain_share) / 100;
        saturate(i64::from(hp) + share + i64::from(self.drain_constant)).clamp(1, self.max_hp)
    }

    pub(crate) fn hit_chance(&self) -> f64 {
        f64::from(self.chance) / 100.0
    }
}

/// Both fighters' numbers, once weapons are chosen. Index it with a [`Role`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fight {
    pub(super) fighters: [Fighter; 2],
    pub(super) rounds: i32,
    pub(super) leader: Role,
}

impl Fight {
    /// The most rounds that it lasts: 1 without berserk.
    pub fn rounds(&self) -> i32 {
        self.rounds
    }

    /// Who strikes first.
    pub fn leader(&self) -> Role {
        self.leader
    }

    /// The strikes of one round: who makes each, and how many it has made before.
    pub(crate) fn round(&self) -> impl Iterator<Item = (Role, i32)> {
        let turns = self.fighters[0].strikes.max(self.fighters[1].strikes);
        let order = [self.leader, self.leader.other()];
        let all = (0..2 * turns).map(move |turn| (order[turn as usize % 2], turn / 2));
        all.filter(|&(role, made)| made < self[role].strikes)
    }

    /// Whether a fighter is slowed, given whether it has been hit.
    pub(crate) fn is_slowed(&self, role: Role, struck: bool) -> bool {
        self[role].slowed || (struck && self[role.other()].slows)
    }

    /// A fighter's damage, given whether it has been hit.
    pub(crate) fn damage(&self, role: Role, struck: bool) -> i32 {
        if self.is_slowed(role, struck) { self[role].slowed_damage } else { self[role].damage }
    }
}

impl Index<Role> for Fight {
    type Output = Fighter;

    fn index(&self, role: Role) -> &Fighter {
        &self.fighters[role as usize]
    }
}
