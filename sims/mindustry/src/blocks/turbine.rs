//! The turbine condenser (Erekir spec section 8).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turbine {
    pub output: f32,
}

/// Adds a generator's output liquid, if it has one, and spreads it. A full one wastes the rest.
pub(super) fn vent<D: Driver>(f: &mut Factory<'_, D>, me: Me, output: f32, dt: f32) {
    let stats = f.stats(me.id());
    for &(liquid, rate) in &stats.output_liquids {
        f[me].make_liquid(stats, liquid, (output * dt) * rate);
        f.spread(me, liquid);
    }
}

impl Rule for Turbine {
    const TRAITS: &[Trait] = &[Halts, ShowsCursor, ShowsLiquids, GivesNoItems, RefusesUntilChanged];

    fn output(&self) -> f32 {
        self.output
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let output = f[me].ground_sum(f.table, |ground| ground.steam);
        f.own::<Self>(me).output = output;
        if output > 0.1 {
            f[me].meter.work += 1.0;
            f.puff(f.stats(me.id()).effect_chance, "a turbine's steam");
        }
        vent(f, me, output, dt);
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Ground
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.output = Some(self.output);
    }

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        is_within(self.output, f32::from(stats.size).powi(2))
    }
}
