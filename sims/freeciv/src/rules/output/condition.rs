//! The requirements of output, with their names resolved (saves spec section 5).

use std::collections::HashMap;
use std::sync::Arc;

use super::effect_type::Output;
use super::facts::{OutputFacts, Terrain};
use crate::rules::clause::Clause;
use crate::rules::ids::ExtraId;
use crate::rules::names::{Names, has_name};
use crate::rules::requirement::{Form, Reach};
use crate::{AssumptionId, BuildingId, GovernmentId, Requirement, Ruleset, TechId, UnitTypeId};

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    /// `None` is an output that tiles do not give, such as gold.
    Output(Option<Output>),
    Specialist(usize),
    UnitType(UnitTypeId),
    UnitFlag(String),
    Land(Land),
    MinSize(i32),
    Celebration,
    Disorder,
    Starved,
    Counter {
        counter: usize,
        checkpoint: i32,
    },
    Building(BuildingId, Reach),
    BuildingEver(BuildingId),
    Tech(TechId),
    TechAnywhere(TechId),
    TechEver(TechId),
    Government(GovernmentId),
    Nation(String),
    Ai(String),
    Barbarian,
    Relation(String),
    Assumed(AssumptionId),
}

/// A condition on a tile.
#[derive(Clone, Debug)]
pub(crate) enum Land {
    /// Whether it is true, for each terrain.
    Terrains(Arc<[bool]>),
    Extra(ExtraId),
    Centre,
}

/// A resolved [`Requirement`].
#[derive(Clone, Debug)]
pub(crate) struct Check {
    pub(crate) condition: Condition,
    pub(crate) present: bool,
}

/// The names that output adds to a ruleset's.
#[derive(Debug)]
pub(crate) struct Catalogue {
    pub(crate) terrains: Names,
    pub(crate) extras: Names,
    pub(crate) specialists: Names,
    pub(crate) counters: Names,
    pub(crate) multipliers: Names,
}

impl Catalogue {
    pub(super) fn of(ruleset: &Ruleset, facts: &OutputFacts) -> Self {
        Self {
            terrains: Names::new("terrain", facts.terrains.iter().map(|it| &it.name)),
            extras: Names::new("extra", facts.extras.iter().map(|it| &it.name)),
            specialists: Names::new("specialist", &ruleset.facts().specialists),
            counters: Names::new("counter", facts.counters.iter().map(|it| &it.name)),
            multipliers: Names::new("multiplier", facts.multipliers.iter().map(|it| &it.name)),
        }
    }
}

/// Looks up the names in requirements.
pub(super) struct Resolver<'a> {
    ruleset: &'a Ruleset,
    facts: &'a OutputFacts,
    names: &'a Catalogue,
    /// The answers for each terrain, by a requirement's key, which many requirements share.
    terrain_answers: HashMap<String, Arc<[bool]>>,
}

impl<'a> Resolver<'a> {
    pub(super) fn new(ruleset: &'a Ruleset, facts: &'a OutputFacts, names: &'a Catalogue) -> Self {
        Self { ruleset, facts, names, terrain_answers: HashMap::new() }
    }

    /// `None` for a form outside the table, and for a name that the ruleset lacks.
    pub(super) fn condition(&mut self, requirement: &Requirement) -> Option<Condition> {
        let name = requirement.name.as_str();
        let basics = &self.ruleset.0.names;
        let building = || basics.buildings.position(name).map(BuildingId);
        let tech = || basics.techs.position(name).map(TechId);
        Some(match Clause::of(requirement)? {
            Clause::Basic(Form::Building(reach)) => Condition::Building(building()?, reach),
            Clause::Basic(Form::Tech) => Condition::Tech(tech()?),
            Clause::Basic(Form::Government) => {
                Condition::Government(GovernmentId(basics.governments.position(name)?))
            }
            Clause::Basic(Form::Nation) => Condition::Nation(name.to_owned()),
            Clause::Basic(Form::MinSize) => Condition::MinSize(name.parse().ok()?),
            Clause::Basic(Form::TerrainFlag) => {
                self.terrains(requirement, |terrain| has_name(&terrain.flags, name))
            }
            Clause::BuildingEver => Condition::BuildingEver(building()?),
            Clause::TechAnywhere => Condition::TechAnywhere(tech()?),
            Clause::TechEver => Condition::TechEver(tech()?),
            Clause::Output => Condition::Output(
                Output::ALL.into_iter().find(|output| output.name().eq_ignore_ascii_case(name)),
            ),
            Clause::Specialist => Condition::Specialist(self.names.specialists.position(name)?),
            Clause::UnitType => Condition::UnitType(UnitTypeId(basics.units.position(name)?)),
            Clause::UnitFlag => Condition::UnitFlag(name.to_owned()),
            Clause::Terrain => {
                self.names.terrains.position(name)?;
                self.terrains(requirement, |terrain| terrain.name.eq_ignore_ascii_case(name))
            }
            Clause::TerrainClass => {
                self.terrains(requirement, |terrain| terrain.class.eq_ignore_ascii_case(name))
            }
            Clause::TerrainAlter => {
                self.terrains(requirement, |terrain| has_name(&terrain.alterations, name))
            }
            Clause::Extra => {
                Condition::Land(Land::Extra(ExtraId(self.names.extras.position(name)?)))
            }
            Clause::Centre => Condition::Land(Land::Centre),
            Clause::Celebration => Condition::Celebration,
            Clause::Disorder => Condition::Disorder,
            Clause::Starved => Condition::Starved,
            Clause::Counter => {
                let counter = self.names.counters.position(name)?;
                Condition::Counter { counter, checkpoint: self.facts.counters[counter].checkpoint }
            }
            Clause::Ai => Condition::Ai(name.to_owned()),
            Clause::Barbarian => Condition::Barbarian,
            Clause::Relation => Condition::Relation(name.to_owned()),
        })
    }

    fn terrains(
        &mut self,
        requirement: &Requirement,
        is_true: impl Fn(&Terrain) -> bool,
    ) -> Condition {
        let answers = self.terrain_answers.entry(requirement.key());
        let answers = answers.or_insert_with(|| self.facts.terrains.iter().map(is_true).collect());
        Condition::Land(Land::Terrains(Arc::clone(answers)))
    }
}
