//! A fighter's chance, damage and strikes (spec 5.2).

use super::fight::{Fight, Fighter, Role};
use super::matchup::Matchup;
use super::specials::Specials;
use crate::rules::error::{RuleError, check_range};
use crate::rules::facts::attack::{Attack, Kind};
use crate::rules::facts::saturate;
use crate::rules::facts::unit_type::Alignment;
use crate::rules::status::Status;
use crate::rules::unit::Unit;

const LIMINAL_BONUS: i64 = 25;
const MOST_STRIKES_IN_A_ROUND: i64 = 1_000;
const MOST_STRIKES_IN_A_FIGHT: i64 = 2_000_000;

impl<'a> Matchup<'a> {
    /// The fight with exactly these weapons, where `None` is unarmed.
    pub(crate) fn armed(&self, places: [Option<usize>; 2]) -> Result<Fight, RuleError> {
        let weapons = self.weapons(places)?;
        let mut fight = Fight { rounds: 1, ..Fight::default() };
        let mut first_strike = [false; 2];
        for role in Role::BOTH {
            let unit = self.unit(role);
            let fighter = &mut fight.fighters[role as usize];
            fighter.weapon = places[role as usize];
            fighter.hp = unit.hp;
            fighter.max_hp = unit.max_hp;
            fighter.slowed = unit.is(Status::Slowed);
            fighter.poisoned = unit.is(Status::Poisoned);
            let Some(weapon) = weapons[role as usize] else { continue };

            let specials = Specials::new(self, weapons, role);
            let parry = weapons[role.other() as usize].map_or(0, |answer| answer.parry);
            fighter.chance = self.chance(role, weapon, parry, &specials);
            self.set_damage(fighter, role, weapon, &specials);
            fighter.strikes = strikes(unit, weapon, &specials);
            check_range("a fighter's strikes", fighter.strikes, 0, MOST_STRIKES_IN_A_ROUND)?;
            self.set_effects(fighter, role, &specials);
            first_strike[role as usize] = specials.has(Kind::FirstStrike);
            if specials.has(Kind::Berserk) {
                let rounds = specials.of(Kind::Berserk).filter_map(|special| special.value);
                fight.rounds = rounds.fold(fight.rounds, i32::max);
            }
        }
        if first_strike == [false, true] {
            fight.leader = Role::Defender;
        }
        let in_a_round = (fight.fighters[0].strikes + fight.fighters[1].strikes).max(1);
        let in_all = i64::from(in_a_round) * i64::from(fight.rounds);
        check_range("the strikes of a fight", in_all, 0, MOST_STRIKES_IN_A_FIGHT)?;
        Ok(fight)
    }

