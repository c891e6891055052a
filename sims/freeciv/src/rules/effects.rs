//! Judging requirements and summing effects (spec section 4).

use super::condition::{Condition, Test};
use super::facts::percent_of;
use super::lore::Insight;
use super::requirement::Reach;
use super::ruleset::ResolvedEffect;
use super::verdict::{Doubt, MOST_OBSOLESCENCE_TESTS, Verdict, all, as_required, not};
use super::world::Site;
use crate::{
    AssumptionId, BuildingId, CityId, Effect, EffectType, Player, Requirement, RuleError, World,
};

/// What a total can come to, whatever is assumed.
pub(crate) struct Span {
    pub(crate) least: i32,
    pub(crate) most: i32,
    /// The first condition that leaves it open.
    open: Option<AssumptionId>,
}

/// One city's view of the effects, at one moment.
pub(crate) struct Judge<'a> {
    world: &'a World,
    pub(super) site: &'a Site,
    player: &'a Player,
}

impl World {
    /// A city's total of an effect type, unclamped: its override, or else the sum over the effects
    /// whose requirements hold.
    pub fn total(&self, id: CityId, kind: EffectType) -> Result<i32, RuleError> {
        self.judge(id)?.total(kind)
    }

    /// The ruleset's effects of a type, each with those of its requirements that do not hold for a
    /// city, or cannot be judged. An effect with none counts, unless the total is overridden.
    pub fn unmet_requirements(
        &self,
        id: CityId,
        kind: EffectType,
    ) -> Result<impl Iterator<Item = (&Effect, Vec<&Requirement>)>, RuleError> {
        let judge = self.judge(id)?;
        let stated = self.ruleset.facts().effects_of(kind).iter();
        Ok(stated.zip(judge.effects(kind)).map(move |(effect, resolved)| {
            let is_unmet = |test| !matches!(judge.all_hold(std::iter::once(test)), Ok(true));
            let unmet = effect.reqs.iter().zip(&resolved.tests).filter(|(_, test)| is_unmet(*test));
            (effect, unmet.map(|(requirement, _)| requirement).collect())
        }))
    }

    pub(crate) fn judge(&self, id: CityId) -> Result<Judge<'_>, RuleError> {
        let site = self.site(id)?;
        Ok(Judge { world: self, site, player: self.player(site.owner)? })
    }
}

impl<'a> Judge<'a> {
    pub(super) fn total(&self, kind: EffectType) -> Result<i32, RuleError> {
        let span = self.span(kind)?;
        span.open.map_or(Ok(span.least), |key| Err(self.unjudged(kind, key)))
    }

    /// A total as far as `outcome` depends on it, which must rise or fall with the total. If the
    /// outcome is the same whatever is assumed, nothing need be, and the least total stands in.
    #[inline]
    pub(super) fn total_for<T: PartialEq>(
        &self,
        kind: EffectType,
        outcome: impl Fn(i32) -> T,
    ) -> Result<i32, RuleError> {
        let Span { least, most, open } = self.span(kind)?;
        match open {
            Some(key) if least > most || outcome(least) != outcome(most) => {
                Err(self.unjudged(kind, key))
            }
            _ => Ok(least),
        }
    }

    /// The growth or shrink saving in percent, as far as `outcome` depends on it.
    pub(super) fn saving_for<T: PartialEq>(
        &self,
        kind: EffectType,
        outcome: impl Fn(i32) -> T,
    ) -> Result<i32, RuleError> {
        Ok(self.total_for(kind, |total| outcome(total.clamp(0, 100)))?.clamp(0, 100))
    }

    pub(crate) fn span(&self, kind: EffectType) -> Result<Span, RuleError> {
        if let Some(&total) = self.site.city.overrides.get(&kind) {
            return Ok(Span { least: total, most: total, open: None });
        }
        let mut span = Span { least: 0, most: 0, open: None };
        for (position, effect) in self.effects(kind).iter().enumerate() {
            match self.all_hold(effect.tests.iter()) {
                Ok(false) => {}
                Ok(true) => {
                    let value = self.value(kind, position)?;
                    span.least = span.least.wrapping_add(value);
                    span.most = span.most.wrapping_add(value);
                }
                Err(Doubt::Unassumed { key, .. }) => {
                    let value = self.value(kind, position).map_err(|_| self.unjudged(kind, key))?;
                    span.least = span.least.saturating_add(value.min(0));
                    span.most = span.most.saturating_add(value.max(0));
                    span.open.get_or_insert(key);
                }
                Err(doubt) => return Err(self.refusal(kind, doubt)),
            }
        }
        Ok(span)
    }

    /// The verdict on the requirements of one effect.
    pub(crate) fn applies(&self, kind: EffectType, position: usize) -> Verdict {
        self.all_hold(self.effects(kind)[position].tests.iter())
    }

