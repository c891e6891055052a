//! The single changes that a player could make to a saved city.

use std::collections::BTreeSet;

use sametick_core::Budget;

use super::Plan;
use super::advice::AdviceKind;
use super::origin::{Origin, food_effects};
use super::report::TileReport;
use crate::output::{ExtraId, OutputEffect, Tile};
use crate::rules::names::{has_name, is_among};
use crate::{Requirement, RuleError, SavedGame, UnitTypeId};

/// A change in words.
pub(super) struct Change {
    pub(super) kind: AdviceKind,
    pub(super) verb: String,
    pub(super) object: String,
    pub(super) side_effect: Option<String>,
    pub(super) needs: Option<Vec<String>>,
    /// Whether one of those is known not to hold.
    pub(super) is_blocked: bool,
}

impl Change {
    fn new(kind: AdviceKind, verb: impl Into<String>, object: impl Into<String>) -> Self {
        let needs = Some(Vec::new());
        Self {
            kind,
            verb: verb.into(),
            object: object.into(),
            side_effect: None,
            needs,
            is_blocked: false,
        }
    }
}

type Offer<'a> = dyn FnMut(Change, Plan, &mut Budget) -> Result<(), RuleError> + 'a;

/// Hands each change to `offer`, with the plan that it makes.
pub(super) struct Changes<'a, 'offer> {
    pub(super) game: &'a SavedGame,
    pub(super) plan: &'a Plan,
    pub(super) origin: &'a Origin,
    pub(super) tiles: &'a [TileReport],
    pub(super) budget: &'a mut Budget,
    pub(super) offer: &'a mut Offer<'offer>,
}

impl Changes<'_, '_> {
    pub(super) fn all(mut self) -> Result<(), RuleError> {
        if self.origin.disorder {
            let change = Change::new(AdviceKind::Calm, "end", "the disorder");
            self.offer_origin(change, |origin| origin.disorder = false)?;
        }
        self.workers()?;
        self.units()?;
        self.land()?;
        self.buildings()?;
        self.governments()
    }

    fn offer_plan(
        &mut self,
        change: Change,
        edit: impl FnOnce(&mut Plan),
    ) -> Result<(), RuleError> {
        let mut plan = self.plan.clone();
        edit(&mut plan);
        (self.offer)(change, plan, self.budget)
    }

    fn offer_origin(
        &mut self,
        change: Change,
        edit: impl FnOnce(&mut Origin),
    ) -> Result<(), RuleError> {
        self.offer_plan(change, |plan| plan.origin.as_deref_mut().map_or((), edit))
    }

    fn tile_name(&self, position: usize) -> String {
        let TileReport { terrain, x, y, .. } = &self.tiles[position];
        format!("{terrain} ({x}, {y})")
    }

    /// The poorest tile for the richest, the second poorest for the second richest, and so on.
    fn workers(&mut self) -> Result<(), RuleError> {
        let Origin { realm, town, tiles, .. } = self.origin;
        let Ok(ranking) = self.origin.ranking(realm.owner(town.owner)?, town, tiles) else {
            return Ok(());
        };
        let specialist = town.specialists.iter().position(|&number| number > 0);
        if let (Some(kind), Some(&to)) = (specialist, ranking.open.first()) {
            let mut change =
                Change::new(AdviceKind::Worker, "put a specialist on", self.tile_name(to));
            let name = &realm.rules().ruleset().facts().specialists[kind];
            change.side_effect = Some(format!("one {name} fewer"));
            self.offer_origin(change, |origin| {
                origin.town.specialists[kind] -= 1;
                origin.tiles[to].is_worked = true;
            })?;
        }
        let food = |position: usize| self.tiles[position].food.map(|food| food.total);
        let mut swaps: Vec<_> = ranking.worked.into_iter().zip(ranking.open).collect();
        swaps.retain(|&(from, to)| food(to) > food(from));
        for (from, to) in swaps {
            let verb = format!("work {} in place of", self.tile_name(to));
            let mut change = Change::new(AdviceKind::Worker, verb, self.tile_name(from));
            change.side_effect = other_outputs(&self.tiles[from], &self.tiles[to]);
            self.offer_origin(change, |origin| {
                origin.tiles[from].is_worked = false;
                origin.tiles[to].is_worked = true;
            })?;
        }
        Ok(())
    }

