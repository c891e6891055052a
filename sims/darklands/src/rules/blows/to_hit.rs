//! Whether, where and how well a blow lands.

use crate::rng::Dice;
use crate::rules::record::numbered;
use crate::{Combat, Fighter, Fighters, Orders, RuleError, Slot, Tables, Weapon};

/// What a shield that is not in use is worth.
const NO_SHIELD: i32 = -5;

numbered! {
    /// How a swing went.
    Hit, "a hit is 0 to 3" {
        /// The attacker did not strike this time.
        NoBlow = 0,
        /// It struck and missed.
        Miss = 1,
        /// A full hit.
        Clean = 2,
        /// A hit with less penetration.
        Glancing = 3,
    }
}

numbered! {
    /// Where a blow lands.
    Location, "a location is 0 or 1" {
        /// Under the first piece of armour.
        Vitals = 0,
        /// Under the second.
        Limbs = 1,
    }
}

/// Who strikes whom, and what is in a missile's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attack {
    /// Who strikes.
    pub attacker: Slot,
    /// Who is struck.
    pub target: Slot,
    /// For a missile, a bit for each slot that is next to the target. An enemy also looks at a
    /// slot 13 past the original's table (grade U), which counts whenever its bit is set.
    pub adjacent: u16,
    /// Whether a missile passes through a cloud.
    pub cloud: bool,
}

impl Attack {
    /// An attack with nothing in the way.
    pub fn new(attacker: Slot, target: Slot) -> Self {
        Self { attacker, target, adjacent: 0, cloud: false }
    }
}

/// The result of the one roll to hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ToHit {
    /// How it went.
    pub hit: Hit,
    /// Where it landed, or would have.
    pub location: Location,
    /// The highest roll that hits, if the game got as far as working it out.
    pub chance: Option<i32>,
}

impl Combat {
    /// Rolls to hit, with the attacker's rate as it stands. Grade E.
    pub fn to_hit(&mut self, attack: Attack) -> Result<ToHit, RuleError> {
        let before = self.rng.clone();
        roll(&self.fighters, &self.tables, attack, &mut self.rng).inspect_err(|_| self.rng = before)
    }
}

pub(crate) fn roll(
    fighters: &Fighters,
    tables: &Tables,
    attack: Attack,
    dice: &mut impl Dice,
) -> Result<ToHit, RuleError> {
    let attacker = &fighters[attack.attacker];
    // QUIRK: this one roll decides whether, where and how well (section 11; `blows`).
    let roll = dice.roll(100, "whether, where and how well the blow lands");
    // QUIRK: the rate is read as signed, so 128 to 255 never strike (section 11; `blow-edges`).
    if i32::from(attacker.rate.cast_signed()) < roll {
        return Ok(ToHit { hit: Hit::NoBlow, location: Location::Vitals, chance: None });
    }
    let location = if roll % 2 == 0 { Location::Vitals } else { Location::Limbs };
    if attacker.orders.has(Orders::SPELL) {
        return Ok(ToHit { hit: Hit::Clean, location, chance: None });
    }
    let chance = chance(fighters, tables, attack)?;
    let spare_skill = i32::from(attacker.skill) - i32::from(attacker.min_skill);
    let hit = match roll {
        _ if roll <= chance - 10 => Hit::Clean,
        _ if roll <= chance => Hit::Glancing,
        ..=5 if spare_skill >= 2 * roll => Hit::Clean,
        _ => Hit::Miss,
    };
    Ok(ToHit { hit, location, chance: Some(chance) })
}

pub(crate) fn chance(
    fighters: &Fighters,
    tables: &Tables,
    attack: Attack,
) -> Result<i32, RuleError> {
    if fighters[attack.attacker].orders.has(Orders::MELEE) {
        melee_chance(fighters, tables, attack)
    } else {
        Ok(missile_chance(fighters, attack))
    }
}

/// The worth of the defender's shield, if it is in use, given that of each of the three types.
fn shield(defender: &Fighter, by_type: impl Fn(i32) -> [i32; 3]) -> Option<i32> {
    let in_use = defender.grip >> 4 == 1 && (95..=97).contains(&defender.shield_type);
    in_use.then(|| by_type(defender.shield_quality.into())[defender.shield_type as usize - 95])
}

fn melee_chance(fighters: &Fighters, tables: &Tables, attack: Attack) -> Result<i32, RuleError> {
    let attacker = &fighters[attack.attacker];
    let defender = &fighters[attack.target];
    let shield = match shield(defender, |quality| [2 * quality / 7, 2 * quality / 5, quality / 2]) {
        Some(worth) if tables.weapon(attacker.hand_weapon)?.category != Weapon::FLAILS => worth,
        _ => NO_SHIELD,
    };
    let guard = (i32::from(defender.melee) + shield).max(0);

    let skill = i32::from(attacker.skill);
    let mut modifier = match attacker.orders {
        orders if orders.has(Orders::VULNERABLE) => -5,
        orders if orders.has(Orders::PARRY) => -2 - (skill >> 2),
        orders if orders.has(Orders::BERSERK) => (skill >> 2).max(10),
        _ => 0,
    };
    if defender.orders.has(Orders::PARRY) {
        modifier -= i32::from(defender.skill >> 2) + 5;
    } else if defender.orders.has(Orders::BERSERK) {
        // QUIRK: a berserk defender is harder to hit (section 11; `blows`).
        modifier = (-(skill / 4)).min(-10);
    }
    modifier += 10 * (fighters.pressure_on(attack.target) - fighters.pressure_on(attack.attacker));
    modifier -= 15 * i32::from(attacker.in_cloud);
    let chance = 2 * (i32::from(attacker.melee) - guard) / 3 + modifier + 50;
    Ok(if attacker.orders.has(Orders::BERSERK) { chance.max(10) } else { chance })
}

fn missile_chance(fighters: &Fighters, attack: Attack) -> i32 {
    let attacker = &fighters[attack.attacker];
    let defender = &fighters[attack.target];
    let able = fighters.iter().filter(|(_, fighter)| fighter.is_able());
    let present = able.fold(1 << 13, |bits, (slot, _)| bits | 1 << slot.index());
    // Each side's range runs one slot too far: 0 to 5, and 5 to 13.
    let own_side = if attack.attacker.is_party() { 0x003F } else { 0x3FE0 };
    let in_the_way = (attack.adjacent & present & own_side).count_ones().cast_signed();
    let tenths = [
        (10 - 2 * in_the_way).max(1),
        (10 - 3 * fighters.pressure_on(attack.attacker)).max(1),
        if attack.cloud { 2 } else { 10 },
    ];
    let aim = tenths.into_iter().fold(i32::from(attacker.aim), |aim, tenths| aim * tenths / 10);

    let capacity = (5 * (i32::from(defender.max_end) + i32::from(defender.max_str))) >> 2;
    let agility = i32::from(defender.agl);
    let dodge = match i32::from(defender.load) {
        load if load <= capacity >> 1 => agility,
        load if load <= capacity => 2 * agility / 3,
        load if load <= (3 * capacity) >> 1 => agility / 3,
        _ => 0,
    };
    let by_type = |quality: i32| [2 * quality / 7 + 1, (quality >> 1) + 4, 2 * quality / 3 + 8];
    let guard = (2 * dodge + shield(defender, by_type).unwrap_or(NO_SHIELD)).max(0);
    2 * (aim - guard) / 3 + 50
}
