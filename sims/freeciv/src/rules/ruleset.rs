//! A ruleset made ready to play.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use sametick_core::UnknownName;
use serde::{Deserialize, Serialize, Serializer};

use super::condition::{Condition, Test, Vocabulary};
use super::names::Names;
use super::verdict::MOST_OBSOLESCENCE_TESTS;
use crate::{
    AssumptionId, BuildingId, EffectType, Facts, GovernmentId, NationId, Requirement, RuleError,
    TechId, TerrainFlagId, UnitTypeId,
};

static SHIPPED: LazyLock<BTreeMap<String, Ruleset>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/freeciv-rulesets.json"))
        .expect("the built-in facts are valid")
});

/// [`Facts`] that have been checked, with their names resolved. A clone shares them.
///
/// Names are looked up here, once and in any letter case, and the rules take the ids.
///
/// ```
/// use sametick_freeciv::Ruleset;
/// let ruleset = Ruleset::shipped("alien")?;
/// assert_eq!(ruleset.facts().settings.foodbox, 150);
/// assert!(ruleset.building("skyscraper").is_ok());
/// assert!(ruleset.building("Granary").is_err());
/// # Ok::<(), sametick_freeciv::RuleError>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Facts")]
pub struct Ruleset(pub(crate) Arc<Resolved>);

#[derive(Debug)]
pub(crate) struct Resolved {
    facts: Facts,
    pub(crate) names: Vocabulary,
    /// By effect type, in the order of the facts.
    pub(crate) effects: Vec<Vec<ResolvedEffect>>,
    /// By building.
    pub(crate) obsolete_by: Vec<Vec<Test>>,
    /// By unit type.
    pub(crate) unit_traits: Vec<UnitTraits>,
    /// An upper bound on the work of judging every effect once.
    pub(crate) work: u64,
}

#[derive(Debug)]
pub(crate) struct ResolvedEffect {
    pub(crate) value: i32,
    pub(crate) is_multiplied: bool,
    pub(crate) tests: Vec<Test>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct UnitTraits {
    pub(crate) is_protected: bool,
    pub(crate) evacuates_first: bool,
    pub(crate) loses_game: bool,
}

impl Ruleset {
    /// Refuses numbers outside the ranges of section 8.2.
    pub fn new(mut facts: Facts) -> Result<Self, RuleError> {
        facts.check()?;
        let mut names = Vocabulary::of(&facts);
        let mut resolve = |reqs: &[Requirement]| -> Vec<Test> {
            reqs.iter().map(|requirement| names.resolve(requirement)).collect()
        };
        let mut effects = Vec::new();
        for &kind in EffectType::ALL {
            let resolved = facts.effects.entry(kind).or_default().iter().map(|it| ResolvedEffect {
                value: it.value,
                is_multiplied: it.multiplier.is_some(),
                tests: resolve(&it.reqs),
            });
            effects.push(resolved.collect::<Vec<_>>());
        }
        let obsolete_by: Vec<_> =
            facts.buildings.iter().map(|building| resolve(&building.obsolete_by)).collect();
        let test_work = |test: &Test| match test.condition {
            Condition::Building(BuildingId(at), _) if !obsolete_by[at].is_empty() => {
                u64::from(MOST_OBSOLESCENCE_TESTS)
            }
            _ => 1,
        };
        let work = (effects.iter().flatten())
            .map(|effect| 1 + effect.tests.iter().map(test_work).sum::<u64>())
            .sum();
        let unit_traits = unit_traits(&facts);
        Ok(Self(Arc::new(Resolved { facts, names, effects, obsolete_by, unit_traits, work })))
    }

    /// One of the rulesets that come with Freeciv 3.2.6.
    pub fn shipped(name: &str) -> Result<Self, UnknownName> {
        (SHIPPED.get(&name.to_ascii_lowercase()).cloned())
            .ok_or_else(|| UnknownName::new("ruleset", name, Self::shipped_names()))
    }

    /// The names that [`shipped`](Self::shipped) takes.
    pub fn shipped_names() -> impl Iterator<Item = &'static str> {
        SHIPPED.keys().map(String::as_str)
    }

