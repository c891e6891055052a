//! The duct unloader (Erekir spec section 2).

use super::duct::beside;
use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DuctUnloader {
    pub unload_timer: f32,
    /// Where an unconfigured one's next search begins.
    pub next_id: u8,
}

impl DuctUnloader {
    fn move_one<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        let (Some(front), Some(back)) = (beside(&f[me], 0), beside(&f[me], 2)) else { return };
        if f.shares_cores(back.id()) {
            return;
        }
        let held = f.unloadable_items(back.id());
        let configured = f[me].configured_item();
        let first = f.own::<Self>(me).next_id.into();
        let is_wanted = |item| configured.is_none_or(|only| only == item);
        let mut candidates = held.cycle_from(first).filter(|&item| is_wanted(item));
        let Some(item) = candidates.find(|&item| f.accepts(me.id(), front, item)) else { return };
        f.give(me.id(), front, item);
        f.take_from(back.id(), item, 1);
        if configured.is_none() {
            f.own::<Self>(me).next_id = item.id() as u8 + 1;
        }
    }
}

impl Rule for DuctUnloader {
    const TRAITS: &[Trait] = &[Halts, HidesItems, RefusesUntilChanged];

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let speed = f.stats(me.id()).speed;
        let timer = &mut f.own::<Self>(me).unload_timer;
        *timer += dt;
        if *timer >= speed {
            *timer %= speed;
            Self::move_one(f, me);
        }
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Item
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.unload_timer = Some(self.unload_timer);
        out.next_id = Some(self.next_id);
    }

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        is_within(self.unload_timer, stats.speed) && usize::from(self.next_id) <= Item::COUNT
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
}
