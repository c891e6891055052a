//! The thirteen fighters (sections 8 and 12).

use std::fmt;
use std::ops::{Index, IndexMut};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::record::{numbered, record};
use crate::Point;

/// The number of skills that a fighter has.
pub const SKILLS: usize = 19;

/// A fighter's place in the table: 0 to 4 are the party, and 5 to 12 the enemies.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "u8", into = "u8")]
pub struct Slot(u8);

impl Slot {
    /// The party's slots.
    pub const PARTY: [Slot; 5] = [Slot(0), Slot(1), Slot(2), Slot(3), Slot(4)];
    /// The enemies' slots.
    pub const ENEMIES: [Slot; 8] =
        [Slot(5), Slot(6), Slot(7), Slot(8), Slot(9), Slot(10), Slot(11), Slot(12)];

    /// Every slot, in order.
    pub fn all() -> impl Iterator<Item = Slot> {
        (0..13).map(Slot)
    }

    /// The slot's number.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Whether it is one of the party's.
    pub fn is_party(self) -> bool {
        self.0 < 5
    }

    /// The slot as a [`Fighter::target`].
    pub fn as_target(self) -> i8 {
        self.0.cast_signed()
    }
}

impl TryFrom<u8> for Slot {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        if number < 13 { Ok(Self(number)) } else { Err(format!("a slot is 0 to 12, not {number}")) }
    }
}

