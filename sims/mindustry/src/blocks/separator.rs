//! Separators (spec section 7).

use super::prelude::*;
use crate::rng::pick;
use crate::rules::state::Site;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Separator {
    pub progress: f32,
    pub warmup: f32,
    pub total_progress: f32,
    pub seed: i32,
}

impl Separator {
    pub(crate) fn pick_result(&mut self, stats: &BlockStats) -> Option<Item> {
        let weights: i32 = stats.results.iter().map(|&(_, weight)| weight).sum();
        let mut picked = pick(self.seed, weights as u32 - 1) as i32;
        self.seed = self.seed.wrapping_add(1);
        for &(item, weight) in &stats.results {
            if picked < weight {
                return Some(item);
            }
            picked -= weight;
        }
        None
    }
}

impl Rule for Separator {
    const TRAITS: &[Trait] =
        &[Settles, TakesDrops, ShowsCursor, ShowsItems, ShowsLiquids, RefusesUntilChanged];

    fn new(site: &Site, _: Rules) -> Self {
        let Tile { x, y } = site.origin();
        Self { seed: pick(x * 65536 + y, (1 << 31) - 2) as i32, ..Self::default() }
    }

    #[inline]
    fn has_room(&self, header: &Header, stats: &BlockStats, _: &Table) -> bool {
        let inputs: i32 = stats.input_items.iter().map(|input| header.items.held(input.0)).sum();
        header.items.total() - inputs < stats.item_capacity
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, time, delta) = (f.stats(me.id()), f.time(), f.delta());
        let (own, header) = f.parts::<Self>(me);
        own.total_progress += own.warmup * dt;
        own.progress += (1.0 / stats.craft_time) * (header.efficiency * dt);
        own.warmup = ease(own.warmup, header.activity(), 0.02 * delta);

        if own.progress >= 1.0 {
            own.progress %= 1.0;
            header.items.deduct(&stats.input_items);
            // Only in an extra body can a result lack room (power spec section 8).
            let result = own.pick_result(stats);
            if let Some(item) = result.filter(|&it| header.items.held(it) < stats.item_capacity) {
                f.produce(me, item);
            }
        }

        let scale = if f.is_v8() { f[me].site.boost.scale } else { 1.0 };
        if f[me].timer_fires(time, stats.dump_time / scale) {
            let inputs = ItemSet::of(stats.input_items.iter().map(|&(item, _)| item));
            f.dump_any_except(me, inputs, |_| false);
        }
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        (property == Property::Progress).then(|| f.peek_own::<Self>(id).progress.into())
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.progress = Some(self.progress);
        out.warmup = Some(self.warmup);
        out.total_progress = Some(self.total_progress);
        out.seed = Some(self.seed);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.progress, 1.0)
            && is_within(self.warmup, 2.0)
            && is_within(self.total_progress, f32::MAX)
    }
}
