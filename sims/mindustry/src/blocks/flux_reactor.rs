//! The flux reactor (Erekir spec section 8).

use super::heat;
use super::prelude::*;
use crate::rules::num::ease;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FluxReactor {
    pub output: f32,
    /// What it last gathered.
    pub heat: f32,
    pub instability: f32,
    pub warmup: f32,
}

impl Rule for FluxReactor {
    const TRAITS: &[Trait] = &[Settles, ShowsLiquids, Explodes, GivesNoItems];

    fn output(&self) -> f32 {
        self.output
    }

    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, delta) = (f.stats(me.id()), f.delta());
        let (own, header) = f.parts::<Self>(me);
        header.assess_items(&[], true, 1);
        header.assess_liquids(stats, true, dt);

        let hot = heat::share(own.heat, stats);
        // The spec leaves a disabled one open. Players switch them off to keep them safe.
        let is_at_rest = hot <= 1e-6 || !header.site.enabled;
        let cooled = if is_at_rest { 1.0 } else { clamp(header.efficiency / hot, 0.0, 1.0) };
        own.instability = if cooled >= 0.99999 {
            toward(own.instability, 0.0, delta * 0.5)
        } else {
            toward(own.instability, 1.0, delta * (stats.instability_rate * (1.0 - cooled)))
        };
        header.meter.lacking_heat += f64::from(1.0 - hot);
        header.efficiency *= hot;
        header.drink(stats, dt);
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let (stats, delta) = (f.stats(me.id()), f.delta());
        let gathered = heat::gather(f, me);
        let (own, header) = f.parts::<Self>(me);
        own.heat = gathered;
        own.output = header.efficiency;
        own.warmup = ease(own.warmup, header.activity(), stats.warmup_speed * delta);
        if own.instability >= 1.0 {
            f.explode(me);
        } else {
            f.rng().unit("a flux reactor's vapour");
        }
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.output = Some(self.output);
        out.heat = Some(self.heat);
        out.instability = Some(self.instability);
        out.warmup = Some(self.warmup);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        [self.output, self.instability, self.warmup].into_iter().all(|it| is_within(it, 2.0))
            && heat::is_possible(self.heat)
    }
}