impl From<Slot> for u8 {
    fn from(slot: Slot) -> Self {
        slot.0
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

numbered! {
    /// What is in a slot.
    Status, "a status is 0, 1, 2, 3 or 5" {
        /// Nobody.
        Empty = 0,
        /// Someone who can fight.
        Able = 1,
        /// Someone out of endurance.
        Unconscious = 2,
        /// Someone out of strength.
        Dead = 3,
        /// A member who was left behind.
        Away = 5,
    }
}

/// A fighter's orders, as a set of bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Orders(pub u16);

impl Orders {
    /// The bit that every melee order has.
    pub const MELEE: Self = Self(2);
    /// The usual melee order.
    pub const ATTACK: Self = Self(18);
    /// Faster and surer blows.
    pub const BERSERK: Self = Self(6);
    /// Slower blows that seek a gap in the armour.
    pub const VULNERABLE: Self = Self(10);
    /// Slower, less sure blows and a better guard.
    pub const PARRY: Self = Self(34);
    /// The usual missile order.
    pub const SHOOT: Self = Self(128);
    /// A spell or a potion.
    pub const SPELL: Self = Self(256);

    /// Whether all the bits of `order` are set.
    pub fn has(self, order: Self) -> bool {
        self.0 & order.0 == order.0
    }
}

record! {
    /// One fighter, with the original's field widths. Any values are safe to set.
    Fighter,
    /// The fields of a fighter that a `set` operation changes.
    FighterPatch {
        /// Whether the slot is in use, and how its fighter fares.
        status: Status = Status::Empty,
        /// The level that it is on, or −99 once it has walked out.
        floor: i16 = 0,
        /// Its position, eastward.
        x: i16 = 0,
        /// Its position, southward.
        y: i16 = 0,
        /// 0 is north, and so on clockwise to 7.
        facing: i8 = 0,
        /// Half its width.
        half_w: i8 = 0,
        /// Half its depth.
        half_h: i8 = 0,
        /// Whether it is walking, which hides it from a path search.
        moving: bool = false,
        /// Its orders.
        orders: Orders = Orders(0),
        /// The slot that it attacks, or −1.
        target: i8 = -1,
        /// Endurance left.
        end: i8 = 0,
        /// Strength left.
        str: i8 = 0,
        /// Agility.
        agl: i8 = 0,
        /// Endurance when unhurt.
        max_end: i8 = 0,
        /// Strength when unhurt.
        max_str: i8 = 0,
        /// Its skills. A weapon's category is an index here.
        skills: [i8; SKILLS] = [0; SKILLS],
        /// The weight that it carries.
        load: i8 = 0,
        /// The type of its hand weapon, or −1.
        hand_weapon: i8 = -1,
        /// That weapon's quality.
        hand_quality: i8 = 0,
        /// The type of its missile weapon, or −1.
        missile_weapon: i8 = -1,
        /// That weapon's quality.
        missile_quality: i8 = 0,
        /// The types of armour on its vitals and limbs, or −1.
        armour_type: [i8; 2] = [-1; 2],
        /// Their qualities.
        armour_quality: [i8; 2] = [0; 2],
        /// 95, 96 or 97 for a shield.
        shield_type: i8 = -1,
        /// The shield's quality.
        shield_quality: i8 = 0,
        /// Extra damage in the high nibble, and extra penetration in the low.
        weapon_bonus: u8 = 0,
        /// Extra armour in bits 0 to 6. Bit 7 makes its targets' wards count.
        protection: u8 = 0,
        /// Half of this adds to its armour's quality against some attackers.
        ward: i8 = 0,
        /// The highest roll of 100 on which it strikes, or 255 until that is worked out.
        rate: u8 = 255,
        /// The time that it takes to aim.
        aim_delay: i8 = 0,
        /// The readied weapon's quality.
        quality: i8 = 0,
        /// The readied weapon's speed; lower is faster.
        speed: u8 = 0,
        /// The readied weapon's hands × 16 + penetration.
        grip: u8 = 0,
        /// The readied weapon's damage.
        damage: i8 = 0,
        /// The skill that the readied weapon needs.
        min_skill: i8 = 0,
        /// The strength that the readied weapon needs.
        min_str: i8 = 0,
        /// The strength above which the readied weapon does more, plus 128 for a missile weapon.
        full_str: u8 = 0,
        /// Its skill with the readied weapon.
        skill: i8 = 0,
        /// Its melee attack and guard.
        melee: u8 = 0,
        /// Its missile attack.
        aim: u8 = 0,
        /// The values of the armour on its vitals and limbs.
        armour: [i8; 2] = [0; 2],
        /// Endurance lost and not yet applied.
        pending_end: i8 = 0,
        /// Strength lost and not yet applied.
        pending_str: i8 = 0,
        /// The sum of the endurance that it has lost.
        tally: i8 = 0,
        /// Bits for the skills that it has used, which the caller sets.
        used: u8 = 0,
        /// Whether its sprite can feint.
        feints: bool = true,
        /// Whether it stands in a cloud.
        in_cloud: bool = false,
    }
}

impl Fighter {
    /// The [`floor`](Self::floor) of a member who has walked out.
    pub const WALKED_OUT: i16 = -99;

    /// An able, unhurt fighter with no skills or equipment.
    pub fn able(end: i8, str: i8, agl: i8) -> Self {
        Self { status: Status::Able, end, str, agl, max_end: end, max_str: str, ..Self::default() }
    }

    /// Whether it can fight.
    pub fn is_able(&self) -> bool {
        self.status == Status::Able
    }

    /// Where it stands.
    pub fn position(&self) -> Point {
        Point { x: self.x, y: self.y }
    }

    pub(crate) fn move_to(&mut self, point: Point) {
        self.x = point.x;
        self.y = point.y;
    }

    pub(crate) fn is_able_or_unconscious(&self) -> bool {
        matches!(self.status, Status::Able | Status::Unconscious)
    }
}

/// All the fighters, indexed by [`Slot`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fighters([Fighter; 13]);

impl Fighters {
    /// Every slot with its fighter, the empty ones included.
    pub fn iter(&self) -> impl Iterator<Item = (Slot, &Fighter)> {
        Slot::all().zip(&self.0)
    }

    /// The number of able fighters, of either side, in melee with `slot` as their target.
    pub fn pressure_on(&self, slot: Slot) -> i32 {
        let presses = |other: &Fighter| {
            other.target == slot.as_target() && other.is_able() && other.orders.has(Orders::MELEE)
        };
        self.0.iter().map(|other| i32::from(presses(other))).sum()
    }

    pub(crate) fn party(&self) -> &[Fighter] {
        &self.0[..5]
    }

    pub(crate) fn party_mut(&mut self) -> &mut [Fighter] {
        &mut self.0[..5]
    }

    pub(crate) fn first_able(&self, side: &[Slot]) -> Option<Slot> {
        side.iter().copied().find(|&slot| self[slot].is_able())
    }

    pub(crate) fn dismiss_enemies(&mut self) {
        for slot in Slot::ENEMIES {
            self[slot].status = Status::Empty;
        }
    }
}

impl Index<Slot> for Fighters {
    type Output = Fighter;

    fn index(&self, slot: Slot) -> &Fighter {
        &self.0[slot.index()]
    }
}

impl IndexMut<Slot> for Fighters {
    fn index_mut(&mut self, slot: Slot) -> &mut Fighter {
        &mut self.0[slot.index()]
    }
}
