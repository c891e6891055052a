//! Settling a level's kinds and groups (section 7).

use super::kinds::check_colours;
use crate::{EnemyTable, Kind, Level, Rng, Role, RuleError, Tables};

pub(super) fn settle_kinds(
    level: &mut Level,
    colour_number: i32,
    tables: &Tables,
    rng: &mut Rng,
) -> Result<(), RuleError> {
    if level.kinds.is_empty() {
        return Ok(());
    }
    let enemies = tables.enemies()?;
    let clans: Vec<u8> = level.kinds.iter().map(|kind| enemies.head(kind.template)).collect();
    let any_ranged = level.kinds.iter().any(|kind| kind.role != Role::Melee);
    for kind in &mut level.kinds {
        colour(kind, colour_number, enemies)?;
    }
    limit_ranged(level, &clans, enemies)?;
    merge(&mut level.kinds, &clans, any_ranged);
    lead(level, enemies, rng)?;
    for teacher in 0..level.kinds.len() {
        if let Some(drill) = Drill::of(level.kinds[teacher].template) {
            level.kinds.iter_mut().try_for_each(|kind| drill.test(kind, tables, rng))?;
        }
    }
    Ok(())
}

fn colour(kind: &mut Kind, colour_number: i32, enemies: &EnemyTable) -> Result<(), RuleError> {
    let template = enemies.template(kind.template)?;
    let count = i32::from(template.palettes_per_scheme);
    check_colours(template)?;
    let scheme = colour_number % i32::from(template.schemes);
    for (palette, offset) in kind.palettes.iter_mut().zip(0..count) {
        *palette = (i32::from(template.first_palette) + scheme * count + offset) as i8;
    }
    Ok(())
}

fn limit_ranged(level: &mut Level, clans: &[u8], enemies: &EnemyTable) -> Result<(), RuleError> {
    if clans.iter().all(|&clan| clan == clans[0]) {
        return Ok(());
    }
    let mut totals = [0; EnemyTable::TEMPLATES];
    for head in level.groups.iter().flat_map(|group| group.heads(&level.kinds)) {
        totals[usize::from(enemies.head(head.template))] += 1;
    }
    for ((kind, &clan), index) in level.kinds.iter_mut().zip(clans).zip(0..) {
        if kind.role == Role::Melee || totals[usize::from(clan)] <= 1 {
            continue;
        }
        if matches!(clan, 21 | 22 | 25..=29 | 35 | 45 | 51 | 53) {
            let entries = level.groups.iter_mut().flat_map(|g| g.counts.iter_mut().zip(g.kinds));
            for (count, _) in entries.filter(|&(_, of)| of == index) {
                *count = (*count).min(1);
            }
        } else {
            kind.role = Role::Melee;
            kind.spawn_box = enemies.template(kind.template)?.spawn_box;
            kind.identity = kind.identity & 0xFF00 | u16::from(kind.hand_weapon.cast_unsigned());
        }
    }
    Ok(())
}

/// Makes kinds of one clan look alike, since only two sprites can be loaded.
fn merge(kinds: &mut [Kind], clans: &[u8], any_ranged: bool) {
    let mut counter = kinds.len();
    for (index, clan) in clans.iter().enumerate() {
        let Some(first) = clans[..index].iter().position(|other| other == clan) else { continue };
        let Kind { palettes, hand_weapon, identity, role, .. } = kinds[first];
        let kind = &mut kinds[index];
        kind.palettes = palettes;
        if counter > 2 || any_ranged {
            kind.hand_weapon = hand_weapon;
            kind.identity = identity;
            kind.role = role;
            counter -= 1;
        }
    }
}

