//! What a ruleset says about growth (spec sections 3 and 8.2).

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::error::check_range;
use super::names::sorted_flags;
use crate::{Effect, EffectType, Requirement, RuleError};

/// The parts of a ruleset that govern growth, by name. [`Ruleset::new`](crate::Ruleset::new) makes
/// them playable. The default is what the game assumes of files that say nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Facts {
    /// The food box at sizes 1, 2 and so on, before `foodbox` scales it.
    pub granary_food_ini: Vec<i32>,
    /// What each further size adds to the last of those.
    pub granary_food_inc: i32,
    /// The plague.
    pub illness: Illness,
    /// The server settings that a game starts with.
    pub settings: Settings,
    /// Whether citizens have nationalities.
    pub nationality: bool,
    /// The unit flags that protect from starvation.
    pub food_protected: Vec<String>,
    /// The actions that a starving unit tries first.
    pub food_actions: Vec<String>,
    /// Whether a starving unit is removed.
    pub food_wipe: bool,
    /// The effects of each type, in file order.
    pub effects: BTreeMap<EffectType, Vec<Effect>>,
    /// The specialists, in the order in which a shrinking city loses them.
    pub specialists: Vec<String>,
    /// The governments.
    pub governments: Vec<String>,
    /// The technologies.
    pub techs: Vec<String>,
    /// The buildings.
    pub buildings: Vec<Building>,
    /// The kinds of unit.
    pub units: Vec<UnitType>,
}

impl Default for Facts {
    fn default() -> Self {
        Self {
            granary_food_ini: vec![Self::DEFAULT_GRANARY],
            granary_food_inc: 10,
            illness: Illness::default(),
            settings: Settings::default(),
            nationality: false,
            food_protected: Vec::new(),
            food_actions: Vec::new(),
            food_wipe: true,
            effects: EffectType::ALL.iter().map(|&kind| (kind, Vec::new())).collect(),
            specialists: Vec::new(),
            governments: Vec::new(),
            techs: Vec::new(),
            buildings: Vec::new(),
            units: Vec::new(),
        }
    }
}

/// One number of a ruleset: its name, its range, and where it is kept.
pub(crate) type Ranged<'a> = (&'static str, RangeInclusive<i32>, &'a mut i32);

impl Facts {
    pub(crate) const DEFAULT_GRANARY: i32 = 20;
    pub(crate) const MOST_GRANARY_ENTRIES: i32 = 24;
    pub(crate) const GRANARY_INCREMENTS: RangeInclusive<i32> = 0..=1_000_000;
    /// Each loss of population reports a number for every type.
    const MOST_SPECIALISTS: i32 = 255;

    /// The effects of one type.
    pub fn effects_of(&self, kind: EffectType) -> &[Effect] {
        self.effects.get(&kind).map_or(&[], Vec::as_slice)
    }

    /// Refuses numbers that no ruleset file can give.
    pub(crate) fn check(&self) -> Result<(), RuleError> {
        let entries = self.granary_food_ini.len();
        check_range("the length of granary_food_ini", entries, 1..=Self::MOST_GRANARY_ENTRIES)?;
        for &entry in &self.granary_food_ini {
            check_range("an entry of granary_food_ini", entry, 1..=i32::MAX)?;
        }
        check_range("granary_food_inc", self.granary_food_inc, Self::GRANARY_INCREMENTS)?;
        let types = self.specialists.len();
        check_range("the number of specialist types", types, 0..=Self::MOST_SPECIALISTS)?;
        check_all({ self.illness }.numbers())?;
        self.settings.check()
    }

    /// The food at which a city of `size` grows: `G(size)` of section 5.1.
    pub(crate) fn granary(&self, size: u8, settings: Settings) -> i32 {
        let listed = usize::from(size).min(self.granary_food_ini.len());
        let Some(last) = listed.checked_sub(1) else { return 0 };
        let further = i32::from(size) - listed as i32;
        let base =
            self.granary_food_ini[last].wrapping_add(self.granary_food_inc.wrapping_mul(further));
        percent_of(base, settings.foodbox).max(1)
    }
}

/// `whole * percent / 100` in the original's arithmetic, which wraps (trace `overflow`).
pub(crate) fn percent_of(whole: i32, percent: i32) -> i32 {
    whole.wrapping_mul(percent) / 100
}

