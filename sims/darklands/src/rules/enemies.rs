//! What `DARKLAND.ENM` holds (section 4).

use serde::{Deserialize, Serialize};

use crate::{Rng, RuleError, SKILLS};

/// The enemies that a request can name. Grade R+.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EnemyTable {
    /// The game has 71.
    pub templates: Vec<Template>,
    /// The game has 82. A request's key is an index here.
    pub descriptors: Vec<Descriptor>,
}

impl EnemyTable {
    pub(crate) const TEMPLATES: usize = 71;
    pub(crate) const DESCRIPTORS: usize = 82;

    pub(crate) fn template(&self, index: impl Into<i32>) -> Result<&Template, RuleError> {
        let index = index.into();
        (usize::try_from(index).ok().filter(|&index| index < Self::TEMPLATES))
            .and_then(|index| self.templates.get(index))
            .ok_or(RuleError::bad_table("an enemy's template index", index, "0 to 70"))
    }

    /// The nearest template at or before `index` that is not a continuation: its clan.
    pub(crate) fn head(&self, index: u8) -> u8 {
        let is_head = |&at: &u8| self.template(at).is_ok_and(|template| template.variants >= 0);
        (0..=index).rev().find(is_head).unwrap_or(0)
    }
}

/// What a request's key stands for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Descriptor {
    /// An index into the templates.
    pub template: i16,
    /// Its name.
    pub name: String,
    /// Bits 0 to 5 permit weapon slots, bit 6 makes a shooter and bit 7 a caster.
    pub flags: u8,
}

/// A die plus a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Throw {
    /// The die's sides; see [`Rng::die`].
    pub sides: i16,
    /// What is added.
    pub add: i16,
}

impl Throw {
    pub(crate) fn with(self, rng: &mut Rng, decides: &'static str) -> i32 {
        rng.die(self.sides, decides) + i32::from(self.add)
    }
}

/// A template's weapon, armour, shield or ammunition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Piece {
    /// Its type; negative for none.
    pub item_type: i8,
    /// The item whose weight it has.
    pub code: i8,
    /// Its quality.
    pub quality: i8,
    /// What is carried: nothing for −1, the type itself below that, and otherwise this type.
    pub drop_rule: i8,
}

impl Default for Piece {
    /// No piece.
    fn default() -> Self {
        Self { item_type: -1, code: -1, quality: 0, drop_rule: -2 }
    }
}

impl Piece {
    pub(crate) fn carried_type(self) -> Option<i8> {
        let carried = if self.drop_rule < -1 { self.item_type } else { self.drop_rule };
        (carried >= 0).then_some(carried)
    }
}

/// One variant of one enemy.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Template {
    /// The code of its sprite.
    pub sprite: String,
    /// Its name.
    pub name: String,
    /// The number of variants that start here; negative on the later ones.
    pub variants: i8,
    /// The number of colour schemes.
    pub schemes: i8,
    /// The number of palettes in a scheme.
    pub palettes_per_scheme: i8,
    /// The first palette.
    pub first_palette: i8,
    /// The shape of the area in which it appears.
    pub spawn_box: i8,
    /// Endurance, strength, agility and four more.
    pub attributes: [i8; 7],
    /// Its skills.
    pub skills: [i8; SKILLS],
    /// The number that it carries of each of items 95 to 116.
    pub potions: [Throw; 22],
    /// Its spells, whose stock is drawn and not modelled.
    pub spells: [Throw; 10],
    /// The armour on its vitals and limbs.
    pub armour: [Piece; 2],
    /// Its shield.
    pub shield: Piece,
    /// Its missile weapon.
    pub missile_weapon: Piece,
    /// Its ammunition, of which only the type and code count.
    pub ammunition: Piece,
    /// The number of rounds.
    pub ammunition_count: u8,
    /// The hand weapons to choose from, up to the first negative type.
    pub weapons: [Piece; 6],
    /// What a leader adds to strength, endurance and skill.
    pub leader: [Throw; 3],
    /// The three parts of each head's money.
    pub money: [Throw; 3],
}
