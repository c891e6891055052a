//! The force projector, with nothing to stop (power spec section 7).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shield {
    pub has_run: bool,
}

impl Rule for Shield {
    const TRAITS: &[Trait] = &[Settles, ShowsLiquids, GivesNoItems, RefusesUntilChanged];

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let stats = f.stats(me.id());
        let has_run = std::mem::replace(&mut f.own::<Self>(me).has_run, true);
        if has_run
            && f[me].items.holds_all(&stats.boost_items)
            && f.scaled_timer_fires(me, stats.phase_use_time)
            && f[me].efficiency > 0.0
        {
            f[me].items.deduct(&stats.boost_items);
        }
        f.rng().unit("a shield's smoke");
    }

    fn sense<D: Driver>(_: &Factory<'_, D>, _: Id, property: Property) -> Option<Reading> {
        match property {
            Property::Heat => Some(Reading::Number(0.0)),
            Property::Range | Property::Shield => Some(Reading::NotEstablished),
            _ => None,
        }
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }
}