    /// What the building under construction promises of an effect type.
    pub(super) fn promise(&self, kind: EffectType) -> Result<i32, RuleError> {
        let Some(producing) = self.site.city.producing else { return Ok(0) };
        let names_it = |test: &&Test| test.building == Some(producing);
        let mut promise = 0i32;
        for (position, effect) in self.effects(kind).iter().enumerate() {
            let mut naming = effect.tests.iter().filter(names_it);
            let Some(first) = naming.next() else { continue };
            if naming.next().is_some() {
                let case = "an effect that names the building under construction twice";
                return Err(RuleError::Unspecified(case));
            }
            // QUIRK: here a requirement on tiles never holds (section 4, `shuffle-workshop`).
            if effect.tests.iter().any(|test| test.needs_tile) {
                continue;
            }
            let holds = self.all_hold(effect.tests.iter().filter(|test| !names_it(test)));
            if !holds.map_err(|doubt| self.refusal(kind, doubt))? {
                continue;
            }
            let share = self.value(kind, position)?;
            promise =
                promise.wrapping_add(if first.present { share } else { share.wrapping_neg() });
        }
        Ok(promise)
    }

    fn effects(&self, kind: EffectType) -> &'a [ResolvedEffect] {
        &self.world.ruleset.0.effects[kind as usize]
    }

    /// What one effect adds if it applies.
    #[inline]
    pub(crate) fn value(&self, kind: EffectType, position: usize) -> Result<i32, RuleError> {
        let effect = &self.effects(kind)[position];
        if effect.is_multiplied { self.multiplied(kind, position) } else { Ok(effect.value) }
    }

    #[cold]
    fn multiplied(&self, kind: EffectType, position: usize) -> Result<i32, RuleError> {
        let effect = &self.world.ruleset.facts().effects_of(kind)[position];
        let multiplier = effect.multiplier.clone().unwrap_or_default();
        let lore = self.world.lore.as_ref();
        match lore.and_then(|lore| lore.policies.get(&multiplier.to_ascii_lowercase())) {
            Some(&percent) => Ok(percent_of(effect.value, percent)),
            None => Err(RuleError::Multiplier { effect: kind, multiplier }),
        }
    }

    #[cold]
    fn unjudged(&self, effect: EffectType, key: AssumptionId) -> RuleError {
        let key = self.world.ruleset.0.names.assumptions.spelling(key.0).to_owned();
        RuleError::Unjudged { effect, key }
    }

    #[cold]
    fn refusal(&self, effect: EffectType, doubt: Doubt) -> RuleError {
        match doubt {
            Doubt::Unassumed { key, .. } => self.unjudged(effect, key),
            Doubt::Tangled(building) => {
                let name = self.world.ruleset.0.names.buildings.spelling(building.0);
                RuleError::TangledObsolescence(name.to_owned())
            }
            Doubt::UnknownLand => RuleError::Unspecified("growth on land that was not given"),
        }
    }

    fn all_hold<'t>(&self, tests: impl Iterator<Item = &'t Test>) -> Verdict {
        all(tests.map(|test| self.holds(test, &mut { MOST_OBSOLESCENCE_TESTS })))
    }

    fn holds(&self, test: &Test, tests_left: &mut u32) -> Verdict {
        let city = &self.site.city;
        let player = self.player;
        let condition = match test.condition {
            Condition::Building(building, reach) if self.stands(building, reach) => {
                self.is_current(building, tests_left)
            }
            Condition::Building(..) => Ok(false),
            Condition::Tech(tech) => Ok(player.techs.contains(&tech)),
            Condition::Government(government) => Ok(player.government == Some(government)),
            Condition::Nation(nation) => Ok(player.nation == Some(nation)),
            Condition::MinSize(least) => Ok(i32::from(city.size) >= least),
            Condition::TerrainFlag(flag) => Ok(city.terrain_flags.contains(&flag)),
            Condition::Assumed(key) => match self.insight(key) {
                None => Err(Doubt::Unassumed { key, yes_if: true }),
                Some(Insight::Void) => return Ok(false),
                Some(Insight::Known(is_true)) => Ok(is_true),
                Some(Insight::Celebrating) => Ok(city.rapture > 0),
                Some(Insight::Starved) => Ok(city.had_famine),
                Some(Insight::Knows(tech)) => Ok(player.techs.contains(&tech)),
                Some(Insight::Stood { building, was_destroyed }) => {
                    let stood = was_destroyed || self.stands(building, Reach::World);
                    if stood { self.is_current(building, tests_left) } else { Ok(false) }
                }
            },
        };
        as_required(condition, test.present)
    }

    fn insight(&self, key: AssumptionId) -> Option<Insight> {
        let assumed = self.site.city.assume.get(&key).copied().map(Insight::Known);
        assumed.or_else(|| self.world.lore.as_ref()?.insights[key.0])
    }

    fn stands(&self, building: BuildingId, reach: Reach) -> bool {
        match reach {
            Reach::City => self.site.buildings.contains(&building),
            Reach::Player => self.world.index.is_owned_by(building, self.site.owner),
            Reach::World => self.world.index.stands_anywhere(building),
        }
    }

    /// Whether a building is not obsolete.
    fn is_current(&self, building: BuildingId, tests_left: &mut u32) -> Verdict {
        all(self.world.ruleset.0.obsolete_by[building.0].iter().map(|test| {
            *tests_left = tests_left.checked_sub(1).ok_or(Doubt::Tangled(building))?;
            not(self.holds(test, tests_left))
        }))
    }
}
