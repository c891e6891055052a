//! Judging requirements and summing effects for one city (saves spec section 5).

use super::condition::{Check, Condition, Land};
use super::effect_type::{Output, OutputEffect};
use super::realm::{Holders, Holdings, Realm, check_tile, check_town};
use super::rules::Rule;
use super::state::{Owner, Tile, Town};
use crate::rules::facts::percent_of;
use crate::rules::names::has_name;
use crate::rules::requirement::Reach;
use crate::rules::verdict::{Doubt, MOST_OBSOLESCENCE_TESTS, Verdict, all, as_required, not};
use crate::{BuildingId, CityId, Requirement, RuleError, UnitTypeId};

/// One city of a [`Realm`] with its work area, ready to be counted.
#[derive(Clone, Copy, Debug)]
pub struct Survey<'a> {
    pub(super) realm: &'a Realm,
    pub(super) holdings: &'a Holdings,
    pub(super) owner: &'a Owner,
    pub(super) town: &'a Town,
    pub(super) tiles: &'a [Tile],
    /// `None` if nobody has said what the city stands on.
    pub(super) centre: Option<&'a Tile>,
}

/// The subjects that a total is taken for, besides the owner.
#[derive(Clone, Copy, Default)]
pub(super) struct Subjects {
    pub(super) city: bool,
    pub(super) centre: bool,
    pub(super) output: Option<Output>,
    pub(super) specialist: Option<usize>,
    pub(super) unit: Option<UnitTypeId>,
}

impl Subjects {
    pub(super) fn city(output: Output) -> Self {
        Self { city: true, output: Some(output), ..Self::default() }
    }

    pub(super) fn city_and_centre() -> Self {
        Self { city: true, centre: true, ..Self::default() }
    }
}

impl Realm {
    /// A city as it is. `tiles` are its work area, or at least those that it works.
    pub fn survey<'a>(&'a self, id: CityId, tiles: &'a [Tile]) -> Result<Survey<'a>, RuleError> {
        let town = self.town(id)?;
        self.survey_as(self.owner(town.owner)?, town, tiles)
    }

    /// A city as it might be: `town` takes the place of the city with its id, and `owner` that of
    /// its owner. Nothing else changes.
    pub fn survey_as<'a>(
        &'a self,
        owner: &'a Owner,
        town: &'a Town,
        tiles: &'a [Tile],
    ) -> Result<Survey<'a>, RuleError> {
        check_town(&self.rules, &self.map, town)?;
        tiles.iter().try_for_each(|tile| check_tile(&self.rules, tile))?;
        let holdings = self.game.holdings.get(&town.owner);
        let holdings = holdings.ok_or(RuleError::NoSuchPlayer(town.owner))?;
        let centre = tiles.iter().find(|tile| tile.at == town.at).or(town.centre.as_ref());
        Ok(Survey { realm: self, holdings, owner, town, tiles, centre })
    }
}

