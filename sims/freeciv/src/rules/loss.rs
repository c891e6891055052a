//! Losing citizens (spec section 5.6).

use std::collections::BTreeMap;

use crate::{CityId, Event, EventKind, PlayerId, Rng, RuleError, SizeReason, World};

/// Whether a loss has yet to choose the nationalities that it takes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nationalities {
    Drawn,
    Settled,
}

impl World {
    /// A city loses citizens, as to war or a disaster. A loss of its whole size destroys it.
    pub fn shrink(&mut self, id: CityId, by: u32) -> Result<Vec<Event>, RuleError> {
        let mut events = Vec::new();
        self.lose(id, by, SizeReason::Outside, Nationalities::Drawn, &mut events)?;
        Ok(events)
    }

    /// Like [`shrink`](Self::shrink), when the caller has already adjusted
    /// [`foreign`](crate::City::foreign), as the game does for a new settler. Nothing is drawn.
    pub fn shrink_settled(&mut self, id: CityId, by: u32) -> Result<Vec<Event>, RuleError> {
        let mut events = Vec::new();
        self.lose(id, by, SizeReason::Outside, Nationalities::Settled, &mut events)?;
        Ok(events)
    }

    /// Returns whether the city survives.
    pub(super) fn lose_citizen(
        &mut self,
        id: CityId,
        reason: SizeReason,
        events: &mut Vec<Event>,
    ) -> Result<bool, RuleError> {
        self.lose(id, 1, reason, Nationalities::Drawn, events)?;
        Ok(self.sites.contains_key(&id))
    }

    fn lose(
        &mut self,
        id: CityId,
        loss: u32,
        reason: SizeReason,
        nationalities: Nationalities,
        events: &mut Vec<Event>,
    ) -> Result<(), RuleError> {
        let size = self.living(id)?.size;
        let loss = match u8::try_from(loss) {
            Ok(0) => return Ok(()),
            Ok(loss) if loss < size => loss,
            _ => {
                events.push(EventKind::CityDestroyed.at(id));
                return self.remove_city(id);
            }
        };
        let facts = self.ruleset.facts();
        let city = &mut self.sites.get_mut(&id).ok_or(RuleError::NoSuchCity(id))?.city;
        city.size -= loss;
        city.cap_food(facts.granary(city.size, self.settings));

        let mut specialists = vec![0; facts.specialists.len()];
        let mut workers = loss;
        for (taken, employed) in specialists.iter_mut().zip(&mut city.specialists) {
            *taken = workers.min(*employed);
            *employed -= *taken;
            workers -= *taken;
        }
        events.push(EventKind::CitizensRemoved { specialists, workers }.at(id));

        if facts.nationality && nationalities == Nationalities::Drawn {
            remove_foreigners(&mut city.foreign, loss, &mut self.rng);
        }
        events.push(EventKind::SizeChange { change: -i32::from(loss), reason }.at(id));
        Ok(())
    }
}

// QUIRK: foreigners always go before the owner's citizens (section 11, `population-loss`).
fn remove_foreigners(foreign: &mut BTreeMap<PlayerId, u8>, mut to_remove: u8, rng: &mut Rng) {
    let mut candidates: Vec<&mut u8> = foreign.values_mut().filter(|count| **count > 0).collect();
    while to_remove > 0 && !candidates.is_empty() {
        let picked = rng.rand(candidates.len() as u32, "nationality that loses citizens") as usize;
        if *candidates[picked] == 1 {
            *candidates.swap_remove(picked) = 0;
            to_remove -= 1;
        } else {
            let taken = to_remove.min(*candidates[picked] / 2);
            *candidates[picked] -= taken;
            to_remove -= taken;
        }
    }
    foreign.retain(|_, count| *count > 0);
}