    /// One unit of each kind that eats.
    fn units(&mut self) -> Result<(), RuleError> {
        let rules = self.origin.realm.rules();
        let kinds: BTreeSet<_> = self.origin.town.units.iter().copied().collect();
        for kind in kinds.into_iter().filter(|&kind| rules.eats(kind)) {
            let name = &rules.ruleset().facts().units[kind.0].name;
            let Some((home, cost, left)) = self.best_home(kind)? else { continue };
            let mut change =
                Change::new(AdviceKind::Unit, format!("make {home} the home of one"), name);
            change.side_effect = Some(match cost {
                ..=0 => format!("{home} feeds it for nothing"),
                _ => format!("the surplus of {home} falls to {left}"),
            });
            self.offer_plan(change, |plan| {
                let first = plan.units.iter().position(|unit| unit.0 == *name);
                first.map(|position| plan.units.remove(position));
            })?;
        }
        Ok(())
    }

    /// The owner's city that feeds one more unit most cheaply, with the cost and what is then left
    /// of its surplus. A city that would go hungry is none.
    fn best_home(&mut self, kind: UnitTypeId) -> Result<Option<(String, i32, i32)>, RuleError> {
        let Origin { realm, town: own, .. } = self.origin;
        let owner = realm.owner(own.owner)?;
        let mut homes = Vec::new();
        for (town, city) in realm.situation().towns.iter().zip(self.game.cities()) {
            if town.owner != own.owner || town.id == own.id {
                continue;
            }
            self.budget.spend(2 * realm.work_of(town, &city.tiles))?;
            let mut burdened = town.clone();
            burdened.units.insert(0, kind);
            let surplus = |town| {
                Ok::<_, RuleError>(
                    realm.survey_as(owner, town, &city.tiles)?.count(false)?.food.surplus,
                )
            };
            if let (Ok(before), Ok(left @ 0..)) = (surplus(town), surplus(&burdened)) {
                homes.push((city.name.clone(), before.wrapping_sub(left), left));
            }
        }
        Ok(homes.into_iter().min_by_key(|&(_, cost, left)| (cost, -left)))
    }

    /// The effects say what an extra means, whatever a ruleset calls it.
    fn land(&mut self) -> Result<(), RuleError> {
        let rules = self.origin.realm.rules();
        let watering = self.extras_wanted_by(&[OutputEffect::IrrigationPct]);
        let mines = self.extras_wanted_by(&[OutputEffect::MiningPct]);
        let blights = self.extras_wanted_by(&[OutputEffect::OutputTilePunishPct]);
        let farms = self.extras_wanted_by(&[
            OutputEffect::OutputAddTile,
            OutputEffect::OutputIncTile,
            OutputEffect::OutputPerTile,
        ]);
        let extra_name = |extra: ExtraId| &rules.facts().extras[extra.0].name;
        for (position, tile) in self.origin.tiles.iter().enumerate().filter(|it| it.1.is_worked) {
            let has_any =
                |extras: &BTreeSet<ExtraId>| tile.extras.iter().any(|it| extras.contains(it));
            for &blight in tile.extras.iter().filter(|extra| blights.contains(extra)) {
                let verb = format!("clear the {} from", extra_name(blight));
                let change = Change::new(AdviceKind::Land, verb, self.tile_name(position));
                self.offer_tile(change, position, |tile| tile.extras.retain(|&it| it != blight))?;
            }
            let alterations = &rules.facts().terrains[tile.terrain.0].alterations;
            if !has_name(alterations, "CanIrrigate") || has_any(&mines) {
                continue;
            }
            let wanted = if has_any(&watering) { &farms } else { &watering };
            for &extra in wanted.iter().filter(|extra| !tile.extras.contains(extra)) {
                let verb = format!("build {} on", extra_name(extra));
                let mut change = Change::new(AdviceKind::Land, verb, self.tile_name(position));
                let stated = rules.0.prerequisites.extras.get(extra.0);
                self.list_needs(&mut change, stated, |it| {
                    is_among(&it.range, &["Player", "World"])
                })?;
                self.offer_tile(change, position, |tile| tile.extras.push(extra))?;
            }
        }
        Ok(())
    }