impl Survey<'_> {
    /// Whether a requirement holds for the city and its centre, if that can be judged.
    pub fn meets(&self, requirement: &Requirement) -> Option<bool> {
        let condition = self.realm.rules.condition(requirement)?;
        let check = Check { condition, present: requirement.present };
        self.all_hold(&[check], Subjects::city_and_centre()).ok()
    }

    pub(super) fn total(&self, kind: OutputEffect, subjects: Subjects) -> Result<i32, RuleError> {
        self.sum(kind, subjects).map_err(|doubt| self.refusal(kind, doubt))
    }

    pub(super) fn sum(&self, kind: OutputEffect, subjects: Subjects) -> Result<i32, Doubt> {
        let mut total = 0i32;
        for rule in self.realm.rules.rules(kind, subjects.output) {
            let value = self.value_of(rule);
            let parts = [&rule.general, &rule.on_land];
            if value != 0 && all(parts.iter().map(|checks| self.all_hold(checks, subjects)))? {
                total = total.wrapping_add(value);
            }
        }
        Ok(total)
    }

    /// What an effect adds for this owner, if it applies.
    pub(super) fn value_of(&self, rule: &Rule) -> i32 {
        let Some(multiplier) = rule.multiplier else { return rule.value };
        let setting = self.owner.multipliers.get(multiplier).copied().unwrap_or(0);
        percent_of(rule.value, self.realm.rules.facts().multipliers[multiplier].percent(setting))
    }

    #[cold]
    pub(super) fn refusal(&self, effect: OutputEffect, doubt: Doubt) -> RuleError {
        let rules = &self.realm.rules;
        match doubt {
            Doubt::Unassumed { key, yes_if } => {
                let key = rules.0.assumptions.spelling(key.0).to_owned();
                RuleError::UnjudgedOutput { effect, key, applies_if: yes_if }
            }
            Doubt::Tangled(building) => {
                let name = &rules.ruleset().facts().buildings[building.0].name;
                RuleError::TangledObsolescence(name.clone())
            }
            Doubt::UnknownLand => RuleError::UnknownCentre(effect),
        }
    }

    pub(super) fn all_hold(&self, checks: &[Check], subjects: Subjects) -> Verdict {
        all(checks.iter().map(|it| self.holds(it, subjects, &mut { MOST_OBSOLESCENCE_TESTS })))
    }

    fn holds(&self, check: &Check, subjects: Subjects, tests_left: &mut u32) -> Verdict {
        let Self { realm, owner, town, .. } = *self;
        let game = &realm.game;
        let condition = match &check.condition {
            // A requirement that needs a subject that the total lacks never holds.
            Condition::MinSize(_)
            | Condition::Celebration
            | Condition::Disorder
            | Condition::Starved
            | Condition::Counter { .. }
                if !subjects.city =>
            {
                return Ok(false);
            }
            Condition::Land(_) if !subjects.centre => return Ok(false),
            Condition::UnitType(_) | Condition::UnitFlag(_) if subjects.unit.is_none() => {
                return Ok(false);
            }
            // QUIRK: obsolescence is asked about first, so the absence of an obsolete building
            // holds even without a city (saves spec section 5, `output-effects-upkeep`).
            &Condition::Building(building, Reach::City) if !subjects.city => {
                if check.present {
                    return Ok(false);
                }
                return not(self.is_current(building, subjects, tests_left));
            }
            &Condition::Building(building, reach) if self.stands(building, reach) => {
                self.is_current(building, subjects, tests_left)
            }
            &Condition::BuildingEver(building)
                if self.stands(building, Reach::World)
                    || game.situation.destroyed_wonders.contains(&building) =>
            {
                self.is_current(building, subjects, tests_left)
            }
            Condition::Building(..) | Condition::BuildingEver(_) => Ok(false),
            Condition::Output(named) => Ok(named.is_some() && *named == subjects.output),
            Condition::Specialist(kind) => Ok(subjects.specialist == Some(*kind)),
            Condition::UnitType(kind) => Ok(subjects.unit == Some(*kind)),
            Condition::UnitFlag(flag) => {
                let units = &realm.rules.ruleset().facts().units;
                Ok(subjects.unit.is_some_and(|kind| has_name(&units[kind.0].flags, flag)))
            }
            Condition::Land(Land::Centre) => Ok(true),
            Condition::Land(land) => {
                self.centre.map(|centre| self.is_true_of(land, centre)).ok_or(Doubt::UnknownLand)
            }
            Condition::MinSize(least) => Ok(i32::from(town.size) >= *least),
            Condition::Celebration => Ok(town.rapture > 0),
            Condition::Disorder => Ok(town.anarchy > 0),
            Condition::Starved => Ok(town.had_famine),
            &Condition::Counter { counter, checkpoint } => {
                Ok(town.counters.get(counter).copied().unwrap_or(0) >= checkpoint)
            }
            Condition::Tech(tech) => Ok(owner.techs.contains(tech)),
            Condition::TechAnywhere(tech) => {
                Ok(game.techs_known.contains(tech)
                    || (owner.is_alive && owner.techs.contains(tech)))
            }
            Condition::TechEver(tech) => Ok(game.situation.techs_ever.contains(tech)),
            Condition::Government(government) => Ok(owner.government == *government),
            Condition::Nation(nation) => Ok(owner.nation.eq_ignore_ascii_case(nation)),
            Condition::Ai(level) => Ok(has_name(owner.ai.as_slice(), level)),
            Condition::Barbarian => Ok(owner.is_barbarian),
            Condition::Relation(relation) => Ok(has_name(&owner.relations, relation)),
            &Condition::Assumed(key) => {
                realm.assumed[key.0].ok_or(Doubt::Unassumed { key, yes_if: true })
            }
        };
        as_required(condition, check.present)
    }

    #[inline]
    pub(super) fn is_true_of(&self, land: &Land, tile: &Tile) -> bool {
        match land {
            Land::Terrains(answers) => answers[tile.terrain.0],
            Land::Extra(extra) => tile.extras.contains(extra),
            Land::Centre => tile.at == self.town.at,
        }
    }

    fn stands(&self, building: BuildingId, reach: Reach) -> bool {
        let holders = match reach {
            Reach::City => None,
            Reach::Player => self.holdings.buildings.get(&building),
            Reach::World => self.realm.game.standing.get(&building),
        };
        // The index knows the city as it is, which may not be how it is surveyed.
        holders.is_some_and(|holders| *holders != Holders::Only(self.town.id))
            || self.town.buildings.contains(&building)
    }

    /// Whether a building is not obsolete.
    fn is_current(&self, building: BuildingId, subjects: Subjects, left: &mut u32) -> Verdict {
        let subjects =
            if subjects.city { Subjects::city_and_centre() } else { Subjects::default() };
        all(self.realm.rules.0.obsolete_by[building.0].iter().map(|check| {
            *left = left.checked_sub(1).ok_or(Doubt::Tangled(building))?;
            not(self.holds(check, subjects, left))
        }))
    }
}
