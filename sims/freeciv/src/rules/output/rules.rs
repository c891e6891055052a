//! A ruleset's output, made ready to count.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use sametick_core::UnknownName;

use super::condition::{Catalogue, Check, Condition, Resolver};
use super::effect_type::{Output, OutputEffect};
use super::facts::OutputFacts;
use crate::rules::ids::{ExtraId, TerrainId};
use crate::rules::names::{Names, has_name};
use crate::rules::verdict::MOST_OBSOLESCENCE_TESTS;
use crate::{AssumptionId, BuildingId, Effect, Requirement, RuleError, Ruleset, UnitTypeId};

static SHIPPED: LazyLock<BTreeMap<String, OutputRules>> = LazyLock::new(|| {
    let all: BTreeMap<String, OutputFacts> =
        serde_json::from_str(include_str!("../../../data/freeciv-output.json"))
            .expect("the built-in facts are valid");
    let resolved = all.into_iter().map(|(name, facts)| {
        let ruleset = Ruleset::shipped(&name).expect("both tables have the ruleset");
        (name, OutputRules::new(ruleset, facts).expect("the built-in facts are valid"))
    });
    resolved.collect()
});

/// A [`Ruleset`] with its [`OutputFacts`], checked and with their names resolved. A clone shares
/// them.
#[derive(Clone, Debug)]
pub struct OutputRules(pub(crate) Arc<Compiled>);

#[derive(Debug)]
pub(crate) struct Compiled {
    ruleset: Ruleset,
    facts: OutputFacts,
    pub(crate) names: Catalogue,
    /// The conditions that cannot be judged.
    pub(crate) assumptions: Names,
    /// By effect type, in the order of the facts.
    effects: Vec<Vec<Rule>>,
    /// By building.
    pub(crate) obsolete_by: Vec<Vec<Check>>,
    /// By unit type.
    pub(super) eaters: Vec<Eater>,
    pub(crate) prerequisites: Prerequisites,
    /// An upper bound on the work of judging every effect once.
    pub(crate) work: u64,
}

/// What it takes to have each thing, where that is known. Only a ruleset's files say.
#[derive(Debug, Default)]
pub(crate) struct Prerequisites {
    pub(crate) buildings: Vec<Option<Vec<Requirement>>>,
    pub(crate) governments: Vec<Option<Vec<Requirement>>>,
    pub(crate) extras: Vec<Option<Vec<Requirement>>>,
}

/// A resolved [`Effect`].
#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) value: i32,
    pub(super) multiplier: Option<usize>,
    /// For each output and then for none, whether the requirements on the output hold.
    suits: [bool; 4],
    /// The requirements on a tile, which are all that can differ within one city.
    pub(crate) on_land: Vec<Check>,
    /// The other requirements.
    pub(crate) general: Vec<Check>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Eater {
    pub(super) food: i32,
    pub(super) is_fanatic: bool,
}

impl OutputRules {
    /// Refuses numbers out of their ranges, and an effect or an upkeep that names a multiplier or
    /// a unit that the ruleset lacks.
    pub fn new(ruleset: Ruleset, facts: OutputFacts) -> Result<Self, RuleError> {
        Self::with_prerequisites(ruleset, facts, Prerequisites::default())
    }

    pub(crate) fn with_prerequisites(
        ruleset: Ruleset,
        mut facts: OutputFacts,
        prerequisites: Prerequisites,
    ) -> Result<Self, RuleError> {
        facts.check()?;
        for &kind in OutputEffect::ALL {
            facts.effects.entry(kind).or_default();
        }
        let names = Catalogue::of(&ruleset, &facts);
        let mut resolver = Resolver::new(&ruleset, &facts, &names);
        let mut assumptions = Names::new("condition", []);
        let mut resolve = |reqs: &[Requirement]| -> Vec<Check> {
            let check = |requirement: &Requirement| {
                let condition = resolver.condition(requirement).unwrap_or_else(|| {
                    Condition::Assumed(AssumptionId(assumptions.intern(&requirement.key())))
                });
                Check { condition, present: requirement.present }
            };
            reqs.iter().map(check).collect()
        };
        let mut effects = Vec::new();
        for stated in facts.effects.values() {
            let rules = stated.iter().map(|it| Rule::new(it, resolve(&it.reqs), &names));
            effects.push(rules.collect::<Result<Vec<_>, _>>()?);
        }
        let buildings = &ruleset.facts().buildings;
        let obsolete_by: Vec<_> = buildings.iter().map(|it| resolve(&it.obsolete_by)).collect();
        let work = effects.iter().flatten().map(|rule| rule.work(&obsolete_by)).sum::<u64>() + 20;
        let eaters = eaters(&ruleset, &facts)?;
        let compiled = Compiled {
            ruleset,
            facts,
            names,
            assumptions,
            effects,
            obsolete_by,
            eaters,
            prerequisites,
            work,
        };
        Ok(Self(Arc::new(compiled)))
    }

