//! Requirements with their names resolved.

use super::names::{Names, is_among};
use super::requirement::{Form, Reach};
use crate::{
    AssumptionId, BuildingId, Facts, GovernmentId, NationId, Requirement, TechId, TerrainFlagId,
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Condition {
    Building(BuildingId, Reach),
    Tech(TechId),
    Government(GovernmentId),
    Nation(NationId),
    MinSize(i32),
    TerrainFlag(TerrainFlagId),
    Assumed(AssumptionId),
}

/// A resolved [`Requirement`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub(crate) condition: Condition,
    pub(crate) present: bool,
    /// The building that it names, at any range.
    pub(crate) building: Option<BuildingId>,
    /// Whether it asks about tiles, which a building under construction is judged without.
    pub(crate) needs_tile: bool,
}

/// Every name that a ruleset knows.
#[derive(Debug)]
pub(crate) struct Vocabulary {
    pub(crate) buildings: Names,
    pub(crate) techs: Names,
    pub(crate) governments: Names,
    pub(crate) units: Names,
    pub(crate) nations: Names,
    pub(crate) terrain_flags: Names,
    pub(crate) assumptions: Names,
    /// A requirement for each of those, to say what it asks.
    pub(crate) assumed: Vec<Requirement>,
}

impl Vocabulary {
    /// The catalogues of `facts`. The other names are learnt from requirements.
    pub(crate) fn of(facts: &Facts) -> Self {
        Self {
            buildings: Names::new("building", facts.buildings.iter().map(|it| &it.name)),
            techs: Names::new("tech", &facts.techs),
            governments: Names::new("government", &facts.governments),
            units: Names::new("unit", facts.units.iter().map(|it| &it.name)),
            nations: Names::new("nation", []),
            terrain_flags: Names::new("terrain flag", []),
            assumptions: Names::new("condition", []),
            assumed: Vec::new(),
        }
    }

    pub(crate) fn resolve(&mut self, requirement: &Requirement) -> Test {
        let condition = self.judged(requirement).unwrap_or_else(|| {
            let position = self.assumptions.intern(&requirement.key());
            if position == self.assumed.len() {
                self.assumed.push(Requirement { present: true, ..requirement.clone() });
            }
            Condition::Assumed(AssumptionId(position))
        });
        let is_building = requirement.kind.eq_ignore_ascii_case("Building");
        let named = self.buildings.position(&requirement.name).filter(|_| is_building);
        let on_tiles = is_among(&requirement.range, &["Tile", "CAdjacent", "Adjacent"]);
        Test {
            condition,
            present: requirement.present,
            building: named.map(BuildingId),
            needs_tile: on_tiles && !is_building,
        }
    }

    /// `None` for a form outside section 4's table, and for a name that the ruleset lacks.
    pub(crate) fn judged(&mut self, requirement: &Requirement) -> Option<Condition> {
        let name = requirement.name.as_str();
        Some(match requirement.form()? {
            Form::Building(reach) => {
                Condition::Building(BuildingId(self.buildings.position(name)?), reach)
            }
            Form::Tech => Condition::Tech(TechId(self.techs.position(name)?)),
            Form::Government => {
                Condition::Government(GovernmentId(self.governments.position(name)?))
            }
            Form::Nation => Condition::Nation(NationId(self.nations.intern(name))),
            Form::MinSize => Condition::MinSize(name.parse().ok()?),
            Form::TerrainFlag => {
                Condition::TerrainFlag(TerrainFlagId(self.terrain_flags.intern(name)))
            }
        })
    }
}
