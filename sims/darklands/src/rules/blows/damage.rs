//! Damage, wounds, and applying them.

use std::cmp::Ordering;

use crate::rng::Dice;
use crate::{Combat, Fighter, Hit, Location, Orders, Slot, Status};

/// The most endurance that one application takes.
const MOST_APPLIED: i8 = 42;

/// What one hit costs its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Wound {
    /// The endurance lost: 1 to 42, or 0 for no wound.
    pub amount: i8,
    /// The strength lost.
    pub strength: i8,
}

pub(crate) fn roll(
    attacker: &Fighter,
    defender: &Fighter,
    hit: Hit,
    location: Location,
    dice: &mut impl Dice,
) -> Wound {
    if attacker.orders.has(Orders::SPELL) {
        return Wound::default();
    }
    let at = location as usize;
    // QUIRK: bits 4 to 6, meant as a fire charm, count as armour (section 11; `blows`).
    let armour = i32::from(defender.armour[at]) + i32::from(defender.protection & 127);
    // QUIRK: the sum wraps at 16, so a bonus can ruin a weapon (section 11; `blows`).
    let mut penetration = i32::from(attacker.weapon_bonus.wrapping_add(attacker.grip) & 15);
    if attacker.orders.has(Orders::VULNERABLE) {
        penetration += dice.roll(4, "penetration gained at a vulnerable spot");
    }
    if hit == Hit::Glancing {
        penetration -= dice.roll(4, "penetration lost by glancing");
    }
    let pierces = penetration.cmp(&armour);
    let divisor = match pierces {
        Ordering::Greater => 1,
        Ordering::Equal => 2,
        Ordering::Less => 8,
    };
    let force = (i32::from(attacker.damage) + i32::from(attacker.weapon_bonus >> 4)) / divisor;
    let ward = if attacker.protection & 128 != 0 { defender.ward / 2 } else { 0 };
    let armour_quality = (i32::from(defender.armour_quality[at]) + i32::from(ward)).min(99);
    let for_quality = (i32::from(attacker.quality) - armour_quality) / 10;
    wound(force + for_strength(attacker) + for_quality, pierces, dice)
}

fn for_strength(attacker: &Fighter) -> i32 {
    let full = i32::from(attacker.full_str & 127);
    let least = i32::from(attacker.min_str);
    match i32::from(attacker.max_str) {
        strength if strength > full => (strength - full) / 5 + 1,
        strength if strength < least => (strength - least) / 5 - 1,
        _ => 0,
    }
}

fn wound(level: i32, pierces: Ordering, dice: &mut impl Dice) -> Wound {
    const LOW_LEVELS: [(i32, i32); 8] =
        [(13, 1), (7, 1), (5, 1), (7, 2), (5, 2), (4, 2), (3, 2), (3, 3)];
    let sum = dice.roll(6, "the wound's first die") + dice.roll(6, "the wound's second die");
    let amount = match level.clamp(0, 40) {
        level @ ..8 => {
            let (divisor, least) = LOW_LEVELS[level as usize];
            sum / divisor + least
        }
        level @ ..=20 => sum / 2 + level - 6,
        level => sum + level - 10,
    };
    let decides = "the wound's cost in strength";
    let tenths = match pierces {
        Ordering::Greater => dice.roll(6, decides) + 3,
        Ordering::Equal => dice.roll(4, decides) + 1,
        Ordering::Less => dice.scaled(3, decides),
    };
    Wound { amount: amount as i8, strength: (amount * tenths / 10) as i8 }
}

impl Combat {
    /// Rolls the damage of a hit and leaves it pending on the target. Grade E.
    pub fn damage(&mut self, attacker: Slot, target: Slot, hit: Hit, location: Location) -> Wound {
        let attacker = &self.fighters[attacker];
        let defender = &self.fighters[target];
        let wound = roll(attacker, defender, hit, location, &mut self.rng);
        self.suffer(target, wound)
    }

    /// Rolls a wound of a given level and leaves it pending on the target. Grade E.
    pub fn wound(&mut self, target: Slot, level: i16, penetration: i16, armour: i16) -> Wound {
        let wound = wound(level.into(), penetration.cmp(&armour), &mut self.rng);
        self.suffer(target, wound)
    }

    fn suffer(&mut self, target: Slot, wound: Wound) -> Wound {
        let fighter = &mut self.fighters[target];
        fighter.pending_end = fighter.pending_end.wrapping_add(wound.amount);
        fighter.pending_str = fighter.pending_str.wrapping_add(wound.strength);
        wound
    }

    /// Takes an able fighter's pending damage off it. It can fall only while the battle is
    /// [`real`](crate::Battle::real). Grade E.
    pub fn apply(&mut self, slot: Slot) {
        let fighter = &mut self.fighters[slot];
        if !fighter.is_able() {
            return;
        }
        let lost = fighter.pending_end.min(MOST_APPLIED);
        fighter.end = fighter.end.wrapping_sub(lost);
        fighter.tally = fighter.tally.wrapping_add(lost);
        fighter.str = fighter.str.wrapping_sub(fighter.pending_str);
        fighter.pending_end = 0;
        fighter.pending_str = 0;
        if !self.battle.real {
            fighter.end = fighter.end.max(1);
            fighter.str = fighter.str.max(1);
            return;
        }
        if fighter.end <= 0 {
            fighter.end = 0;
            fighter.status = Status::Unconscious;
        }
        if fighter.str <= 0 {
            fighter.str = 0;
            fighter.status = Status::Dead;
        }
    }
}
