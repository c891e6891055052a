//! Crafters that need heat (Erekir spec sections 5 and 6).

use super::crafter::{Crafter, Crafts};
use super::heat;
use super::prelude::*;

/// With no more than this of `dt` times its share of heat, a liquid's supply is 0.
const LEAST_TIME: f32 = 1e-8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct HeatCrafter {
    pub crafter: Crafter,
    /// What it last gathered.
    pub heat: f32,
}

impl Crafts for HeatCrafter {
    fn crafter(&mut self) -> &mut Crafter {
        &mut self.crafter
    }
}

impl Rule for HeatCrafter {
    const TRAITS: &[Trait] = Crafter::TRAITS;

    fn has_room(&self, header: &Header, stats: &BlockStats, table: &Table) -> bool {
        self.heat > 0.0 && self.crafter.has_room(header, stats, table)
    }

    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, table) = (f.stats(me.id()), f.table);
        let (own, header) = f.parts::<Self>(me);
        let share = heat::share(own.heat, stats);
        // The game says that a cold one has no room. Its share stops it all the same, and this way
        // the meter tells cold from blocked.
        let product_fits = own.crafter.has_room(header, stats, table);
        header.assess_items(&stats.input_items, product_fits, 1);
        if dt * share > LEAST_TIME {
            header.assess_liquids(stats, product_fits, dt * share);
        } else {
            for (index, &(liquid, _)) in stats.input_liquids.iter().enumerate() {
                header.limit_by(0.0);
                if product_fits && header.liquids.amount(liquid) == 0.0 {
                    *header.meter.lacking_liquid_mut(index) += 1.0;
                }
            }
        }
        if product_fits {
            header.meter.lacking_heat += f64::from(1.0 - share);
        }
        header.efficiency *= share;
        header.drink(stats, dt);
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let gathered = heat::gather(f, me);
        f.own::<Self>(me).heat = gathered;
        Crafter::work::<Self, D>(f, me, dt, heat::share(gathered, f.stats(me.id())));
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
