//! The liquid source (spec section 6).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LiquidSource;

impl Rule for LiquidSource {
    const TRAITS: &[Trait] = &[Halts, ShowsCursor, GivesNoItems, RefusesUntilChanged];

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let capacity = f.stats(me.id()).liquid_capacity;
        let header = &mut f[me];
        if let Config::Liquid(liquid) = header.config {
            header.liquids.set(liquid, capacity);
            f.spread(me, liquid);
        } else {
            header.liquids.amounts = Default::default();
        }
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Liquid
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }
}
