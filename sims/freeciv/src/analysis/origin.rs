//! A plan that starts from a saved city, and counts its surplus from its tiles.

use std::collections::BTreeSet;

use super::{CITY, OWNER, Plan};
use crate::output::{Count, Output, OutputEffect, OutputRules, Owner, Realm, Tile, Town};
use crate::rules::names::is_among;
use crate::{
    BuildingId, CityId, Claim, Effect, Requirement, RuleError, SavedGame, SettingChanges, TechId,
    World,
};

/// The saved city behind a plan.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub(super) realm: Realm,
    pub(super) town: Town,
    pub(super) tiles: Vec<Tile>,
    pub(super) claims: Vec<Claim>,
    pub(super) disorder: bool,
    pub(super) named: Named,
}

impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        self.town == other.town
            && self.tiles == other.tiles
            && self.disorder == other.disorder
            && self.realm.situation() == other.realm.situation()
    }
}

impl Eq for Origin {}

/// The buildings and technologies that growth or food may depend on.
#[derive(Clone, Debug, Default)]
pub(super) struct Named {
    pub(super) buildings: BTreeSet<BuildingId>,
    /// Those of the buildings that count from another own city, and from a foreign one.
    pub(super) from_afar: [BTreeSet<BuildingId>; 2],
    techs: BTreeSet<TechId>,
}

/// The effects of one type that can apply to food.
pub(super) fn food_effects(
    rules: &OutputRules,
    kind: OutputEffect,
) -> impl Iterator<Item = &Effect> {
    rules.facts().effects_of(kind).iter().filter(|effect| {
        let mut on_output =
            effect.reqs.iter().filter(|it| it.kind.eq_ignore_ascii_case("OutputType"));
        on_output.all(|it| it.name.eq_ignore_ascii_case(Output::Food.name()) == it.present)
    })
}

impl Named {
    fn by(rules: &OutputRules) -> Self {
        let facts = rules.ruleset().facts();
        let names = &rules.ruleset().0.names;
        let on_food = OutputEffect::ALL.iter().flat_map(|&kind| food_effects(rules, kind));
        let effects = facts.effects.values().flatten().chain(on_food);
        let mut waiting: Vec<_> = effects.flat_map(|effect| &effect.reqs).collect();
        let mut named = Self::default();
        while let Some(requirement) = waiting.pop() {
            if requirement.kind.eq_ignore_ascii_case("Tech") {
                named.techs.extend(names.techs.position(&requirement.name).map(TechId));
            } else if requirement.kind.eq_ignore_ascii_case("Building")
                && let Some(position) = names.buildings.position(&requirement.name)
            {
                let building = BuildingId(position);
                let ranges = [&["Player", "World"][..], &["World"]];
                for (list, ranges) in named.from_afar.iter_mut().zip(ranges) {
                    list.extend(is_among(&requirement.range, ranges).then_some(building));
                }
                if named.buildings.insert(building) {
                    waiting.extend(&facts.buildings[position].obsolete_by);
                }
            }
        }
        named
    }
}

impl SavedGame {
    /// A plan that starts from a city as it was saved, and [counts its
    /// surplus](Plan::counts_surplus). It lists only the buildings, technologies and units that
    /// bear on food or growth. The city stays in `disorder`, or out of it, for good.
    pub fn plan(&self, id: CityId, disorder: bool) -> Result<Plan, RuleError> {
        let city = self.city(id)?;
        let town = self.realm.town(id)?;
        let owner = self.realm.owner(town.owner)?;
        let rules = self.realm.rules();
        let facts = rules.ruleset().facts();
        let land = rules.facts();
        let survey = self.survey(id)?;
        let count = survey.count(disorder)?;
        let named = Named::by(rules);
        let name_of = |building: &BuildingId| facts.buildings[building.0].name.clone();

        let mut plan = Plan::new(town.size, city.stock, count.food.surplus);
        let own_buildings = town.buildings.intersection(&named.buildings);
        plan.buildings = own_buildings.map(|building| (name_of(building), 1)).collect();
        let [elsewhere, abroad] = self.realm.buildings_around(town);
        plan.elsewhere = elsewhere.intersection(&named.from_afar[0]).map(name_of).collect();
        plan.abroad = abroad.intersection(&named.from_afar[1]).map(name_of).collect();
        plan.government = Some(facts.governments[owner.government.0].clone());
        plan.nation = rules.ruleset().nation(&owner.nation).map(|_| owner.nation.clone());
        let techs = owner.techs.intersection(&named.techs);
        plan.techs = techs.map(|tech| facts.techs[tech.0].clone()).collect();
        for (kind, &food) in town.units.iter().zip(&count.upkeep) {
            if rules.eats(*kind) {
                plan.units.push((facts.units[kind.0].name.clone(), food.clamp(0, 255) as u8));
            }
        }
        if let Some(centre) = &town.centre {
            plan.terrain = Some(land.terrains[centre.terrain.0].clone());
            let extras = centre.extras.iter().map(|extra| land.extras[extra.0].name.clone());
            let key = |name: &str| Requirement::new("Extra", name, "Tile").key();
            plan.extras =
                extras.filter(|name| rules.ruleset().assumption(&key(name)).is_some()).collect();
        }
        plan.celebrating = survey.is_festive();
        plan.rapture = town.rapture;
        plan.had_famine = town.had_famine;
        plan.struck_this_turn = city.last_plague == Some(self.turn);
        let own = facts.settings;
        let changed = |saved: i32, own: i32| (saved != own).then_some(saved);
        plan.settings = SettingChanges {
            foodbox: changed(self.settings.foodbox, own.foodbox),
            aqueductloss: changed(self.settings.aqueductloss, own.aqueductloss),
            rapturedelay: changed(self.settings.rapturedelay, own.rapturedelay),
        };
        plan.assume = self.growth_assumptions.clone();
        plan.assume_rest = self.assumed_of_the_rest;
        plan.counts_surplus = true;
        plan.origin = Some(Box::new(Origin {
            realm: self.realm.clone(),
            town: town.clone(),
            tiles: city.tiles.clone(),
            claims: city.claims.clone(),
            disorder,
            named,
        }));
        Ok(plan)
    }
}

