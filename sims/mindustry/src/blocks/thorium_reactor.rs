//! The thorium reactor (power spec section 4).

use super::prelude::*;
use crate::rules::num::max;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ThoriumReactor {
    pub output: f32,
    pub heat: f32,
}

impl Rule for ThoriumReactor {
    const TRAITS: &[Trait] =
        &[TakesDrops, ShowsLiquids, Explodes, GivesNoItems, RefusesUntilChanged];

    fn output(&self) -> f32 {
        self.output
    }

    /// Its `efficiency` affects nothing, and it drains nothing here.
    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        f[me].assess_items(&stats.input_items, true, 1);
        f[me].assess_liquids(stats, true, dt);
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, time, delta) = (f.stats(me.id()), f.time(), f.delta());
        let (own, header) = f.parts::<Self>(me);
        let fuel = if header.site.enabled { header.items.total() } else { 0 };
        if fuel > 0 {
            own.output = fuel as f32 / stats.item_capacity.max(1) as f32;
            own.heat += (own.output * stats.heating) * min(dt, 4.0);
            if header.timer_fires(time, stats.item_duration / header.site.boost.scale) {
                header.items.deduct(&stats.input_items);
            }
        } else {
            own.output = 0.0;
            own.heat = max(0.0, own.heat - delta / stats.ambient_cooldown_time);
        }
        header.meter.work += f64::from(own.output);

        if let Some((coolant, _)) = stats.input_liquid.filter(|_| own.heat > 0.0) {
            let used = min(header.liquids.amount(coolant), own.heat / stats.coolant_power);
            own.heat -= used * stats.coolant_power;
            header.liquids.drain(coolant, used);
        }
        let heat = own.heat;
        own.heat = clamp(heat, 0.0, 1.0);
        if heat > stats.smoke_threshold {
            let smoke = 1.0 + (heat - stats.smoke_threshold) / (1.0 - stats.smoke_threshold);
            f.draw_likely_effect((f64::from(smoke) / 20.0) * f64::from(dt), "a reactor's smoke");
        }
        if heat >= 0.999 {
            f.explode(me);
        }
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        (property == Property::Heat).then(|| f.peek_own::<Self>(id).heat.into())
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.output = Some(self.output);
        out.heat = Some(self.heat);
    }

    fn is_possible(&self, header: &Header, stats: &BlockStats) -> bool {
        is_within(self.output, 1.0)
            && is_within(self.heat, 1.0)
            && header.items.total() <= stats.item_capacity
    }
}