fn check_all<const N: usize>(numbers: [Ranged<'_>; N]) -> Result<(), RuleError> {
    numbers.into_iter().try_for_each(|(name, range, value)| check_range(name, *value, range))
}

/// How likely the plague is (section 5.5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Illness {
    /// Whether cities roll for plague at all.
    pub on: bool,
    /// The percentage chance that size alone approaches.
    pub base_factor: i32,
    /// Cities of this size or less are safe.
    pub min_size: i32,
    /// The weight of infected trade partners, in percent.
    pub trade_infection: i32,
    /// The weight of pollution, in percent.
    pub pollution_factor: i32,
}

impl Default for Illness {
    fn default() -> Self {
        Self { on: false, base_factor: 25, min_size: 3, trade_infection: 50, pollution_factor: 50 }
    }
}

impl Illness {
    pub(crate) fn numbers(&mut self) -> [Ranged<'_>; 4] {
        [
            ("illness_base_factor", 0..=1_000_000, &mut self.base_factor),
            ("illness_min_size", 1..=100, &mut self.min_size),
            ("illness_trade_infection", 0..=500, &mut self.trade_infection),
            ("illness_pollution_factor", 0..=500, &mut self.pollution_factor),
        ]
    }
}

/// The server settings that bear on growth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Scales the food box, in percent: 1 to 10000.
    pub foodbox: i32,
    /// The percentage of unsaved food that a city loses when it cannot grow: 0 to 100.
    pub aqueductloss: i32,
    /// The turns of celebration for each growth by rapture: 1 to 99.
    pub rapturedelay: i32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { foodbox: 100, aqueductloss: 0, rapturedelay: 1 }
    }
}

impl Settings {
    pub(crate) fn numbers(&mut self) -> [Ranged<'_>; 3] {
        [
            ("foodbox", 1..=10_000, &mut self.foodbox),
            ("aqueductloss", 0..=100, &mut self.aqueductloss),
            ("rapturedelay", 1..=99, &mut self.rapturedelay),
        ]
    }

    pub(crate) fn check(mut self) -> Result<(), RuleError> {
        check_all(self.numbers())
    }
}

/// Replacements for some of the [`Settings`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SettingChanges {
    /// Scales the food box, in percent: 1 to 10000.
    pub foodbox: Option<i32>,
    /// The percentage of unsaved food that a city loses when it cannot grow: 0 to 100.
    pub aqueductloss: Option<i32>,
    /// The turns of celebration for each growth by rapture: 1 to 99.
    pub rapturedelay: Option<i32>,
}

impl SettingChanges {
    /// `settings` with these changes.
    pub fn applied_to(self, settings: Settings) -> Settings {
        Settings {
            foodbox: self.foodbox.unwrap_or(settings.foodbox),
            aqueductloss: self.aqueductloss.unwrap_or(settings.aqueductloss),
            rapturedelay: self.rapturedelay.unwrap_or(settings.rapturedelay),
        }
    }
}

/// A kind of building.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Building {
    /// Its rule name.
    pub name: String,
    /// Such as `Improvement` or `GreatWonder`. Growth does not depend on it.
    #[serde(default = "ordinary_genus")]
    pub genus: String,
    /// It is obsolete when any one of these holds.
    #[serde(default)]
    pub obsolete_by: Vec<Requirement>,
}

fn ordinary_genus() -> String {
    "Improvement".to_owned()
}

impl Building {
    /// An ordinary improvement.
    pub fn new(name: &str, obsolete_by: impl IntoIterator<Item = Requirement>) -> Self {
        let obsolete_by = obsolete_by.into_iter().collect();
        Self { name: name.to_owned(), genus: ordinary_genus(), obsolete_by }
    }
}

/// A kind of unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct UnitType {
    /// Its rule name.
    pub name: String,
    /// Its flags, sorted by their lower-case spelling.
    #[serde(default)]
    pub flags: Vec<String>,
}

impl UnitType {
    /// A kind of unit with these flags, which are sorted and kept once each.
    pub fn new<'a>(name: &str, flags: impl IntoIterator<Item = &'a str>) -> Self {
        Self { name: name.to_owned(), flags: sorted_flags(flags) }
    }
}