fn lead(level: &mut Level, enemies: &EnemyTable, rng: &mut Rng) -> Result<(), RuleError> {
    const DECIDES: [&str; 3] = ["a leader's strength", "a leader's endurance", "a leader's skill"];
    let mut best = [0; 3];
    for head in level.groups.iter().flat_map(|group| group.heads(&level.kinds)) {
        for (at, throw) in enemies.template(head.template)?.leader.into_iter().enumerate() {
            best[at] = best[at].max(throw.with(rng, DECIDES[at]));
        }
    }
    let raise = |value: &mut i8, by: i32| *value = (i32::from(*value) + by).min(127) as i8;
    for kind in &mut level.kinds {
        raise(&mut kind.str, best[0]);
        raise(&mut kind.end, best[1]);
        kind.skills[..4].iter_mut().for_each(|skill| raise(skill, best[2]));
    }
    Ok(())
}

/// What one template does for every kind on its level. Each test is the highest roll of five
/// that passes, and the gain.
struct Drill {
    marksmanship: (i32, i8),
    quality: (i32, i8),
    penetration: (i32, u8),
    damage: (i32, u8),
    armour: (i32, i8),
}

impl Drill {
    fn of(template: u8) -> Option<Self> {
        let rank = i32::from(template) - 26;
        let (marksmanship, quality, penetration, damage, armour) = match template {
            21 => ((3, 30), (2, 22), (1, 2), (2, 64), (0, 0)),
            22 => ((4, 40), (3, 30), (2, 3), (3, 80), (2, 11)),
            27..=29 => ((rank, 20), (rank, 14), (0, 0), (rank, 48), (0, 0)),
            45 | 53 => ((0, 0), (0, 0), (2, 1), (2, 16), (2, 9)),
            _ => return None,
        };
        Some(Self { marksmanship, quality, penetration, damage, armour })
    }

    fn test(&self, kind: &mut Kind, tables: &Tables, rng: &mut Rng) -> Result<(), RuleError> {
        let category = tables.weapon(kind.hand_weapon)?.category;
        let mut passes = |highest: i32, decides| rng.die(5, decides) <= highest;
        let add = |value: &mut i8, gain: i8| *value = value.wrapping_add(gain);
        if kind.role == Role::Shooter && passes(self.marksmanship.0, "drill: missile skills") {
            kind.skills[4..=6].iter_mut().for_each(|skill| add(skill, self.marksmanship.1));
        }
        if !matches!(category, 1 | 2 | 6) {
            if matches!(category, 0 | 3) && passes(self.penetration.0, "drill: penetration") {
                kind.weapon_bonus |= self.penetration.1;
            }
            if passes(self.damage.0, "drill: damage") {
                kind.weapon_bonus |= self.damage.1;
            }
        } else if passes(self.quality.0, "drill: weapon quality") {
            let quality =
                if category == 6 { &mut kind.missile_quality } else { &mut kind.hand_quality };
            add(quality, self.quality.1);
        }
        if passes(self.armour.0, "drill: armour") {
            kind.protection = 1;
            kind.armour_quality.iter_mut().for_each(|quality| add(quality, self.armour.1));
        }
        Ok(())
    }
}

pub(super) fn settle_groups(
    level: &mut Level,
    tables: &Tables,
    rng: &mut Rng,
) -> Result<(), RuleError> {
    let Level { kinds, groups, .. } = level;
    for group in groups.iter_mut() {
        for (kind, count) in group.kinds.iter_mut().zip(&mut group.counts) {
            if *count <= 0 || !usize::try_from(*kind).is_ok_and(|index| index < kinds.len()) {
                *kind = -1;
                *count = 0;
            }
        }
    }
    // QUIRK: an empty group takes all the later ones with it (section 7; `corners`).
    if let Some(empty) = groups.iter().position(|group| group.counts == [0; 3]) {
        groups.truncate(empty);
    }
    for group in groups {
        for head in group.heads(kinds) {
            let template = tables.enemies()?.template(head.template)?;
            for (part, throw) in group.money.iter_mut().zip(template.money) {
                *part = part.wrapping_add(throw.with(rng, "an enemy's money").max(0) as i16);
            }
        }
    }
    Ok(())
}
