//! The surge router (Erekir spec section 3).

use super::duct::is_from_behind;
use super::duct_router::DuctRouter;
use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StackRouter {
    pub progress: f32,
    pub unloading: bool,
}

impl StackRouter {
    fn unload<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        if let Some(item) = f[me].items.kinds().next() {
            // QUIRK: it looks once more after its last item, which moves the cursor (Erekir spec
            // section 3, `erekir-surge`).
            while let Some(exit) = DuctRouter::exit(f, me, item)
                && f[me].items.total() > 0
                && f.afford(1)
            {
                f.give(me.id(), exit, item);
                f[me].items.remove(item, 1);
            }
        }
        f.own::<Self>(me).unloading = f[me].items.total() > 0;
    }
}

impl Rule for StackRouter {
    const TRAITS: &[Trait] = &[Halts, ShowsCursor];

    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link, item: Item) -> bool {
        let header = f.peek(id);
        is_from_behind(header, from)
            && !f.peek_own::<Self>(id).unloading
            && header.items.total() < f.stats(id).item_capacity
            && header.items.total() == header.items.held(item)
    }

    fn receive<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: Link, item: Item) {
        f.own::<Self>(me).progress = -1.0;
        f[me].items.add(item, 1);
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Self>(me);
        if !own.unloading && header.items.total() >= stats.item_capacity {
            // QUIRK: the wait is counted in ticks, whatever `delta` and the boost are (Erekir spec
            // section 12, `erekir-surge`).
            if own.progress < stats.speed {
                own.progress += header.efficiency + stats.base_efficiency;
            }
            if own.progress >= stats.speed {
                own.unloading = true;
                own.progress %= stats.speed;
            }
        }
        if own.unloading {
            Self::unload(f, me);
        }
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Item
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.progress = Some(self.progress);
        out.unloading = Some(self.unloading);
    }

    fn is_possible(&self, header: &Header, stats: &BlockStats) -> bool {
        (-1.0..=stats.speed).contains(&self.progress) && header.items.kinds().count() <= 1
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
