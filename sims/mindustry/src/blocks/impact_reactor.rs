//! The impact reactor (power spec section 4).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ImpactReactor {
    pub output: f32,
    pub warmup: f32,
}

impl Rule for ImpactReactor {
    const TRAITS: &[Trait] =
        &[Settles, TakesDrops, ShowsLiquids, GivesNoItems, RefusesUntilChanged];

    fn output(&self) -> f32 {
        self.output
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let (stats, time, delta) = (f.stats(me.id()), f.time(), f.delta());
        let (own, header) = f.parts::<Self>(me);
        if header.efficiency >= 0.9999 && header.power >= 0.99 {
            let scale = header.site.boost.scale;
            own.warmup = ease(own.warmup, 1.0, (stats.warmup_speed * scale) * delta);
            if (own.warmup - 1.0).abs() <= 0.001 {
                own.warmup = 1.0;
            }
            if header.timer_fires(time, stats.item_duration / scale) {
                header.items.deduct(&stats.input_items);
            }
        } else {
            own.warmup = ease(own.warmup, 0.0, 0.01 * delta);
        }
        let warmup = f64::from(own.warmup);
        own.output = (warmup * warmup * warmup * warmup * warmup) as f32;
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        (property == Property::Heat).then(|| f.peek_own::<Self>(id).warmup.into())
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.output = Some(self.output);
        out.warmup = Some(self.warmup);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.output, 1.0) && is_within(self.warmup, 1.0)
    }
}
