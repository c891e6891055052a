//! The item source (spec section 4).

use super::prelude::*;
use super::shortcuts::Bound;
use super::{Drifter, Jump};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ItemSource {
    pub counter: f32,
}

impl ItemSource {
    /// Its counter, which acts by offering an item.
    #[inline]
    fn counting(&self, stats: &BlockStats, dt: f32) -> Drifter {
        Drifter { value: self.counter, gain: dt, bound: Bound::Each(60.0 / stats.items_per_second) }
    }
}

impl Rule for ItemSource {
    const TRAITS: &[Trait] = &[Halts, ShowsCursor, HidesItems, RefusesUntilChanged];

    #[inline]
    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let Some(item) = f[me].configured_item() else { return };
        if !f.afford_rounds(dt) {
            return;
        }
        let stats = f.stats(me.id());
        let own = f.own::<Self>(me);
        let mut counter = own.counting(stats, dt);
        let offers = counter.step();
        own.counter = counter.value;
        for _ in 0..offers {
            f.offer(me, item);
        }
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Item
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.counter = Some(self.counter);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.counter, 1.0)
    }

    #[inline]
    fn nap<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Nap> {
        let Some(item) = f[me].configured_item() else { return Some(Nap::IDLE) };
        f.waits_to_offer(me, item).then_some(Nap::LAGGING)
    }

    fn catch_up(&mut self, _: &mut Header, stats: &BlockStats, skipped: Skipped<'_>) {
        self.counter = self.counting(stats, skipped.delta).after(skipped.ticks.into());
    }

    fn can_repeat(
        &self,
        _: &Header,
        _: &BlockStats,
        _: bool,
        _: &dyn Fn(f32, f32) -> bool,
    ) -> bool {
        true
    }

    fn repeats(&self, first: &Self, _: f32) -> bool {
        (self.counter - first.counter).abs() < Drifter::DRIFT
    }

    fn drifter(&self, header: &Header, stats: &BlockStats, delta: f32) -> Option<Drifter> {
        header.configured_item().map(|_| self.counting(stats, delta))
    }

    fn jump(&mut self, _: &mut Header, jump: &Jump<'_>) {
        self.counter = jump.drifted.unwrap_or(self.counter);
    }
}
