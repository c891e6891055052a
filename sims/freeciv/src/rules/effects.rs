//! Judging requirements and summing effects (spec section 4).

use super::condition::{Condition, Test};
use super::requirement::Reach;
use super::ruleset::ResolvedEffect;
use super::world::Site;
use crate::{
    AssumptionId, BuildingId, CityId, Effect, EffectType, Player, Requirement, RuleError, World,
};

/// How many `obsolete_by` requirements may be judged for one requirement of an effect.
pub(super) const MOST_OBSOLESCENCE_TESTS: u32 = 256;

/// Why a question has no answer.
#[derive(Clone, Copy)]
enum Doubt {
    Unassumed(AssumptionId),
    Tangled(BuildingId),
}

type Verdict = Result<bool, Doubt>;

/// Whether any verdict is `sought`. A doubt matters only if no other verdict settles it, so the
/// order of a requirement table never decides whether an assumption is needed.
fn any_is(sought: bool, verdicts: impl Iterator<Item = Verdict>) -> Verdict {
    let mut answer = Ok(false);
    for verdict in verdicts {
        match verdict {
            Ok(found) if found == sought => return Ok(true),
            Ok(_) => {}
            Err(tangle @ Doubt::Tangled(_)) => return Err(tangle),
            Err(doubt) => answer = answer.and(Err(doubt)),
        }
    }
    answer
}

/// One city's view of the effects, at one moment.
pub(super) struct Judge<'a> {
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

    pub(super) fn judge(&self, id: CityId) -> Result<Judge<'_>, RuleError> {
        let site = self.site(id)?;
        Ok(Judge { world: self, site, player: self.player(site.owner)? })
    }
}

impl<'a> Judge<'a> {
    pub(super) fn total(&self, kind: EffectType) -> Result<i32, RuleError> {
        if let Some(&total) = self.site.city.overrides.get(&kind) {
            return Ok(total);
        }
        let mut total = 0i32;
        for (position, effect) in self.effects(kind).iter().enumerate() {
            let holds = self.all_hold(effect.tests.iter());
            total = total.wrapping_add(self.share(kind, position, holds)?);
        }
        Ok(total)
    }

    /// The growth or shrink saving, in percent.
    pub(super) fn saving(&self, kind: EffectType) -> Result<i32, RuleError> {
        Ok(self.total(kind)?.clamp(0, 100))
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
            let share = self.share(kind, position, holds)?;
            promise =
                promise.wrapping_add(if first.present { share } else { share.wrapping_neg() });
        }
        Ok(promise)
    }

    fn effects(&self, kind: EffectType) -> &'a [ResolvedEffect] {
        &self.world.ruleset.0.effects[kind as usize]
    }

    /// What one effect adds, given the verdict on its requirements.
    #[inline]
    fn share(&self, kind: EffectType, position: usize, holds: Verdict) -> Result<i32, RuleError> {
        let effect = &self.effects(kind)[position];
        match holds {
            Ok(false) => Ok(0),
            Ok(true) if !effect.is_multiplied => Ok(effect.value),
            _ => Err(self.refusal(kind, position, holds.err())),
        }
    }

    #[cold]
    fn refusal(&self, effect: EffectType, position: usize, doubt: Option<Doubt>) -> RuleError {
        let ruleset = &self.world.ruleset;
        let names = &ruleset.0.names;
        match doubt {
            Some(Doubt::Unassumed(AssumptionId(at))) => {
                RuleError::Unjudged { effect, key: names.assumptions.spelling(at).to_owned() }
            }
            Some(Doubt::Tangled(BuildingId(at))) => {
                RuleError::TangledObsolescence(names.buildings.spelling(at).to_owned())
            }
            None => {
                let multiplier = ruleset.facts().effects_of(effect)[position].multiplier.clone();
                RuleError::Multiplier { effect, multiplier: multiplier.unwrap_or_default() }
            }
        }
    }

    fn all_hold<'t>(&self, tests: impl Iterator<Item = &'t Test>) -> Verdict {
        let verdicts = tests.map(|test| self.holds(test, &mut { MOST_OBSOLESCENCE_TESTS }));
        any_is(false, verdicts).map(|one_fails| !one_fails)
    }

    fn holds(&self, test: &Test, tests_left: &mut u32) -> Verdict {
        let (city, player) = (&self.site.city, self.player);
        let is_true = match test.condition {
            Condition::Building(building, reach) => {
                self.stands(building, reach) && !self.is_obsolete(building, tests_left)?
            }
            Condition::Tech(tech) => player.techs.contains(&tech),
            Condition::Government(government) => player.government == Some(government),
            Condition::Nation(nation) => player.nation == Some(nation),
            Condition::MinSize(least) => i32::from(city.size) >= least,
            Condition::TerrainFlag(flag) => city.terrain_flags.contains(&flag),
            Condition::Assumed(key) => *city.assume.get(&key).ok_or(Doubt::Unassumed(key))?,
        };
        Ok(is_true == test.present)
    }

    fn stands(&self, building: BuildingId, reach: Reach) -> bool {
        match reach {
            Reach::City => self.site.buildings.contains(&building),
            Reach::Player => self.world.index.is_owned_by(building, self.site.owner),
            Reach::World => self.world.index.stands_anywhere(building),
        }
    }

    fn is_obsolete(&self, building: BuildingId, tests_left: &mut u32) -> Verdict {
        let verdicts = self.world.ruleset.0.obsolete_by[building.0].iter().map(|test| {
            *tests_left = tests_left.checked_sub(1).ok_or(Doubt::Tangled(building))?;
            self.holds(test, tests_left)
        });
        any_is(true, verdicts)
    }
}
