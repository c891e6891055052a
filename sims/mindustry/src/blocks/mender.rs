//! Menders, with nothing to mend (power spec section 7).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mender;

impl Rule for Mender {
    const TRAITS: &[Trait] = &[Settles, GivesNoItems, RefusesUntilChanged];

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let stats = f.stats(me.id());
        if f[me].efficiency > 0.0
            && f[me].items.holds_all(&stats.boost_items)
            && f.scaled_timer_fires(me, stats.use_time)
        {
            f[me].items.deduct(&stats.boost_items);
        }
    }

    fn sense<D: Driver>(_: &Factory<'_, D>, _: Id, property: Property) -> Option<Reading> {
        matches!(property, Property::Range | Property::Progress).then_some(Reading::NotEstablished)
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }
}
