//! Judging, for a plan, the requirements that growth alone cannot (saves spec section 5).

use super::Plan;
use super::origin::Origin;
use crate::output::Survey;
use crate::rules::clause::Clause;
use crate::rules::lore::{Insight, Lore};
use crate::rules::names::has_name;
use crate::{BuildingId, Requirement, RuleError, Ruleset, TechId};

pub(super) fn lore(ruleset: &Ruleset, plan: &Plan) -> Result<Lore, RuleError> {
    let origin = plan.origin.as_deref();
    let survey = origin.map(|it| it.realm.survey(it.town.id, &it.tiles)).transpose()?;
    let saved = origin.zip(survey);
    let judged = |requirement| {
        insight(requirement, ruleset, plan, saved).or(plan.assume_rest.map(Insight::Known))
    };
    let mut lore = Lore::default();
    lore.insights.extend(ruleset.0.names.assumed.iter().map(judged));
    if let Some(Origin { realm, town, .. }) = origin {
        let values =
            realm.owner(town.owner)?.multipliers.iter().copied().chain(std::iter::repeat(0));
        for (policy, value) in realm.rules().facts().multipliers.iter().zip(values) {
            lore.policies.insert(policy.name.to_ascii_lowercase(), policy.percent(value));
        }
    }
    Ok(lore)
}

/// Without a save, what a plan does not give does not exist, and the owner is a human.
fn insight(
    requirement: &Requirement,
    ruleset: &Ruleset,
    plan: &Plan,
    saved: Option<(&Origin, Survey<'_>)>,
) -> Option<Insight> {
    let name = requirement.name.as_str();
    let names = &ruleset.0.names;
    let in_the_save = || saved?.1.meets(requirement);
    let terrain = plan.terrain.as_ref();
    let is_true = match Clause::of(requirement)? {
        // These name something that the ruleset lacks.
        Clause::Basic(_) => return None,
        Clause::UnitType | Clause::UnitFlag => return Some(Insight::Void),
        Clause::Celebration => return Some(Insight::Celebrating),
        Clause::Starved => return Some(Insight::Starved),
        Clause::BuildingEver => {
            let building = BuildingId(names.buildings.position(name)?);
            let was_destroyed = saved.is_some_and(|(origin, _)| {
                origin.realm.situation().destroyed_wonders.contains(&building)
            });
            return Some(Insight::Stood { building, was_destroyed });
        }
        Clause::TechAnywhere | Clause::TechEver if in_the_save() != Some(true) => {
            return names.techs.position(name).map(TechId).map(Insight::Knows);
        }
        Clause::TechAnywhere | Clause::TechEver | Clause::Centre => true,
        Clause::Output | Clause::Specialist => false,
        Clause::Terrain => terrain?.name.eq_ignore_ascii_case(name),
        Clause::TerrainClass => terrain?.class.eq_ignore_ascii_case(name),
        Clause::TerrainAlter => has_name(&terrain?.alterations, name),
        Clause::Extra => has_name(&plan.extras, name),
        Clause::Disorder => saved.is_some_and(|(origin, _)| origin.disorder),
        Clause::Ai | Clause::Barbarian => in_the_save().unwrap_or(false),
        Clause::Counter | Clause::Relation => in_the_save()?,
    };
    Some(Insight::Known(is_true))
}

/// The keys of the conditions that a total of growth may depend on, and that neither a plan nor a
/// saved game can judge.
pub fn beyond_the_model(ruleset: &Ruleset) -> Vec<&str> {
    let names = &ruleset.0.names;
    let mut keys = ruleset.unjudged();
    keys.retain(|key| {
        let requirement = names.assumptions.position(key).map(|at| &names.assumed[at]);
        matches!(requirement.and_then(Clause::of), None | Some(Clause::Basic(_)))
    });
    keys
}
