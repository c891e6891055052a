//! The neoplasia reactor (Erekir spec section 8).

use super::chamber::Chamber;
use super::heat;
use super::prelude::*;
use super::turbine::vent;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct NeoplasiaReactor {
    pub output: f32,
    /// What is left of the input items that it last lit.
    pub burn: f32,
    pub heat: f32,
}

impl Rule for NeoplasiaReactor {
    const TRAITS: &[Trait] =
        &[Settles, TakesDrops, ShowsCursor, ShowsLiquids, Explodes, GivesNoItems];

    fn output(&self) -> f32 {
        self.output
    }

    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Self>(me);
        header.assess_items(if own.burn > 0.0 { &[] } else { &stats.input_items }, true, 1);
        header.assess_liquids(stats, true, dt);
        header.drink(stats, dt);
    }

    fn heat_made(&self) -> f32 {
        self.heat
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, delta) = (f.stats(me.id()), f.delta());
        let output = Chamber::fire(f, me);
        let (own, header) = f.parts::<Self>(me);
        own.output = output;
        if output > 0.0 && own.burn <= 0.0 {
            own.burn = 1.0;
            header.items.deduct(&stats.input_items);
            f.draw_effect_place();
        }
        vent(f, me, output, dt);
        if f[me].liquids.amount(Liquid::NEOPLASM) >= stats.liquid_capacity - 0.01 {
            return f.explode(me);
        }
        let (own, header) = f.parts::<Self>(me);
        own.burn -= dt / stats.item_duration;
        heat::warm(&mut own.heat, header, stats, delta, dt);
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.output = Some(self.output);
        out.burn = Some(self.burn);
        out.heat = Some(self.heat);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.output, 1.0)
            && (f32::MIN..=1.0).contains(&self.burn)
            && heat::is_possible(self.heat)
    }
}
