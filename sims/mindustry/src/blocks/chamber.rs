//! Generators that burn liquids (Erekir spec section 8).

use super::prelude::*;
use super::turbine::vent;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Chamber {
    pub output: f32,
}

impl Chamber {
    /// The first stage of a body. Returns the new `output`.
    pub(super) fn fire<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> f32 {
        let output = f[me].efficiency;
        if output > 0.0 {
            f.puff(f.stats(me.id()).effect_chance, "a generator's smoke");
        }
        output
    }
}

impl Rule for Chamber {
    const TRAITS: &[Trait] =
        &[Settles, ShowsCursor, ShowsLiquids, GivesNoItems, RefusesUntilChanged];

    fn output(&self) -> f32 {
        self.output
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let output = Self::fire(f, me);
        f.own::<Self>(me).output = output;
        vent(f, me, output, dt);
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.output = Some(self.output);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.output, 1.0)
    }
}
