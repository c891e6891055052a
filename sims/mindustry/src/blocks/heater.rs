//! Crafters that give off heat (Erekir spec section 6).

use super::crafter::{Crafter, Crafts};
use super::heat;
use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Heater {
    pub crafter: Crafter,
    pub heat: f32,
}

impl Crafts for Heater {
    fn crafter(&mut self) -> &mut Crafter {
        &mut self.crafter
    }
}

impl Rule for Heater {
    const TRAITS: &[Trait] = Crafter::TRAITS;

    fn has_room(&self, header: &Header, stats: &BlockStats, table: &Table) -> bool {
        self.crafter.has_room(header, stats, table)
    }

    fn heat_made(&self) -> f32 {
        self.heat
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, delta) = (f.stats(me.id()), f.delta());
        Crafter::work::<Self, D>(f, me, dt, 1.0);
        let (own, header) = f.parts::<Self>(me);
        heat::warm(&mut own.heat, header, stats, delta, dt);
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        f.peek_own::<Self>(id).crafter.reading(f.peek(id), f.stats(id), property)
    }

    fn report(&self, header: &Header, stats: &BlockStats, rules: Rules, out: &mut Readings) {
        self.crafter.report(header, stats, rules, out);
        out.heat = Some(self.heat);
    }

    fn is_possible(&self, header: &Header, stats: &BlockStats) -> bool {
        self.crafter.is_possible(header, stats) && heat::is_possible(self.heat)
    }
}