    /// The name of the type that a fighter's plague raises.
    pub(crate) fn plague_type(&self, fight: &Fight, role: Role) -> Result<&'a str, RuleError> {
        let weapons = self.weapons(Role::BOTH.map(|role| fight[role].weapon))?;
        let specials = Specials::new(self, weapons, role);
        let named = specials.of(Kind::Plague).next().and_then(|plague| plague.raises.as_deref());
        Ok(named.filter(|name| !name.is_empty()).unwrap_or(self.unit(role).type_name()))
    }

    fn weapons(&self, places: [Option<usize>; 2]) -> Result<[Option<&'a Attack>; 2], RuleError> {
        let find = |role: Role| places[role as usize].map(|at| self.weapon(role, at)).transpose();
        Ok([find(Role::Attacker)?, find(Role::Defender)?])
    }

    pub(crate) fn weapon(&self, role: Role, place: usize) -> Result<&'a Attack, RuleError> {
        let unit = self.unit(role);
        let weapon = unit.attacks().get(place);
        weapon.ok_or_else(|| RuleError::NoWeapon(unit.type_name().to_owned(), place))
    }

    fn chance(&self, role: Role, weapon: &Attack, parry: i32, specials: &Specials<'_>) -> i32 {
        if self.unit(role.other()).is(Status::Invulnerable) {
            return 0;
        }
        let exposure = self.stance(role.other()).exposure;
        let base = exposure.saturating_add(weapon.accuracy).saturating_sub(parry);
        specials.adjust(Kind::ChanceToHit, base.clamp(0, 100)).clamp(0, 100)
    }

    fn set_damage(
        &self,
        fighter: &mut Fighter,
        role: Role,
        weapon: &Attack,
        specials: &Specials<'_>,
    ) {
        let base = specials.adjust(Kind::Damage, weapon.damage);
        let stance = self.stance(role);
        let percent =
            100 + light_bonus(self.unit(role), stance.light) + i64::from(stance.leadership);
        let factor = percent.saturating_mul(self.taken(role.other(), &weapon.damage_type).into());
        fighter.slowed_damage = scaled(base, factor, 20_000);
        fighter.damage =
            if fighter.slowed { fighter.slowed_damage } else { scaled(base, factor, 10_000) };
    }

    /// The percentage of a damage type that a fighter takes.
    fn taken(&self, role: Role, damage_type: &str) -> i32 {
        let build = &self.unit(role).build;
        let taken = build.resistance.get(damage_type).copied().unwrap_or(100);
        let steadfast = build.abilities.steadfast && role == Role::Defender;
        if steadfast && (51..100).contains(&taken) { (2 * taken - 100).max(50) } else { taken }
    }

    fn set_effects(&self, fighter: &mut Fighter, role: Role, specials: &Specials<'_>) {
        let victim = self.unit(role.other());
        let acts = |kind, immunity| specials.has(kind) && !victim.is(immunity);
        if acts(Kind::Drains, Status::Undrainable) {
            fighter.drain_share = specials.adjust(Kind::Drains, 50);
        }
        fighter.drain_constant = specials.adjust(Kind::HealOnHit, 0);
        fighter.slows = acts(Kind::Slow, Status::Unslowable) && !victim.is(Status::Slowed);
        fighter.poisons = acts(Kind::Poison, Status::Unpoisonable) && !victim.is(Status::Poisoned);
        fighter.petrifies = acts(Kind::Petrifies, Status::Unpetrifiable);
        fighter.plagues = acts(Kind::Plague, Status::Unplagueable)
            && !self.stance(role.other()).village
            && victim.facts().undead_variation != "null";
    }
}

fn light_bonus(unit: &Unit, light: i32) -> i64 {
    let light = i64::from(light);
    let bonus = match unit.build.alignment {
        Alignment::Lawful => light,
        Alignment::Neutral => 0,
        Alignment::Chaotic => -light,
        Alignment::Liminal => LIMINAL_BONUS - light.abs(),
    };
    if unit.build.fearless { bonus.max(0) } else { bonus }
}

/// `base * factor / divisor`, with halves rounded towards `base`.
#[inline]
fn scaled(base: i32, factor: i64, divisor: i64) -> i32 {
    if base == 0 {
        return 0;
    }
    let rounding = divisor / 2 - i64::from(factor >= divisor);
    saturate(factor.saturating_mul(base.into()).saturating_add(rounding) / divisor).max(1)
}

fn strikes(unit: &Unit, weapon: &Attack, specials: &Specials<'_>) -> i32 {
    let adjusted = specials.adjust(Kind::Attacks, weapon.strikes);
    let strikes = if adjusted < 0 { weapon.strikes } else { adjusted };
    if !specials.has(Kind::Swarm) {
        return strikes.max(0);
    }
    let swarms = specials.of(Kind::Swarm);
    let least = swarms.clone().map(|swarm| swarm.swarm_attacks_min.unwrap_or(0)).max();
    let most = swarms.map(|swarm| swarm.swarm_attacks_max.unwrap_or(strikes)).max();
    let least = i64::from(least.unwrap_or(0));
    let span = i64::from(most.unwrap_or(strikes)) - least;
    saturate(least + span * i64::from(unit.hp) / i64::from(unit.max_hp)).max(0)
}
