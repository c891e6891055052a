//! The item list in `DARKLAND.LST`, and the weapon and armour tables in `DARKLAND.EXE`.

use std::collections::BTreeMap;

use super::bytes::at_least;
use super::{FileError, FileErrorKind};
use crate::Weapon;

const ITEMS_AT: usize = 3;
const ITEM_BYTES: usize = 46;
const WEIGHT_AT: usize = 37;
/// The last potion is item 116.
const LEAST_ITEMS: usize = 117;

const DATA_AT: usize = 0x17_F670;
const CATEGORIES_AT: usize = DATA_AT + 0x75AC;
const ARMOUR_AT: usize = DATA_AT + 0x781E;
const WEAPONS: i8 = 63;

/// Reads the weights in `DARKLAND.LST` of the items that an enemy can carry, which are those up
/// to code 127. Grade R.
pub fn read_weights(file: &[u8]) -> Result<BTreeMap<i8, u8>, FileError> {
    at_least(ITEMS_AT + LEAST_ITEMS * ITEM_BYTES, file, "the 117 items that the rules name end")?;
    let weights = file[ITEMS_AT..].chunks_exact(ITEM_BYTES).map(|item| item[WEIGHT_AT]);
    Ok((0..=i8::MAX).zip(weights).collect())
}

/// The tables in the executable.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arms {
    /// The 63 weapons, by type.
    pub weapons: BTreeMap<i8, Weapon>,
    /// Armour values, by type. The table's length is not published, so this has what the game
    /// would read for any type from 0 to 127.
    pub armour: BTreeMap<i8, i8>,
}

/// Reads the weapon and armour tables of `DARKLAND.EXE` 483.07. Grade R.
///
/// Other versions keep them elsewhere. One is refused only if the first ten rows make no sense.
pub fn read_arms(file: &[u8]) -> Result<Arms, FileError> {
    if !file.starts_with(b"MZ") {
        return Err(FileError::at(
            FileErrorKind::Invalid,
            0,
            "not a DOS executable, which starts with `MZ`",
        ));
    }
    at_least(ARMOUR_AT + 128, file, "the tables of DARKLAND.EXE 483.07 end")?;
    let row = |weapon_type: i8| {
        let column = |at: usize| file[DATA_AT + at + weapon_type as usize];
        let weapon = Weapon {
            category: column(CATEGORIES_AT - DATA_AT).cast_signed(),
            speed: column(0x7669),
            grip: column(0x76A8),
            damage: column(0x76E7).cast_signed(),
            min_skill: column(0x7726).cast_signed(),
            min_str: column(0x7765).cast_signed(),
            full_str: column(0x77A4).cast_signed(),
        };
        (weapon_type, weapon)
    };
    let weapons: BTreeMap<i8, Weapon> = (0..WEAPONS).map(row).collect();
    let first_ten = || weapons.values().take(10);
    let not_this_version = |at: usize, fault: &str| {
        Err(FileError::at(
            FileErrorKind::Invalid,
            CATEGORIES_AT + at,
            format!("{fault}; is this DARKLAND.EXE 483.07?"),
        ))
    };
    if let Some(at) = first_ten().position(|weapon| weapon.skill().is_err()) {
        return not_this_version(at, "a weapon's category is not a skill");
    }
    if first_ten().all(|weapon| weapon.damage == 0) {
        return not_this_version(0, "the weapon table is blank");
    }
    let armour = (0..=i8::MAX).zip(file[ARMOUR_AT..].iter().map(|value| value.cast_signed()));
    Ok(Arms { weapons, armour: armour.collect() })
}
