//! From a descriptor to a kind (section 5).

use super::redraw::redraw;
use crate::{EnemyTable, Kind, Piece, Rng, Role, RuleError, Tables, Template};

const WEAPON_SLOTS: u8 = 0b11_1111;
const SHOOTS: u8 = 1 << 6;
const CASTS: u8 = 1 << 7;
const MOST_ITEMS: u8 = 16;
const FIRST_POTION: i8 = 95;

/// The index in `kinds` for a request's key and variant, or −1 for a key that names nothing.
pub(super) fn find_or_add_kind(
    kinds: &mut Vec<Kind>,
    key: i16,
    variant: i16,
    tables: &Tables,
    rng: &mut Rng,
) -> Result<i8, RuleError> {
    let Some(key) = usize::try_from(key).ok().filter(|&key| key < EnemyTable::DESCRIPTORS) else {
        return Ok(-1);
    };
    let enemies = tables.enemies()?;
    let up_to_key = (enemies.descriptors.get(..=key)).ok_or(RuleError::bad_table(
        "an enemy's key",
        key as i32,
        "that of a descriptor",
    ))?;
    let descriptor =
        up_to_key.iter().rfind(|other| other.flags & WEAPON_SLOTS != 0).unwrap_or(&up_to_key[0]);

    enemies.template(descriptor.template)?;
    let head = enemies.head(descriptor.template as u8);
    let variants = i16::from(enemies.template(head)?.variants);
    let index = i16::from(head) + variant.min(variants).max(1) - 1;
    let template = enemies.template(index)?;
    if let Some(known) = kinds.iter().position(|kind| i16::from(kind.template) == index) {
        return Ok(known as i8);
    }

    check_colours(template)?;
    rng.die(template.schemes.into(), "a colour scheme, which settling replaces");
    let clan = i16::from(head)..i16::from(head) + variants;
    let clan_holds_other = |weapon: i8| {
        kinds.iter().any(|kind| clan.contains(&kind.template.into()) && kind.hand_weapon != weapon)
    };
    let weapon = choose_weapon(template, descriptor.flags, clan_holds_other, rng)?;
    let role = match descriptor.flags {
        flags if flags & CASTS != 0 => Role::Caster,
        flags if flags & SHOOTS != 0 => Role::Shooter,
        _ => Role::Melee,
    };
    let mut kind = equipped(template, index as u8, head, role, weapon);
    carry_equipment(&mut kind, template, weapon, tables)?;
    carry_stock(&mut kind, template, head, tables, rng)?;
    kinds.push(kind);
    Ok((kinds.len() - 1) as i8)
}

pub(super) fn check_colours(template: &Template) -> Result<(), RuleError> {
    let Template { schemes, palettes_per_scheme: palettes, .. } = *template;
    if schemes < 1 {
        return Err(RuleError::bad_table(
            "an enemy's number of colour schemes",
            schemes,
            "positive",
        ));
    }
    if palettes > 3 {
        return Err(RuleError::bad_table("an enemy's number of palettes", palettes, "at most 3"));
    }
    Ok(())
}

fn choose_weapon(
    template: &Template,
    flags: u8,
    clan_holds_other: impl Fn(i8) -> bool,
    rng: &mut Rng,
) -> Result<Piece, RuleError> {
    let weapons = &template.weapons;
    let count = weapons.iter().take_while(|weapon| weapon.item_type >= 0).count();
    let allowed = flags & ((1 << count) - 1);
    if allowed == 0 {
        return Ok(weapons[0]);
    }
    let different = (0..count).filter(|&slot| clan_holds_other(weapons[slot].item_type));
    let preferred = match allowed & different.map(|slot| 1 << slot).sum::<u8>() {
        0 => allowed,
        preferred => preferred,
    };
    let face = redraw(rng, count as i16, "the weapon", |face| preferred >> (face - 1) & 1 != 0)?;
    Ok(weapons[face as usize - 1])
}

fn equipped(template: &Template, index: u8, head: u8, role: Role, weapon: Piece) -> Kind {
    let missile = template.missile_weapon;
    let shown_weapon = match role {
        Role::Melee => weapon.item_type.cast_unsigned(),
        Role::Shooter => missile.item_type.cast_unsigned(),
        Role::Caster => 132,
    };
    let (missile_weapon, missile_quality) =
        if role == Role::Shooter { (missile.item_type, missile.quality) } else { (-1, 25) };
    let [end, str, agl, ..] = template.attributes;
    Kind {
        template: index,
        role,
        identity: u16::from_be_bytes([head, shown_weapon]),
        spawn_box: if role == Role::Melee { template.spawn_box } else { 2 },
        lord: false,
        palettes: [-1; 3],
        items: 0,
        load: 0,
        end,
        str,
        agl,
        skills: template.skills,
        hand_weapon: weapon.item_type,
        hand_quality: weapon.quality,
        missile_weapon,
        missile_quality,
        armour_type: template.armour.map(|piece| piece.item_type),
        armour_quality: template.armour.map(|piece| piece.quality),
        shield_type: template.shield.item_type,
        shield_quality: template.shield.quality,
        weapon_bonus: 0,
        protection: 0,
    }
}

fn carry(kind: &mut Kind, weight: u8, number: i32) -> Result<(), RuleError> {
    if kind.items == MOST_ITEMS {
        return Err(RuleError::bad_table("the number of an enemy's items", 17, "at most 16"));
    }
    kind.items += 1;
    kind.load = kind.load.wrapping_add((i32::from(weight) * number) as i8);
    Ok(())
}

fn carry_equipment(
    kind: &mut Kind,
    template: &Template,
    weapon: Piece,
    tables: &Tables,
) -> Result<(), RuleError> {
    // Each piece, with the highest type of it that has a weight.
    let pieces = [
        Some((weapon, i8::MAX)),
        (kind.role == Role::Shooter).then_some((template.missile_weapon, i8::MAX)),
        (template.shield.quality != -1).then_some((template.shield, i8::MAX)),
        Some((template.armour[0], 75)),
        Some((template.armour[1], 84)),
    ];
    for (piece, last_weighed) in pieces.into_iter().flatten() {
        if let Some(carried) = piece.carried_type() {
            carry(kind, if carried > last_weighed { 0 } else { tables.weight(piece.code)? }, 1)?;
        }
    }
    let ammunition = template.ammunition;
    if ammunition.item_type >= 0 && ammunition.code >= 0 {
        carry(kind, tables.weight(ammunition.code)?, template.ammunition_count.into())?;
    }
    Ok(())
}

fn carry_stock(
    kind: &mut Kind,
    template: &Template,
    head: u8,
    tables: &Tables,
    rng: &mut Rng,
) -> Result<(), RuleError> {
    for spell in template.spells {
        rng.die(spell.sides, "a stock of spells");
    }
    for (potion, code) in template.potions.into_iter().zip(FIRST_POTION..) {
        if kind.items == MOST_ITEMS {
            break;
        }
        let number = potion.with(rng, "a stock of potions");
        if number > 0 {
            carry(kind, tables.weight(code)?, number)?;
        }
    }
    if head == 61 {
        carry(kind, tables.weight(115)?, 1)?;
    }
    Ok(())
}
