//! Gaining citizens (spec sections 5.3, 5.4 and 7.2).

use super::effects::Judge;
use super::facts::percent_of;
use crate::{CityId, EffectType, Event, EventKind, PlayerId, RuleError, SizeReason, World};

impl World {
    /// Makes a city `size`, as a script does. Going down is a [loss](Self::shrink). Going up
    /// repeats the attempt to grow until one fails, and the new citizens have `nationality`, or
    /// else the owner's.
    pub fn resize(
        &mut self,
        id: CityId,
        size: u8,
        nationality: Option<PlayerId>,
    ) -> Result<Vec<Event>, RuleError> {
        let before = self.living(id)?.size;
        if size <= before {
            return self.shrink(id, (before - size).into());
        }
        let mut events = Vec::new();
        let mut reached = before;
        while reached < size && self.try_to_grow(id, &mut events)? {
            reached += 1;
        }
        let gained = reached - before;
        if let Some(nationality) = nationality {
            self.enrol(id, gained, nationality)?;
        }
        // QUIRK: the city "grew" even if it gained nobody (section 7.2, `outside-changes`).
        events.push(EventKind::Grew { size: reached }.at(id));
        if gained > 0 {
            let reason = SizeReason::Outside;
            events.push(EventKind::SizeChange { change: gained.into(), reason }.at(id));
        }
        Ok(events)
    }

    /// A unit adds `count` citizens to a city. No cap is checked, and the stock does not change.
    pub fn join(
        &mut self,
        id: CityId,
        count: u8,
        nationality: PlayerId,
    ) -> Result<Vec<Event>, RuleError> {
        let city = self.living(id)?;
        city.size = city.size.wrapping_add(count);
        self.enrol(id, count, nationality)?;
        let reason = SizeReason::UnitAdded;
        Ok(vec![EventKind::SizeChange { change: count.into(), reason }.at(id)])
    }

    /// Records the nationality of citizens who have been added to the size.
    fn enrol(&mut self, id: CityId, count: u8, nationality: PlayerId) -> Result<(), RuleError> {
        if self.ruleset.facts().nationality && nationality != self.owner(id)? {
            let foreign = &mut self.city_mut(id)?.foreign;
            let citizens = foreign.remove(&nationality).unwrap_or(0).wrapping_add(count);
            foreign.extend((citizens > 0).then_some((nationality, citizens)));
        }
        Ok(())
    }

    pub(super) fn is_in_rapture(&self, id: CityId) -> Result<bool, RuleError> {
        let city = self.city(id)?;
        Ok(city.rapture > 0
            && city.rapture % self.settings.rapturedelay == 0
            && city.current_surplus() > 0
            && self.judge(id)?.total_for(EffectType::RaptureGrow, |total| total > 0)? > 0)
    }

    /// The food box is full, or the city is in rapture.
    pub(super) fn grow_naturally(
        &mut self,
        id: CityId,
        events: &mut Vec<Event>,
    ) -> Result<(), RuleError> {
        let city = self.city(id)?;
        // QUIRK: the plague blocks growth only in the turn in which it struck (section 11,
        // `outside-changes`).
        if city.last_plague == Some(self.turn) {
            let granary = self.granary(city.size);
            self.city_mut(id)?.cap_food(granary);
            events.push(EventKind::GrowthBlockedByPlague.at(id));
        } else if self.try_to_grow(id, events)? {
            events.push(EventKind::Grew { size: self.city(id)?.size }.at(id));
            events.push(EventKind::SizeChange { change: 1, reason: SizeReason::Growth }.at(id));
        }
        Ok(())
    }

    fn try_to_grow(&mut self, id: CityId, events: &mut Vec<Event>) -> Result<bool, RuleError> {
        let judge = self.judge(id)?;
        let size = judge.site.city.size;
        let food = judge.site.city.food;
        if let Some(cap) = judge.blocking_cap()? {
            let food_cap = |saving: i32| {
                let kept_per_10000 = 10_000 - self.settings.aqueductloss * (100 - saving);
                self.granary(size).wrapping_mul(kept_per_10000) / 10_000
            };
            let saving = judge.saving_for(EffectType::GrowthFood, |it| food_cap(it).min(food))?;
            let food_cap = food_cap(saving);
            let in_progress = judge.promise(EffectType::SizeAdj)? > 0
                || judge.promise(EffectType::SizeUnlimit)? > 0;
            self.city_mut(id)?.cap_food(food_cap);
            events.push(EventKind::NeedsBuilding { size, cap, in_progress, food_cap }.at(id));
            return Ok(false);
        }
        let in_rapture = self.is_in_rapture(id)?;
        // QUIRK: the size is a byte, and 255 grows to 0 (section 11, `size-wrap`).
        let size = size.wrapping_add(1);
        let granary = self.granary(size);
        let food_cap = |saving| if in_rapture { granary } else { percent_of(granary, saving) };
        let saving = judge.saving_for(EffectType::GrowthFood, |it| food_cap(it).min(food))?;
        let food_cap = food_cap(saving);
        let city = self.city_mut(id)?;
        city.size = size;
        city.cap_food(food_cap);
        events.push(EventKind::CityGrowth { size, in_rapture, saving, food_cap }.at(id));
        Ok(true)
    }
}

impl Judge<'_> {
    /// The `Size_Adj` total, if it keeps the city from growing.
    pub(crate) fn blocking_cap(&self) -> Result<Option<i32>, RuleError> {
        let unlimit = self.total_for(EffectType::SizeUnlimit, |total| total > 0);
        if matches!(unlimit, Ok(1..)) {
            return Ok(None);
        }
        let size = i32::from(self.site.city.size);
        let cap = self.total_for(EffectType::SizeAdj, |cap| size < cap)?;
        if size < cap { Ok(None) } else { unlimit.map(|_| Some(cap)) }
    }
}
