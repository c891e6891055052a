//! Fighters, predictions and units in the form of spec 9.2.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Fighter, Piece, Prediction, Role, Status};

/// A fighter's numbers at the start of the fight.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct FighterSeen {
    /// The place of its weapon, or null if it is unarmed.
    weapon: Option<usize>,
    /// Its chance to hit, in percent.
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<i32>,
    /// The damage of a hit.
    #[serde(skip_serializing_if = "Option::is_none")]
    damage: Option<i32>,
    /// Its strikes in a round.
    #[serde(skip_serializing_if = "Option::is_none")]
    strikes: Option<i32>,
}

impl FighterSeen {
    pub(crate) fn of(fighter: &Fighter) -> Self {
        let armed = |number| fighter.weapon.map(|_| number);
        Self {
            weapon: fighter.weapon,
            chance: armed(fighter.chance),
            damage: armed(fighter.damage),
            strikes: armed(fighter.strikes),
        }
    }
}

/// The game's prediction for a fighter. Chances are in steps of 2^-30.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct ForecastSeen {
    #[serde(flatten)]
    fighter: FighterSeen,
    /// `[hit points, chance]`, from the fewest up.
    hp: Vec<(i32, i64)>,
    /// The mean of the hit points, in steps of 2^-20.
    average_hp: i64,
    /// The chance of never being hit.
    untouched: i64,
    /// The chance of being poisoned.
    poisoned: i64,
    /// The chance of being slowed.
    slowed: i64,
}

impl ForecastSeen {
    pub(crate) fn of(prediction: &Prediction, role: Role) -> Self {
        let forecast = &prediction[role];
        let hp = forecast.hp.entries().iter().map(|&(hp, chance)| (hp, steps(chance, 30)));
        Self {
            fighter: FighterSeen::of(&prediction.fight[role]),
            hp: hp.filter(|&(_, chance)| chance != 0).collect(),
            average_hp: steps(forecast.hp.mean(), 20),
            untouched: steps(forecast.untouched, 30),
            poisoned: steps(forecast.poisoned, 30),
            slowed: steps(forecast.slowed, 30),
        }
    }
}

fn steps(number: f64, bits: u32) -> i64 {
    (number * f64::from(1 << bits) + 0.5).floor() as i64
}

/// A unit's condition.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub(crate) struct UnitSeen {
    /// Its type.
    #[serde(rename = "type")]
    pub(crate) type_name: String,
    /// Its variation, or the empty text.
    pub(crate) variation: String,
    /// Its side.
    pub(crate) side: i32,
    /// Its hit points.
    pub(crate) hp: i32,
    /// Its hit points at full health.
    pub(crate) max_hp: i32,
    /// Its experience.
    pub(crate) xp: i32,
    /// The experience at which it advances.
    pub(crate) max_xp: i32,
    /// Those of `petrified`, `poisoned` and `slowed` that it is.
    pub(crate) status: Vec<Status>,
}

impl UnitSeen {
    pub(crate) fn of(piece: &Piece) -> Self {
        let unit = &piece.unit;
        Self {
            type_name: unit.type_name().to_owned(),
            variation: unit.variation().to_owned(),
            side: piece.side,
            hp: unit.hp(),
            max_hp: unit.max_hp(),
            xp: unit.xp(),
            max_xp: unit.max_xp(),
            status: unit.ailments().collect(),
        }
    }
}
