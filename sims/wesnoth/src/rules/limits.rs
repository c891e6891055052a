//! A unit's most hit points, and the experience that it needs (spec 4.1).

use serde::{Deserialize, Serialize};

use super::catalog::Catalog;
use super::facts::saturate;
use super::facts::stock::{Change, Effect};
use super::facts::unit_type::UnitType;

pub(crate) const AMLA_HP: i32 = 3;
pub(crate) const AMLA_XP: Change = Change { add: 0, percent: 20, per_level: false };

/// What a unit has won in play, on top of its type and traits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Gains {
    /// Hit points from feeding.
    pub(crate) fed: i32,
    /// How often it took `amla_default`.
    pub(crate) amlas: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) max_hp: i32,
    pub(crate) max_xp: i32,
}

impl Limits {
    pub(crate) fn of<'a>(
        catalog: &Catalog,
        facts: &UnitType,
        effects: impl Iterator<Item = &'a Effect>,
        gains: Gains,
    ) -> Self {
        let needed = (i64::from(facts.xp) * i64::from(catalog.experience_percent()) + 50) / 100;
        let mut limits = Self { max_hp: facts.hp.max(1), max_xp: saturate(needed).max(1) };
        for effect in effects {
            match effect {
                Effect::Hp(change) => limits.max_hp = change.applied(limits.max_hp, facts.level),
                Effect::Xp(change) => limits.max_xp = change.applied(limits.max_xp, facts.level),
                _ => {}
            }
        }
        limits.max_hp = limits.max_hp.saturating_add(gains.fed).max(1);
        (0..gains.amlas).fold(limits, |limits, _| limits.after_amla())
    }

    /// After one `amla_default`.
    pub(crate) fn after_amla(self) -> Self {
        Self {
            max_hp: self.max_hp.saturating_add(AMLA_HP),
            max_xp: AMLA_XP.applied(self.max_xp, 0),
        }
    }
}
