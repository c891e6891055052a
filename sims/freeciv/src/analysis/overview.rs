//! What a ruleset's numbers come to.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::{CITY, OWNER};
use crate::rules::condition::{Condition, Test};
use crate::{City, EffectType, Player, Rng, RuleError, Ruleset, World};

/// Growth under a ruleset's own settings. A *bare* city has no building, and its owner no tech,
/// government or nation that a requirement names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Overview {
    /// A bare city at each size from 1.
    pub sizes: Vec<SizeRow>,
    /// Where a bare city stops growing.
    pub bare_cap: Cap,
    /// Every `Size_Adj` effect, and then every `Size_Unlimit` effect.
    pub cap_rules: Vec<CapRule>,
    /// The buildings that effects depend on and that can become obsolete, each with the cause.
    pub obsolescence: BTreeMap<String, String>,
}

/// A bare city of one size. `None` stands for what cannot be judged without an assumption.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SizeRow {
    /// The size.
    pub size: u8,
    /// The food at which it grows.
    pub granary: i32,
    /// Its growth saving, in percent.
    pub saving: Option<i32>,
    /// Its chance of plague in thousandths, without trade or pollution. It is 0 if illness is off.
    pub plague_chance: Option<i32>,
}

/// The size at which a city stops growing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cap {
    /// It cannot grow past this size.
    Size(u8),
    /// Nothing stops it.
    Unlimited,
    /// That depends on something that cannot be judged.
    Unknown,
}

impl fmt::Display for Cap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => size.fmt(f),
            Self::Unlimited => f.write_str("none"),
            Self::Unknown => f.write_str("?"),
        }
    }
}

/// One effect on the size cap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CapRule {
    /// Its type.
    pub effect: EffectType,
    /// Its value.
    pub value: i32,
    /// Its requirements, in words.
    pub when: String,
    /// The cap of a city that has what this effect asks for, and is otherwise bare. Finding it
    /// takes a pass over all effects, so only the first 100 rules have one.
    pub cap: Option<Cap>,
}

/// Works out a ruleset's granary table up to the size `largest`, and its size caps.
pub fn overview(
    ruleset: &Ruleset,
    largest: u8,
    budget: &mut Budget,
) -> Result<Overview, RuleError> {
    const MOST_CAPS: usize = 100;
    const CAP_EFFECTS: [EffectType; 2] = [EffectType::SizeAdj, EffectType::SizeUnlimit];
    let facts = ruleset.facts();
    let mut world = World::new(ruleset.clone(), Rng::new(0));
    world.player_mut(OWNER);
    world.add_city(CITY, OWNER, City::new(1, 0, 0))?;
    let rules: usize = CAP_EFFECTS.map(|kind| facts.effects_of(kind).len()).iter().sum();
    let cities = 2 + rules.min(MOST_CAPS);
    budget.spend(world.work_of(CITY)?.saturating_mul(255 * cities as u64))?;

    let mut sizes = Vec::new();
    for size in 1..=largest {
        world.city_mut(CITY)?.size = size;
        let saving = world.total(CITY, EffectType::GrowthFood).ok().map(|it| it.clamp(0, 100));
        let risk = world.plague_risk(CITY).ok().map(|risk| risk.chance);
        let plague_chance = if facts.illness.on { risk } else { Some(0) };
        sizes.push(SizeRow { size, granary: world.granary(size), saving, plague_chance });
    }
    let mut cap_rules = Vec::new();
    for effect in CAP_EFFECTS {
        let resolved = &ruleset.0.effects[effect as usize];
        for (stated, resolved) in facts.effects_of(effect).iter().zip(resolved) {
            let is_wanted = cap_rules.len() < MOST_CAPS;
            let cap = is_wanted.then(|| cap_with(&mut world, &resolved.tests)).transpose()?;
            cap_rules.push(CapRule { effect, value: stated.value, when: stated.when(), cap });
        }
    }
    let bare_cap = cap_with(&mut world, &[])?;
    Ok(Overview { sizes, bare_cap, cap_rules, obsolescence: obsolescence(ruleset) })
}

pub(super) fn obsolescence(ruleset: &Ruleset) -> BTreeMap<String, String> {
    let named = ruleset.reachable_tests().into_iter().filter_map(|test| test.building);
    let once_each: BTreeSet<_> = named.collect();
    let buildings = once_each.into_iter().map(|id| &ruleset.facts().buildings[id.0]);
    let in_words = buildings.filter(|it| !it.obsolete_by.is_empty()).map(|building| {
        let mut causes: Vec<_> = building.obsolete_by.iter().map(ToString::to_string).collect();
        causes.sort_by_cached_key(|cause| cause.to_ascii_lowercase());
        (building.name.clone(), causes.join(" or "))
    });
    in_words.collect()
}

/// Gives a bare city what `tests` ask for, and finds the first size that it cannot grow from.
fn cap_with(world: &mut World, tests: &[Test]) -> Result<Cap, RuleError> {
    let mut city = City::new(1, 0, 0);
    let mut owner = Player::default();
    let mut buildings = Vec::new();
    for test in tests {
        match test.condition {
            Condition::Assumed(key) => drop(city.assume.insert(key, test.present)),
            _ if !test.present => {}
            Condition::Building(building, _) => buildings.push(building),
            Condition::Tech(tech) => drop(owner.techs.insert(tech)),
            Condition::Government(government) => owner.government = Some(government),
            Condition::Nation(nation) => owner.nation = Some(nation),
            Condition::MinSize(least) => city.size = city.size.max(least.clamp(1, 255) as u8),
            Condition::TerrainFlag(flag) => drop(city.terrain_flags.insert(flag)),
        }
    }
    let smallest = city.size;
    *world.city_mut(CITY)? = city;
    *world.player_mut(OWNER) = owner;
    world.set_buildings(CITY, buildings)?;
    for size in smallest..=u8::MAX {
        world.city_mut(CITY)?.size = size;
        match (world.total(CITY, EffectType::SizeUnlimit), world.total(CITY, EffectType::SizeAdj)) {
            (Ok(1..), _) => {}
            (_, Ok(cap)) if i32::from(size) < cap => {}
            (Ok(_), Ok(_)) => return Ok(Cap::Size(size)),
            _ => return Ok(Cap::Unknown),
        }
    }
    Ok(Cap::Unlimited)
}
