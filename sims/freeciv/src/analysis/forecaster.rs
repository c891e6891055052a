//! A plan with its names resolved.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::insights::lore;
use super::origin::{Origin, food_effects};
use super::plan::Plan;
use super::{CITY, OWNER};
use crate::output::OutputEffect;
use crate::rules::error::check_range;
use crate::rules::names::Names;
use crate::{
    AssumptionId, BuildingId, City, CityId, GovernmentId, PlayerId, Rng, RuleError, Ruleset, Unit,
    UnitId, World,
};

/// A [`Plan`] under a ruleset, ready to [run](Self::run) with one seed or to
/// [spread](Self::spread) over many.
#[derive(Clone, Debug)]
pub struct Forecaster {
    pub(super) start: World,
    /// The buildings that come after the first turn, by turn.
    pub(super) schedule: BTreeMap<u32, Vec<BuildingId>>,
    /// Likewise the governments.
    pub(super) revolutions: BTreeMap<u32, GovernmentId>,
    pub(super) refund_upkeep: bool,
    /// The saved city whose tiles give the surplus.
    pub(super) origin: Option<Box<Origin>>,
    warnings: Vec<String>,
}

impl Forecaster {
    /// Fails on a name that the ruleset lacks, or a number out of its range.
    pub fn new(ruleset: &Ruleset, plan: &Plan) -> Result<Self, RuleError> {
        check_range("the size", plan.size, 1..=255)?;
        let mut origin = plan.origin.clone();
        if let Some(Origin { realm, .. }) = origin.as_deref()
            && !Arc::ptr_eq(&realm.rules().ruleset().0, &ruleset.0)
            && realm.rules().ruleset() != ruleset
        {
            return Err(RuleError::ForeignId("saved city"));
        }
        let mut world = World::new(ruleset.clone(), Rng::new(0));
        world.set_settings(plan.settings.applied_to(world.settings()))?;
        world.lore = Some(Arc::new(lore(ruleset, plan)?));

        let mut revolutions = BTreeMap::new();
        let later = plan.government_changes.iter().map(|(name, turn)| (name, 1.max(*turn)));
        for (name, turn) in plan.government.iter().map(|name| (name, 1)).chain(later) {
            revolutions.insert(turn, ruleset.government(name)?);
        }
        let owner = world.player_mut(OWNER);
        owner.government = revolutions.remove(&1);
        owner.nation = plan.nation.as_deref().and_then(|name| ruleset.nation(name));
        owner.techs = plan.techs.iter().map(|it| ruleset.tech(it)).collect::<Result<_, _>>()?;
        world.add_city(CITY, OWNER, city_of(ruleset, plan, origin.as_deref_mut())?)?;

        let mut units = Vec::new();
        for (id, (name, food)) in (0..).zip(&plan.units) {
            units.push(Unit::new(UnitId(id), ruleset.unit_type(name)?, (*food).into()));
        }
        world.set_units(CITY, units)?;

        let mut schedule = BTreeMap::<_, Vec<_>>::new();
        for (name, turn) in &plan.buildings {
            schedule.entry(1.max(*turn)).or_default().push(ruleset.building(name)?);
        }
        world.set_buildings(CITY, schedule.remove(&1).unwrap_or_default())?;
        // These two cities only hold buildings. They take no turns.
        for (id, owner, names) in [(1, OWNER, &plan.elsewhere), (2, PlayerId(1), &plan.abroad)] {
            world.player_mut(owner);
            world.add_city(CityId(id), owner, City::new(1, 0, 0))?;
            let buildings: Result<Vec<_>, _> =
                names.iter().map(|it| ruleset.building(it)).collect();
            world.set_buildings(CityId(id), buildings?)?;
        }
        let origin = origin.filter(|_| plan.counts_surplus);
        let mut warnings = warnings(ruleset, plan);
        if let Some(origin) = &origin {
            warnings.extend(uncounted_buildings(origin, &world)?);
        }
        let refund_upkeep = plan.refund_upkeep && origin.is_none();
        Ok(Self { start: world, schedule, revolutions, refund_upkeep, origin, warnings })
    }

