//! A fighter as a duel's file describes it.

use std::collections::BTreeMap;
use std::fmt;

use sametick_core::{SimError, UnknownName};
use serde::{Deserialize, Deserializer, de};

use super::set_skills;
use crate::{Fighter, Orders, Tables, Weapon};

const ORDERS: [(&str, Orders); 5] = [
    ("attack", Orders::ATTACK),
    ("berserk", Orders::BERSERK),
    ("vulnerable", Orders::VULNERABLE),
    ("parry", Orders::PARRY),
    ("shoot", Orders::SHOOT),
];

/// The quality of whatever is given none. Equal qualities cancel in the damage.
const PLAIN_QUALITY: i8 = 25;

/// One of the file's own names, or the number of one of the game's types.
#[derive(Clone, Debug)]
pub(super) struct Name(String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Name;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name or a type number")
            }

            fn visit_str<E>(self, name: &str) -> Result<Name, E> {
                Ok(Name(name.to_owned()))
            }

            fn visit_i64<E>(self, number: i64) -> Result<Name, E> {
                Ok(Name(number.to_string()))
            }

            fn visit_u64<E>(self, number: u64) -> Result<Name, E> {
                Ok(Name(number.to_string()))
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

/// The weapons and armour that a duel can name: the file's own, then the game's.
pub(super) struct Armoury<'a> {
    pub(super) weapons: &'a BTreeMap<String, Weapon>,
    pub(super) armour: &'a BTreeMap<String, i8>,
    pub(super) game: &'a Tables,
}

fn look_up<T: Copy>(
    what: &'static str,
    Name(name): &Name,
    own: &BTreeMap<String, T>,
    game: &BTreeMap<i8, T>,
) -> Result<T, SimError> {
    let lower = name.to_lowercase();
    let in_any_case = || own.iter().find(|(key, _)| key.to_lowercase() == lower).map(|(_, it)| it);
    let number = name.parse::<i8>().ok();
    match own.get(name).or_else(in_any_case).or_else(|| game.get(&number?)) {
        Some(&found) => Ok(found),
        None if number.is_some() && game.is_empty() => Err(SimError::invalid(format!(
            "{what} type {name} needs the game's tables, which are in DARKLAND.EXE"
        ))),
        None => Err(UnknownName::new(what, name, own.keys().map(String::as_str)).into()),
    }
}

/// Every key is optional here, so that a comparison can give only those that differ.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Duellist {
    pub(super) name: String,
    end: Option<i8>,
    str: Option<i8>,
    agl: Option<i8>,
    load: Option<i8>,
    #[serde(default)]
    skills: BTreeMap<u8, i8>,
    orders: Option<String>,
    weapon: Option<Name>,
    quality: Option<i8>,
    armour: Option<[Name; 2]>,
    armour_quality: Option<[i8; 2]>,
    shield: Option<i8>,
    shield_quality: Option<i8>,
    weapon_bonus: Option<u8>,
    protection: Option<u8>,
    ward: Option<i8>,
    in_cloud: Option<bool>,
    #[serde(default)]
    pub(super) compare: Vec<Duellist>,
}

/// A fighter with the table entries that it will ready.
#[derive(Clone, Debug)]
pub(super) struct Outfitted {
    pub(super) fighter: Fighter,
    pub(super) weapon: Weapon,
    pub(super) armour: [i8; 2],
}

impl Duellist {
    pub(super) fn outfit(&self, armoury: &Armoury<'_>) -> Result<Outfitted, SimError> {
        let required = [
            ("end", self.end.is_some()),
            ("str", self.str.is_some()),
            ("agl", self.agl.is_some()),
            ("weapon", self.weapon.is_some()),
        ];
        if let Some((key, _)) = required.into_iter().find(|&(_, given)| !given) {
            return Err(SimError::invalid(format!("the key `{key}` is missing")));
        }
        let fighter = Fighter {
            orders: Orders::ATTACK,
            hand_quality: PLAIN_QUALITY,
            armour_quality: [PLAIN_QUALITY; 2],
            shield_quality: PLAIN_QUALITY,
            ..Fighter::able(1, 1, 1)
        };
        let armour = [armoury.bare(); 2];
        self.change(Outfitted { fighter, weapon: Weapon::default(), armour }, armoury)
    }

    /// `outfit` with the keys that are given.
    pub(super) fn change(
        &self,
        mut outfit: Outfitted,
        armoury: &Armoury<'_>,
    ) -> Result<Outfitted, SimError> {
        fn set<T>(field: &mut T, value: Option<T>) {
            if let Some(value) = value {
                *field = value;
            }
        }
        let refuse = |key: &str, cause: &str| Err(SimError::invalid(cause).within(key));
        for (key, value) in [("end", self.end), ("str", self.str)] {
            if value.is_some_and(|value| value < 1) {
                return refuse(key, "a fighter who can stand has at least 1");
            }
        }
        if self.shield.is_some_and(|shield| !matches!(shield, -1 | 95..=97)) {
            return refuse("shield", "a shield's type is 95, 96 or 97, or -1 for none");
        }
        let fighter = &mut outfit.fighter;
        set(&mut fighter.end, self.end);
        set(&mut fighter.str, self.str);
        set(&mut fighter.agl, self.agl);
        set(&mut fighter.load, self.load);
        set(&mut fighter.hand_quality, self.quality);
        set(&mut fighter.armour_quality, self.armour_quality);
        set(&mut fighter.shield_type, self.shield);
        set(&mut fighter.shield_quality, self.shield_quality);
        set(&mut fighter.weapon_bonus, self.weapon_bonus);
        set(&mut fighter.protection, self.protection);
        set(&mut fighter.ward, self.ward);
        set(&mut fighter.in_cloud, self.in_cloud);
        set_skills(&mut fighter.skills, &self.skills)?;
        fighter.max_end = fighter.end;
        fighter.max_str = fighter.str;
        fighter.missile_quality = fighter.hand_quality;
        if let Some(name) = &self.orders {
            fighter.orders =
                orders(name).map_err(|error| SimError::from(error).within("orders"))?;
        }
        if let Some(name) = &self.weapon {
            outfit.weapon = armoury.weapon(name).map_err(|error| error.within("weapon"))?;
        }
        for (at, name) in self.armour.iter().flatten().enumerate() {
            outfit.armour[at] = armoury.armour(name).map_err(|e| e.within(at).within("armour"))?;
        }
        Ok(outfit)
    }
}

fn orders(name: &str) -> Result<Orders, UnknownName> {
    (ORDERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, orders)| orders))
        .ok_or_else(|| UnknownName::new("order", name, ORDERS.map(|(known, _)| known)))
}

impl Armoury<'_> {
    fn weapon(&self, name: &Name) -> Result<Weapon, SimError> {
        let weapon = look_up("weapon", name, self.weapons, &self.game.weapons)?;
        weapon.skill().map_err(SimError::invalid)?;
        Ok(weapon)
    }

    fn armour(&self, name: &Name) -> Result<i8, SimError> {
        if name.0.eq_ignore_ascii_case("none") {
            return Ok(self.bare());
        }
        look_up("armour", name, self.armour, &self.game.armour)
    }

    /// The game gives someone with no armour the value of type 0.
    fn bare(&self) -> i8 {
        self.game.armour.get(&0).copied().unwrap_or(0)
    }
}