    fn offer_tile(
        &mut self,
        change: Change,
        position: usize,
        edit: impl FnOnce(&mut Tile),
    ) -> Result<(), RuleError> {
        self.offer_origin(change, |origin| edit(&mut origin.tiles[position]))
    }

    /// The extras, other than resources and roads, that effects on food of these types ask for.
    fn extras_wanted_by(&self, kinds: &[OutputEffect]) -> BTreeSet<ExtraId> {
        let rules = self.origin.realm.rules();
        let effects = kinds.iter().flat_map(|&kind| food_effects(rules, kind));
        let requirements = effects.flat_map(|effect| &effect.reqs);
        let wanted = requirements.filter(|it| it.present && it.kind.eq_ignore_ascii_case("Extra"));
        let positions = wanted.filter_map(|it| rules.0.names.extras.position(&it.name));
        let is_built = |&position: &usize| {
            let extra = &rules.facts().extras[position];
            extra.resource.is_none() && extra.road.is_none()
        };
        positions.filter(is_built).map(ExtraId).collect()
    }

    fn buildings(&mut self) -> Result<(), RuleError> {
        let rules = self.origin.realm.rules();
        let product = self.game.city(self.origin.town.id)?.worklist.production.name();
        for id in self.origin.named.buildings.difference(&self.origin.town.buildings) {
            let building = &rules.ruleset().facts().buildings[id.0];
            if building.genus.eq_ignore_ascii_case("Improvement") {
                let verb =
                    if building.name.eq_ignore_ascii_case(product) { "finish" } else { "build" };
                let mut change = Change::new(AdviceKind::Building, verb, &building.name);
                self.list_needs(&mut change, rules.0.prerequisites.buildings.get(id.0), |_| true)?;
                self.offer_plan(change, |plan| plan.buildings.push((building.name.clone(), 1)))?;
            }
        }
        Ok(())
    }

    fn governments(&mut self) -> Result<(), RuleError> {
        let rules = self.origin.realm.rules();
        for (position, name) in rules.ruleset().facts().governments.iter().enumerate() {
            // Anarchy lies between two governments, and nobody chooses it.
            if !name.eq_ignore_ascii_case("Anarchy") {
                let mut change = Change::new(AdviceKind::Government, "change to", name);
                self.list_needs(
                    &mut change,
                    rules.0.prerequisites.governments.get(position),
                    |_| true,
                )?;
                self.offer_plan(change, |plan| plan.government = Some(name.clone()))?;
            }
        }
        Ok(())
    }

    fn list_needs(
        &self,
        change: &mut Change,
        stated: Option<&Option<Vec<Requirement>>>,
        is_checked: impl Fn(&Requirement) -> bool,
    ) -> Result<(), RuleError> {
        change.needs = None;
        let Some(Some(requirements)) = stated else { return Ok(()) };
        let survey = self.game.survey(self.origin.town.id)?;
        let needs = change.needs.insert(Vec::new());
        for requirement in requirements.iter().filter(|it| is_checked(it)) {
            match survey.meets(requirement) {
                Some(true) => {}
                Some(false) => {
                    needs.push(requirement.to_string());
                    change.is_blocked = true;
                }
                None => needs.push(format!("{requirement} (not checked)")),
            }
        }
        Ok(())
    }
}

/// What moving a worker does to shields and trade.
fn other_outputs(from: &TileReport, to: &TileReport) -> Option<String> {
    let pairs = [("shields", from.shield, to.shield), ("trade", from.trade, to.trade)];
    let changes = pairs.into_iter().filter_map(|(output, before, after)| {
        let change = i64::from(after?) - i64::from(before?);
        (change != 0).then(|| format!("{output} {change:+}"))
    });
    Some(changes.collect::<Vec<_>>().join(", ")).filter(|words| !words.is_empty())
}
