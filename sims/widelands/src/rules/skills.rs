//! A soldier's skills, and the levels of them that a site teaches (training spec, part A).

use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of the four things that a soldier can be trained in.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    /// His hit points.
    Health,
    /// The strength of his blows.
    Attack,
    /// The share of a blow that his armour takes.
    Defense,
    /// His chance of not being hit.
    Evade,
}

impl Skill {
    /// Every skill, in the game's order.
    pub const ALL: [Self; 4] = [Self::Health, Self::Attack, Self::Defense, Self::Evade];

    /// Its name in an action line.
    pub fn name(self) -> &'static str {
        ["health", "attack", "defense", "evade"][self as usize]
    }

    /// The program that a training site starts for soldiers of this level.
    pub(crate) fn program(self, level: u8) -> String {
        format!("upgrade_soldier_{self}_{level}")
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A soldier: his levels of health, attack, defense and evade. The default is a recruit.
///
/// ```
/// use sametick_widelands::{Levels, Skill};
/// let hero = Levels([3, 5, 0, 2]);
/// assert_eq!((hero[Skill::Attack], hero.total(), hero.to_string()), (5, 10, "3/5/0/2".into()));
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
pub struct Levels(pub [u8; 4]);

impl Levels {
    /// The sum of his levels.
    pub fn total(self) -> u32 {
        self.0.into_iter().map(u32::from).sum()
    }

    /// Whether he is at least as good as `other` in every skill.
    pub fn covers(self, other: Self) -> bool {
        Skill::ALL.into_iter().all(|skill| self[skill] >= other[skill])
    }
}

impl Index<Skill> for Levels {
    type Output = u8;

    fn index(&self, skill: Skill) -> &u8 {
        &self.0[skill as usize]
    }
}

impl IndexMut<Skill> for Levels {
    fn index_mut(&mut self, skill: Skill) -> &mut u8 {
        &mut self.0[skill as usize]
    }
}

impl fmt::Display for Levels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [health, attack, defense, evade] = self.0;
        write!(f, "{health}/{attack}/{defense}/{evade}")
    }
}

/// The levels of one skill at which a site takes a soldier on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Course {
    /// The skill.
    pub skill: Skill,
    /// The least such level.
    pub low: u8,
    /// The greatest, which is one less than the best that it trains to.
    pub high: u8,
}

impl Course {
    /// Whether a soldier has something to learn in it.
    pub fn admits(self, soldier: Levels) -> bool {
        self.levels().contains(&soldier[self.skill])
    }

    pub(crate) fn levels(self) -> RangeInclusive<u8> {
        self.low..=self.high
    }
}
