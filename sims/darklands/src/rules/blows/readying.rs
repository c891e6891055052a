//! Readying a weapon, and the rate of blows.

use crate::{Combat, Fighter, Orders, RuleError, Slot, Weapon};

/// The rate of a fighter whose rate has yet to be worked out.
const RATE_UNSET: u8 = 255;

impl Combat {
    /// Works out a fighter's melee values from its hand weapon, armour and skills. Grade E.
    pub fn ready_hand_weapon(&mut self, slot: Slot) -> Result<(), RuleError> {
        let Fighter { hand_weapon, hand_quality, .. } = self.fighters[slot];
        let row = if hand_weapon == -1 { Weapon::UNARMED } else { hand_weapon };
        self.ready(slot, row, hand_quality, 0)
    }

    /// The same for its missile weapon. Grade E.
    pub fn ready_missile_weapon(&mut self, slot: Slot) -> Result<(), RuleError> {
        let Fighter { missile_weapon, missile_quality, .. } = self.fighters[slot];
        self.ready(slot, missile_weapon, missile_quality, 128)
    }

    fn ready(&mut self, slot: Slot, row: i8, quality: i8, flag: u8) -> Result<(), RuleError> {
        let weapon = self.tables.weapon(row)?;
        let fighter = &mut self.fighters[slot];
        let skill = fighter.skills[weapon.skill()?];
        let [vitals, limbs] = fighter.armour_type.map(|worn| self.tables.armour_value(worn));
        fighter.armour = [vitals?, limbs?];
        fighter.speed = weapon.speed;
        fighter.grip = weapon.grip;
        fighter.damage = weapon.damage;
        fighter.min_skill = weapon.min_skill;
        fighter.min_str = weapon.min_str;
        fighter.full_str = weapon.full_str.cast_unsigned().wrapping_add(flag);
        fighter.quality = quality;
        fighter.skill = skill;
        fighter.rate = RATE_UNSET;

        let excess = |of: i8, over: i8| (i32::from(of) - i32::from(over)).max(0);
        let weak = excess(weapon.min_str, fighter.max_str);
        let green = excess(weapon.min_skill, skill);
        let strong = excess(fighter.max_str, weapon.full_str);
        fighter.melee = (i32::from(skill) + 2 * strong - 3 * weak - 2 * green).clamp(0, 255) as u8;
        fighter.aim = (i32::from(skill) - weak - 2 * green).clamp(0, 255) as u8;
        Ok(())
    }

    /// The fighter's rate, which is worked out from its orders only while it is 255. Grade E.
    pub fn rate(&mut self, slot: Slot) -> Result<u8, RuleError> {
        let fighter = &mut self.fighters[slot];
        if fighter.rate != RATE_UNSET {
            return Ok(fighter.rate);
        }
        if fighter.orders.has(Orders::MELEE) {
            let rate = 6000i32.checked_div(time_for_a_blow(fighter));
            fighter.rate = rate.ok_or(RuleError::DivideError(slot))? as u8;
        } else {
            let haste = i32::from(fighter.agl >> 1) + i32::from(fighter.skill >> 1);
            fighter.rate = 100;
            fighter.aim_delay = (150 - haste).max(0) as i8;
        }
        Ok(fighter.rate)
    }
}

fn time_for_a_blow(fighter: &Fighter) -> i32 {
    let for_orders = match fighter.orders {
        orders if orders.has(Orders::BERSERK) => -30,
        orders if orders.has(Orders::PARRY) => 60,
        orders if orders.has(Orders::VULNERABLE) => 120,
        _ => 0,
    };
    let capacity = i32::from(fighter.max_end) + i32::from(fighter.max_str);
    // QUIRK: a load between the capacity and half as much again is free (section 11; `blows`).
    let for_load = match i32::from(fighter.load) {
        load if capacity / 2 < load && load <= capacity => 30,
        load if load > 3 * capacity / 2 => 100,
        _ => 0,
    };
    let clumsiness = (200 - i32::from(fighter.skill) - i32::from(fighter.agl)) >> 1;
    clumsiness + 2 * i32::from(fighter.speed) + 30 + for_orders + for_load
}
