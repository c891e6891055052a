//! The thermal generator (power spec sections 3 and 4).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Thermal {
    pub output: f32,
}

impl Rule for Thermal {
    const TRAITS: &[Trait] = &[Halts, GivesNoItems, RefusesUntilChanged];

    fn output(&self) -> f32 {
        self.output
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let heat = f[me].ground_sum(f.table, |ground| ground.heat);
        f.own::<Self>(me).output = heat;
        if heat > 0.1 && f.effect_happens(f.stats(me.id()).effect_chance, "a generator's effect") {
            f.draw_effect_place();
        }
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::AnyGround
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.output = Some(self.output);
    }

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        is_within(self.output, f32::from(stats.size).powi(2))
    }
}