    /// What it was made from.
    pub fn facts(&self) -> &Facts {
        &self.0.facts
    }

    /// The building of this name.
    pub fn building(&self, name: &str) -> Result<BuildingId, UnknownName> {
        self.0.names.buildings.find(name).map(BuildingId)
    }

    /// The technology of this name.
    pub fn tech(&self, name: &str) -> Result<TechId, UnknownName> {
        self.0.names.techs.find(name).map(TechId)
    }

    /// The government of this name.
    pub fn government(&self, name: &str) -> Result<GovernmentId, UnknownName> {
        self.0.names.governments.find(name).map(GovernmentId)
    }

    /// The kind of unit of this name.
    pub fn unit_type(&self, name: &str) -> Result<UnitTypeId, UnknownName> {
        self.0.names.units.find(name).map(UnitTypeId)
    }

    /// The nation of this name, if a requirement names it. Other nations all grow alike.
    pub fn nation(&self, name: &str) -> Option<NationId> {
        self.0.names.nations.position(name).map(NationId)
    }

    /// The terrain flag of this name, if a requirement names it. Other flags change nothing.
    pub fn terrain_flag(&self, name: &str) -> Option<TerrainFlagId> {
        self.0.names.terrain_flags.position(name).map(TerrainFlagId)
    }

    /// The condition with this [key](Requirement::key), if some requirement has it and the rules
    /// cannot judge it.
    pub fn assumption(&self, key: &str) -> Option<AssumptionId> {
        self.0.names.assumptions.position(key).map(AssumptionId)
    }

    /// The keys of the conditions that a total may depend on and that the rules cannot judge,
    /// those that make a building obsolete included.
    pub fn unjudged(&self) -> Vec<&str> {
        let assumed = self.reachable_tests().into_iter().filter_map(|test| match test.condition {
            Condition::Assumed(AssumptionId(at)) => Some(at),
            _ => None,
        });
        let once_each: BTreeSet<usize> = assumed.collect();
        once_each.into_iter().map(|at| self.0.names.assumptions.spelling(at)).collect()
    }

    /// The kinds of unit that have a `food_protected` flag.
    pub fn protected_units(&self) -> impl Iterator<Item = &str> {
        let units = self.facts().units.iter().zip(&self.0.unit_traits);
        units.filter(|(_, traits)| traits.is_protected).map(|(unit, _)| unit.name.as_str())
    }

    /// The requirements of all effects, and of the obsolescence of the buildings that they name.
    pub(crate) fn reachable_tests(&self) -> Vec<&Test> {
        let Resolved { effects, obsolete_by, .. } = &*self.0;
        let mut tests: Vec<&Test> = effects.iter().flatten().flat_map(|it| &it.tests).collect();
        let mut is_visited = vec![false; obsolete_by.len()];
        let mut next = 0;
        while let Some(test) = tests.get(next) {
            if let Condition::Building(BuildingId(at), _) = test.condition
                && !std::mem::replace(&mut is_visited[at], true)
            {
                tests.extend(&obsolete_by[at]);
            }
            next += 1;
        }
        tests
    }
}

fn unit_traits(facts: &Facts) -> Vec<UnitTraits> {
    let protected = Names::new("flag", &facts.food_protected);
    let traits = facts.units.iter().map(|unit| {
        let has = |flag| unit.flags.iter().any(|own| own.eq_ignore_ascii_case(flag));
        UnitTraits {
            is_protected: unit.flags.iter().any(|flag| protected.position(flag).is_some()),
            evacuates_first: has("EvacuateFirst"),
            loses_game: has("GameLoss"),
        }
    });
    traits.collect()
}

impl TryFrom<Facts> for Ruleset {
    type Error = RuleError;

    fn try_from(facts: Facts) -> Result<Self, RuleError> {
        Self::new(facts)
    }
}

impl Serialize for Ruleset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.facts().serialize(serializer)
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        self.facts() == other.facts()
    }
}

impl Eq for Ruleset {}
