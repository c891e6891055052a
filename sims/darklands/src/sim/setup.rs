//! A trace header's `setup`.

use std::collections::BTreeMap;

use sametick_core::SimError;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::files::{self, FileError};
use crate::{Assumptions, Combat, Rng, Shape, Tables, Weapon};

/// The generator, and whichever of the game's tables the steps need.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CombatSetup {
    rng: RngSetup,
    /// Starts from sametick's made-up tables, to which the other keys add.
    #[serde(default)]
    invented: bool,
    /// `DARKLAND.ENM`, in hexadecimal.
    enm: Option<String>,
    /// Level images in hexadecimal, by name, such as `icity.600`.
    #[serde(default)]
    maps: BTreeMap<String, String>,
    /// Weapons, by type.
    #[serde(default)]
    weapons: BTreeMap<i8, Weapon>,
    /// Armour values, by type.
    #[serde(default)]
    armour: BTreeMap<i8, i8>,
    /// Weights, by item code. No rule reads a code above 127.
    #[serde(default)]
    weights: BTreeMap<i16, u8>,
    /// Half width and half depth, by sprite code.
    #[serde(default)]
    sprites: BTreeMap<String, [i8; 2]>,
    /// Furniture shapes, by number.
    shapes: Option<[Shape; 16]>,
    #[serde(default)]
    assume: Assumptions,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RngSetup {
    /// The generator's 32 bits.
    state: u32,
}

impl CombatSetup {
    /// The price of reading every file that a setup can hold.
    pub(super) const WORK: u64 = 50_000;

    pub(super) fn into_combat(self) -> Result<Combat, SimError> {
        let mut tables = if self.invented { files::invented() } else { Tables::default() };
        if let Some(hex) = &self.enm {
            tables.enemies = Some(read(hex, files::read_enemies).map_err(|e| e.within("enm"))?);
        }
        for (name, hex) in &self.maps {
            let map = read(hex, files::read_map).map_err(|e| e.within(&**name).within("maps"))?;
            tables.maps.insert(files::map_number(name)?, map);
        }
        tables.weapons.extend(self.weapons);
        tables.armour.extend(self.armour);
        let reachable = |(code, weight): (i16, u8)| Some((code.try_into().ok()?, weight));
        tables.weights.extend(self.weights.into_iter().filter_map(reachable));
        tables.sprites.extend(self.sprites);
        tables.shapes = self.shapes.unwrap_or(tables.shapes);
        let mut combat = Combat::new(tables, Rng::from_state(self.rng.state));
        combat.assume = self.assume;
        Ok(combat)
    }
}

fn read<T>(hex: &str, reader: fn(&[u8]) -> Result<T, FileError>) -> Result<T, SimError> {
    let bytes =
        hex::decode(hex).map_err(|error| SimError::invalid(format!("not hexadecimal: {error}")))?;
    reader(&bytes).map_err(SimError::invalid)
}
