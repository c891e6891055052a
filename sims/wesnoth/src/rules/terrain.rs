//! Terrain codes, and a unit's chance to be hit on them (spec 4.3).

use std::str::FromStr;
use std::sync::Arc;

use sametick_core::UnknownName;

use super::error::RuleError;
use super::facts::Table;
use super::facts::stock::{STOCK, TerrainEntry};
use super::unit::Unit;

/// Everyday names, each for the commonest terrain of its class.
const NAMES: [(&str, &str); 17] = [
    ("castle", "Ch"),
    ("cave", "Uu"),
    ("deep_water", "Wo"),
    ("flat", "Gg"),
    ("forest", "Gs^Fp"),
    ("frozen", "Aa"),
    ("fungus", "Tb^Tf"),
    ("grassland", "Gg"),
    ("hills", "Hh"),
    ("mountains", "Mm"),
    ("reef", "Wwr"),
    ("sand", "Ds"),
    ("shallow_water", "Ww"),
    ("snow", "Aa"),
    ("swamp", "Ss"),
    ("swamp_water", "Ss"),
    ("village", "Gg^Vh"),
];

/// One of the game's terrains, parsed from a map's code or an everyday name. The default is
/// grassland.
///
/// ```
/// use sametick_wesnoth::{Catalog, Terrain};
/// let horseman = Catalog::core().unit("Horseman")?;
/// assert_eq!("hills".parse::<Terrain>()?.chance_to_hit(&horseman), 60);
/// assert_eq!("Hh^Fp".parse::<Terrain>()?.chance_to_hit(&horseman), 70);
/// # Ok::<(), sametick_wesnoth::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    code: Arc<str>,
    parts: Arc<[Part]>,
    starts_worst: bool,
    village: bool,
    light: i32,
    max_light: i32,
}

/// A class in a terrain's alias.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Part {
    class: &'static str,
    /// Whether it stands under `-`, so that the worse defence is kept.
    worst: bool,
}

impl Terrain {
    /// The everyday names that it can be parsed from.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.into_iter().map(|(name, _)| name)
    }

    /// The terrain with exactly this code.
    pub(crate) fn from_code(code: &str) -> Option<Self> {
        let entry = |code: &str| STOCK.terrains.get_key_value(code);
        if code.starts_with('^') {
            return None;
        }
        if let Some((key, whole)) = entry(code) {
            return Some(Self::new(code, &alias_of(key, whole), &[whole]));
        }
        let (base, overlay) = code.split_at(code.find('^')?);
        let (base_code, base) = entry(base)?;
        let (_, overlay) = entry(overlay)?;
        let mut alias: Vec<&str> = overlay.alias.iter().map(String::as_str).collect();
        if let Some(at) = alias.iter().position(|&item| item == "_bas") {
            let sign = alias[..at].iter().rfind(|&&item| item == "+" || item == "-");
            let sign = sign.copied().unwrap_or("+");
            alias.splice(at..=at, alias_of(base_code, base).into_iter().chain([sign]));
        }
        Some(Self::new(code, &alias, &[base, overlay]))
    }

    fn new(code: &str, alias: &[&str], layers: &[&TerrainEntry]) -> Self {
        let mut worst = false;
        let mut parts = Vec::new();
        for &item in alias {
            match STOCK.terrains.get(item).and_then(|entry| entry.class.as_deref()) {
                Some(class) => parts.push(Part { class, worst }),
                None => worst = item == "-",
            }
        }
        Self {
            code: code.into(),
            parts: parts.into(),
            starts_worst: alias.first() == Some(&"-"),
            village: layers.iter().any(|layer| layer.village),
            light: layers.iter().map(|layer| layer.light).sum(),
            max_light: layers.iter().map(|layer| layer.max_light).max().unwrap_or(0),
        }
    }

    /// Its code, such as `Hh^Fp`.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Whether it is a village, where plague raises nobody.
    pub fn is_village(&self) -> bool {
        self.village
    }

    /// The chance, in percent, that `unit` is hit here. The game shows players 100 minus this.
    pub fn chance_to_hit(&self, unit: &Unit) -> i32 {
        self.chance_by(&unit.build.defense)
    }

    fn chance_by(&self, defense: &Table) -> i32 {
        let mut plain = if self.starts_worst { 0 } else { 100 };
        let mut floor = 100 - plain;
        for part in self.parts.iter() {
            let entry = defense.get(part.class).map_or(100, |&entry| entry.clamp(-100, 100));
            let own_floor = (-entry).max(0);
            if part.worst {
                plain = plain.max(entry.abs());
                floor = floor.min(own_floor);
            } else {
                plain = plain.min(entry.abs());
                floor = floor.max(own_floor);
            }
        }
        plain.max(floor)
    }

    /// The light here at a time of day with `light` (spec 4.4).
    pub(crate) fn lit(&self, light: i32) -> i32 {
        light.saturating_add(self.light).min(light.max(self.max_light))
    }
}

fn alias_of(code: &'static str, entry: &'static TerrainEntry) -> Vec<&'static str> {
    match entry.class {
        Some(_) => vec![code],
        None => entry.alias.iter().map(String::as_str).collect(),
    }
}

impl Default for Terrain {
    fn default() -> Self {
        Self::from_code("Gg").expect("the fact table has grassland")
    }
}

impl FromStr for Terrain {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let name = text.to_lowercase().replace([' ', '-'], "_");
        let named = NAMES.iter().find(|(known, _)| *known == name);
        Self::from_code(named.map_or(text, |(_, code)| code)).ok_or_else(|| {
            UnknownName::new("terrain code or name", text, NAMES.map(|(name, _)| name)).into()
        })
    }
}