    /// Parts of the plan that change nothing, or that the game may treat differently.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// Hands the plan's assumptions to the saved city too.
fn city_of(
    ruleset: &Ruleset,
    plan: &Plan,
    mut origin: Option<&mut Origin>,
) -> Result<City, RuleError> {
    let mut city = City::new(plan.size, plan.food, plan.surplus.clone());
    city.celebrating = plan.celebrating;
    city.rapture = plan.rapture;
    city.had_famine = plan.had_famine;
    city.last_plague = plan.struck_this_turn.then_some(1);
    city.pollution = plan.pollution;
    city.overrides = plan.overrides.clone();
    let flags = plan.terrain.iter().flat_map(|terrain| &terrain.flags).chain(&plan.terrain_flags);
    city.terrain_flags = flags.filter_map(|flag| ruleset.terrain_flag(flag)).collect();
    for (key, is_true) in &plan.assume {
        if origin.as_mut().map_or(Ok(true), |it| it.realm.assume_also(key, *is_true))? {
            city.assume.insert(AssumptionId(ruleset.0.names.assumptions.find(key)?), *is_true);
        }
    }
    if let (Some(origin), Some(is_true)) = (origin, plan.assume_rest) {
        origin.realm.assume_rest(is_true);
    }
    Ok(city)
}

fn warnings(ruleset: &Ruleset, plan: &Plan) -> Vec<String> {
    let facts = ruleset.facts();
    let names = &ruleset.0.names;
    let asked_for = names.assumed.iter().filter(|it| it.kind.eq_ignore_ascii_case("Extra"));
    let on_the_tile = asked_for.filter(|it| it.range.eq_ignore_ascii_case("Tile"));
    let extras = Names::new("extra", on_the_tile.map(|it| &it.name));
    let given_extras = plan.extras.iter().filter(|_| plan.origin.is_none());
    let lookups = (plan.nation.iter().map(|name| names.nations.find(name)))
        .chain(plan.terrain_flags.iter().map(|name| names.terrain_flags.find(name)))
        .chain(given_extras.map(|name| extras.find(name)));
    let mut warnings: Vec<String> = lookups
        .filter_map(Result::err)
        .map(|error| format!("no growth effect names this, so it changes nothing: {error}"))
        .collect();
    if !facts.food_actions.is_empty() && plan.units.iter().any(|&(_, food)| food > 0) {
        warnings.push(format!(
            "a starving unit first tries {}; the forecast takes all of these to fail",
            facts.food_actions.join(", ")
        ));
    }
    let effects = facts.effects.values().flatten().flat_map(|effect| &effect.reqs);
    let mut asked = effects.filter(|requirement| requirement.kind.eq_ignore_ascii_case("Gov"));
    if plan.celebrating && plan.government.is_none() && asked.next().is_some() {
        warnings.push("no government is given, and rapture may depend on it".to_owned());
    }
    warnings
}

/// The surplus is counted among the other cities as they were saved, whatever the plan says.
fn uncounted_buildings(origin: &Origin, world: &World) -> Result<Vec<String>, RuleError> {
    let rules = origin.realm.rules();
    let mut warnings = Vec::new();
    let saved = origin.realm.buildings_around(&origin.town);
    for ((saved, relevant), holder) in saved.iter().zip(&origin.named.from_afar).zip([1, 2]) {
        let planned = world.buildings(CityId(holder))?;
        for building in relevant.iter().filter(|it| saved.contains(it) != planned.contains(it)) {
            let name = &rules.ruleset().facts().buildings[building.0].name;
            let effects = OutputEffect::ALL.iter().flat_map(|&kind| food_effects(rules, kind));
            if effects.flat_map(|it| &it.reqs).any(|it| it.name.eq_ignore_ascii_case(name)) {
                warnings.push(format!(
                    "{name} in another city may bear on food, but the surplus is counted with the \
                     other cities as they were saved"
                ));
            }
        }
    }
    Ok(warnings)
}
