//! A city and its circumstances, by name.

use std::collections::BTreeMap;

use super::{CITY, OWNER};
use crate::{
    AssumptionId, BuildingId, City, CityId, EffectType, PlayerId, Rng, RuleError, Ruleset,
    SettingChanges, Surplus, Unit, UnitId, World,
};

/// A city as a player would describe it. Names match in any letter case. Everything stays as it is
/// given for the whole forecast, except what the rules change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The size at the start.
    pub size: u8,
    /// The stock at the start.
    pub food: i32,
    /// Food per turn, net of all consumption, upkeep included.
    pub surplus: Surplus,
    /// The city's buildings, each with the first turn in which it counts. The first turn is 1.
    pub buildings: Vec<(String, u32)>,
    /// Buildings in the owner's other cities.
    pub elsewhere: Vec<String>,
    /// Buildings in other players' cities.
    pub abroad: Vec<String>,
    /// The owner's government.
    pub government: Option<String>,
    /// The owner's nation.
    pub nation: Option<String>,
    /// The owner's technologies.
    pub techs: Vec<String>,
    /// The flags of the terrain under the city.
    pub terrain_flags: Vec<String>,
    /// The supported units, newest first, each with the food upkeep that is paid for it.
    pub units: Vec<(String, u8)>,
    /// Whether a starved unit's upkeep is added to the surplus from the next turn on.
    pub refund_upkeep: bool,
    /// Whether the city celebrates in every turn.
    pub celebrating: bool,
    /// The city's pollution.
    pub pollution: i32,
    /// Changes to the ruleset's settings.
    pub settings: SettingChanges,
    /// The truth of conditions that the rules cannot judge, by [key](Ruleset::unjudged).
    pub assume: Vec<(String, bool)>,
    /// Totals that replace those of the ruleset's effects.
    pub overrides: BTreeMap<EffectType, i32>,
}

impl Plan {
    /// A city with this size, stock and surplus, and nothing else.
    pub fn new(size: u8, food: i32, surplus: impl Into<Surplus>) -> Self {
        Self {
            size,
            food,
            surplus: surplus.into(),
            buildings: Vec::new(),
            elsewhere: Vec::new(),
            abroad: Vec::new(),
            government: None,
            nation: None,
            techs: Vec::new(),
            terrain_flags: Vec::new(),
            units: Vec::new(),
            refund_upkeep: false,
            celebrating: false,
            pollution: 0,
            settings: SettingChanges::default(),
            assume: Vec::new(),
            overrides: BTreeMap::new(),
        }
    }
}

/// A [`Plan`] under a ruleset, ready to [run](Self::run) with one seed or to
/// [spread](Self::spread) over many.
#[derive(Clone, Debug)]
pub struct Forecaster {
    pub(super) start: World,
    /// The buildings that come after the first turn, by turn.
    pub(super) schedule: BTreeMap<u32, Vec<BuildingId>>,
    pub(super) refund_upkeep: bool,
    warnings: Vec<String>,
}

impl Forecaster {
    /// Fails on a name that the ruleset lacks, or a number out of its range.
    pub fn new(ruleset: &Ruleset, plan: &Plan) -> Result<Self, RuleError> {
        crate::rules::error::check_range("the size", plan.size, 1..=255)?;
        let mut world = World::new(ruleset.clone(), Rng::new(0));
        world.set_settings(plan.settings.applied_to(world.settings()))?;
        let owner = world.player_mut(OWNER);
        owner.government =
            plan.government.as_deref().map(|it| ruleset.government(it)).transpose()?;
        owner.nation = plan.nation.as_deref().and_then(|name| ruleset.nation(name));
        owner.techs = plan.techs.iter().map(|it| ruleset.tech(it)).collect::<Result<_, _>>()?;
        world.add_city(CITY, OWNER, city_of(ruleset, plan)?)?;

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
        let warnings = warnings(&world, plan);
        Ok(Self { start: world, schedule, refund_upkeep: plan.refund_upkeep, warnings })
    }

    /// Parts of the plan that change nothing, or that the game may treat differently.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn city_of(ruleset: &Ruleset, plan: &Plan) -> Result<City, RuleError> {
    let mut city = City::new(plan.size, plan.food, plan.surplus.clone());
    city.celebrating = plan.celebrating;
    city.pollution = plan.pollution;
    city.overrides = plan.overrides.clone();
    city.terrain_flags =
        plan.terrain_flags.iter().filter_map(|it| ruleset.terrain_flag(it)).collect();
    for (key, is_true) in &plan.assume {
        city.assume.insert(AssumptionId(ruleset.0.names.assumptions.find(key)?), *is_true);
    }
    Ok(city)
}

fn warnings(world: &World, plan: &Plan) -> Vec<String> {
    let (facts, names) = (world.ruleset().facts(), &world.ruleset().0.names);
    let nation = plan.nation.iter().map(|name| names.nations.find(name));
    let flags = plan.terrain_flags.iter().map(|name| names.terrain_flags.find(name));
    let unnamed = nation.chain(flags).filter_map(Result::err);
    let mut warnings: Vec<String> = unnamed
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