    /// One of the seven playable rulesets that come with Freeciv 3.2.6.
    pub fn shipped(name: &str) -> Result<Self, UnknownName> {
        let found = SHIPPED.get(&name.to_ascii_lowercase()).cloned();
        found.ok_or_else(|| UnknownName::new("ruleset", name, SHIPPED.keys().map(String::as_str)))
    }

    /// The rules of growth, and the names of buildings, techs, governments and units.
    pub fn ruleset(&self) -> &Ruleset {
        &self.0.ruleset
    }

    /// What it was made from.
    pub fn facts(&self) -> &OutputFacts {
        &self.0.facts
    }

    /// The terrain of this name.
    pub fn terrain(&self, name: &str) -> Result<TerrainId, UnknownName> {
        self.0.names.terrains.find(name).map(TerrainId)
    }

    /// The extra of this name.
    pub fn extra(&self, name: &str) -> Result<ExtraId, UnknownName> {
        self.0.names.extras.find(name).map(ExtraId)
    }

    /// The effects of a type that can apply to `output`.
    pub(crate) fn rules(
        &self,
        kind: OutputEffect,
        output: Option<Output>,
    ) -> impl Iterator<Item = &Rule> {
        let position = output.map_or(Output::ALL.len(), |output| output as usize);
        self.0.effects[kind as usize].iter().filter(move |rule| rule.suits[position])
    }

    /// Whether a kind of unit has any food upkeep to be multiplied.
    pub(crate) fn eats(&self, kind: UnitTypeId) -> bool {
        self.0.eaters[kind.0].food != 0
    }

    /// Resolves a requirement that no effect on output has. `None` if it cannot be judged.
    pub(crate) fn condition(&self, requirement: &Requirement) -> Option<Condition> {
        Resolver::new(self.ruleset(), self.facts(), &self.0.names).condition(requirement)
    }
}

impl Rule {
    fn new(effect: &Effect, checks: Vec<Check>, names: &Catalogue) -> Result<Self, RuleError> {
        let multiplier = effect.multiplier.as_deref().map(|name| names.multipliers.find(name));
        let mut rule = Self {
            value: effect.value,
            multiplier: multiplier.transpose()?,
            suits: [true; 4],
            on_land: Vec::new(),
            general: Vec::new(),
        };
        for check in checks {
            match check.condition {
                Condition::Output(named) => {
                    for (position, suits) in rule.suits.iter_mut().enumerate() {
                        let is_named = named.is_some_and(|output| output as usize == position);
                        *suits &= is_named == check.present;
                    }
                }
                Condition::Land(_) => rule.on_land.push(check),
                _ => rule.general.push(check),
            }
        }
        Ok(rule)
    }

    fn work(&self, obsolete_by: &[Vec<Check>]) -> u64 {
        let names_building = |check: &Check| {
            matches!(check.condition, Condition::Building(..) | Condition::BuildingEver(_))
        };
        let check_work = |check: &Check| match check.condition {
            Condition::Building(BuildingId(at), _) | Condition::BuildingEver(BuildingId(at)) => {
                let most = u64::from(MOST_OBSOLESCENCE_TESTS);
                let is_chained = obsolete_by[at].iter().take(most as usize).any(names_building);
                1 + if is_chained { most } else { most.min(obsolete_by[at].len() as u64) }
            }
            _ => 1,
        };
        1 + self.on_land.len() as u64 + self.general.iter().map(check_work).sum::<u64>()
    }
}

fn eaters(ruleset: &Ruleset, facts: &OutputFacts) -> Result<Vec<Eater>, RuleError> {
    let units = ruleset.facts().units.iter();
    let mut eaters: Vec<_> =
        units.map(|unit| Eater { food: 0, is_fanatic: has_name(&unit.flags, "Fanatic") }).collect();
    for (name, &food) in &facts.unit_food {
        eaters[ruleset.unit_type(name)?.0].food = food;
    }
    Ok(eaters)
}
