//! The payload void (power spec section 8).

use super::carrier::{Carrier, Held, count_payload, release, sense_payload};
use super::prelude::*;
use crate::rules::Unit;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PayloadVoid {
    pub held: Option<Held>,
}

impl Carrier for PayloadVoid {
    fn has_place_for(&self, _: &BlockStats, _: &Table, _: Unit) -> bool {
        self.held.is_none()
    }

    fn receive_unit<D: Driver>(f: &mut Factory<'_, D>, me: Me, giver: Id, unit: Unit) {
        f.own::<Self>(me).held = Some(Held::arriving(f, me.id(), giver, unit));
    }
}

impl Rule for PayloadVoid {
    const TRAITS: &[Trait] = &[HoldsUnit, GivesNoItems, RefusesUntilChanged];

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Self>(me);
        if let Some(held) = own.held.take_if(|held| held.pull(stats, dt) && header.site.enabled) {
            release(f, me, held.unit);
        }
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        sense_payload(f.peek_own::<Self>(id).held.map(|held| held.unit), property)
    }

    fn count_of<D: Driver>(f: &Factory<'_, D>, id: Id, content: Content) -> Reading {
        count_payload(f.peek_own::<Self>(id).held.map(|held| held.unit), content)
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        Held::report(self.held, out);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        Held::is_possible(self.held)
    }
}