impl Origin {
    /// Counts the city as a forecast has left it.
    pub(super) fn count(&self, world: &World) -> Result<Count, RuleError> {
        let city = world.city(CITY)?;
        let player = world.player(OWNER)?;
        let mut owner = self.realm.owner(self.town.owner)?.clone();
        owner.government = player.government.unwrap_or(owner.government);
        owner.techs.retain(|tech| !self.named.techs.contains(tech));
        owner.techs.extend(&player.techs);

        let mut town = self.town.clone();
        town.size = city.size;
        town.buildings.retain(|building| !self.named.buildings.contains(building));
        town.buildings.extend(world.buildings(CITY)?);
        town.units = world.units(CITY)?.iter().map(|unit| unit.kind).collect();
        town.rapture = city.rapture;
        town.had_famine = city.had_famine;
        if world.turn() > 1 {
            town.was_happy = city.celebrating;
            town.anarchy = self.disorder.into();
        }
        let mut tiles = self.tiles.clone();
        if town.size != self.town.size {
            self.place_workers(&owner, &mut town, &mut tiles)?;
        }
        self.realm.survey_as(&owner, &town, &tiles)?.count(self.disorder)
    }

    /// An estimate, since the game places all workers anew by its own lights: new citizens take
    /// the open tiles with the most food, and specialists and then the poorest tiles are lost.
    fn place_workers(
        &self,
        owner: &Owner,
        town: &mut Town,
        tiles: &mut [Tile],
    ) -> Result<(), RuleError> {
        let Ranking { worked, open } = self.ranking(owner, town, tiles)?;
        let gained = town.size.saturating_sub(self.town.size);
        for &position in open.iter().take(gained.into()) {
            tiles[position].is_worked = true;
        }
        if let Some(first_kind) = town.specialists.first_mut() {
            let idle = usize::from(gained).saturating_sub(open.len());
            *first_kind = first_kind.saturating_add(idle as u8);
        }
        let mut lost = self.town.size.saturating_sub(town.size);
        for specialists in &mut town.specialists {
            let taken = lost.min(*specialists);
            *specialists -= taken;
            lost -= taken;
        }
        for &position in worked.iter().take(lost.into()) {
            tiles[position].is_worked = false;
        }
        Ok(())
    }

    pub(super) fn ranking(
        &self,
        owner: &Owner,
        town: &Town,
        tiles: &[Tile],
    ) -> Result<Ranking, RuleError> {
        let survey = self.realm.survey_as(owner, town, tiles)?;
        let [food, shields, trade] = Output::ALL.map(|output| survey.breakdowns(output));
        let mut worked = Vec::new();
        let mut open = Vec::new();
        for (position, food) in food.into_iter().enumerate() {
            let tile = &tiles[position];
            if tile.at != town.at && self.claims[position] == Claim::Open {
                let others = [&shields[position], &trade[position]].into_iter().flatten();
                let worth = (food?.total, others.map(|it| i64::from(it.total)).sum::<i64>());
                if tile.is_worked { &mut worked } else { &mut open }.push((worth, position));
            }
        }
        worked.sort();
        open.sort_by_key(|&(worth, _)| std::cmp::Reverse(worth));
        let positions = |list: Vec<(_, usize)>| list.into_iter().map(|(_, at)| at).collect();
        Ok(Ranking { worked: positions(worked), open: positions(open) })
    }
}

/// Positions in a work area, by food and then by the other outputs.
pub(super) struct Ranking {
    /// The worked tiles besides the centre, poorest first.
    pub(super) worked: Vec<usize>,
    /// The tiles that a worker could take, richest first.
    pub(super) open: Vec<usize>,
}
