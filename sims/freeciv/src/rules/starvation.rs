//! Starving units, their cargo, and famine (spec sections 5.7 and 5.8).

use std::collections::BTreeSet;

use super::facts::percent_of;
use super::ruleset::UnitTraits;
use crate::{
    CityId, EffectType, Event, EventKind, ForcedAction, Passenger, RuleError, SizeReason, Unit,
    UnitId, UnitLoss, UnitTypeId, World,
};

impl World {
    /// The stock has fallen below 0.
    pub(super) fn starve(&mut self, id: CityId, events: &mut Vec<Event>) -> Result<(), RuleError> {
        // QUIRK: only the first unit that eats is considered, so a protected one shields the
        // others and the citizens (section 5.7, `protected-flags`).
        let Some(unit) = self.units(id)?.iter().find(|unit| unit.food > 0) else {
            return self.famine(id, events);
        };
        let protected = self.traits(unit.kind).is_protected;
        if protected || (unit.forced.is_none() && !self.ruleset.facts().food_wipe) {
            events.push(EventKind::UnitSpared { unit: unit.id, protected }.at(id));
        } else {
            self.starve_unit(id, &unit.clone(), events)?;
        }
        let granary = self.granary(self.city(id)?.size);
        let refill = |saving| percent_of(granary, saving);
        let saving = self.judge(id)?.saving_for(EffectType::ShrinkFood, refill)?;
        self.city_mut(id)?.food = refill(saving);
        Ok(())
    }

    fn famine(&mut self, id: CityId, events: &mut Vec<Event>) -> Result<(), RuleError> {
        let size = self.city(id)?.size;
        let granary = self.granary(size - 1);
        let refill = |saving| percent_of(granary, saving);
        let saving = self.judge(id)?.saving_for(EffectType::ShrinkFood, refill)?;
        events.push(EventKind::Famine { destroys: size == 1, saving }.at(id));
        self.city_mut(id)?.food = refill(saving);
        if self.lose_citizen(id, SizeReason::Famine, events)? {
            self.city_mut(id)?.had_famine = true;
        }
        Ok(())
    }

    fn starve_unit(
        &mut self,
        id: CityId,
        unit: &Unit,
        events: &mut Vec<Event>,
    ) -> Result<(), RuleError> {
        let reason = match unit.forced {
            Some(ForcedAction::JoinCity { city, count, nationality }) => {
                events.extend(self.join(city, count, nationality)?);
                UnitLoss::Used
            }
            Some(ForcedAction::Disband) => UnitLoss::Disbanded,
            Some(ForcedAction::Other) => UnitLoss::Used,
            None => UnitLoss::Starved,
        };
        events.push(EventKind::UnitLost { unit: unit.id, reason }.at(id));
        let mut lost = BTreeSet::from([unit.id]);
        if reason == UnitLoss::Starved {
            for unit in self.rescue_cargo(id, unit, events).into_iter().rev() {
                events.push(EventKind::CargoLost(unit).at(id));
                events.push(EventKind::UnitLost { unit, reason: UnitLoss::TransportLost }.at(id));
                lost.insert(unit);
            }
        }
        events.push(EventKind::UnitStarved.at(id));
        let homes: BTreeSet<_> = lost.iter().flat_map(|&it| self.index.homes.take(it)).collect();
        for home in homes {
            self.site_mut(home)?.units.retain(|unit| !lost.contains(&unit.id));
        }
        Ok(())
    }

    /// Returns those who could not be rescued, in the order of the attempts.
    fn rescue_cargo(&self, id: CityId, carrier: &Unit, events: &mut Vec<Event>) -> Vec<UnitId> {
        // QUIRK: one who cannot unload is in danger even where it could stand (section 11,
        // `cargo`).
        let helpless = carrier.cargo.iter().filter(|it| !it.can_unload);
        let imperilled = carrier.cargo.iter().filter(|it| it.can_unload && !it.can_stay);
        let mut berths = carrier.berths;
        let mut abandoned = Vec::new();
        for passenger in self.important_first(helpless).chain(self.important_first(imperilled)) {
            if passenger.can_unload && passenger.fits && berths > 0 {
                berths -= 1;
                events.push(EventKind::CargoBoarded(passenger.id).at(id));
            } else if carrier.refuge && self.traits(passenger.kind).evacuates_first {
                events.push(EventKind::CargoFled(passenger.id).at(id));
            } else {
                abandoned.push(passenger.id);
            }
        }
        abandoned
    }

    /// The important passengers in reverse order, and then the others in order.
    fn important_first<'a>(
        &self,
        passengers: impl Iterator<Item = &'a Passenger>,
    ) -> impl Iterator<Item = &'a Passenger> {
        let (important, others): (Vec<_>, Vec<_>) = passengers.partition(|passenger| {
            let traits = self.traits(passenger.kind);
            traits.evacuates_first || traits.loses_game
        });
        important.into_iter().rev().chain(others)
    }

    fn traits(&self, kind: UnitTypeId) -> UnitTraits {
        self.ruleset.0.unit_traits[kind.0]
    }
}
