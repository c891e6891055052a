//! The duct bridge (Erekir spec section 2).

use super::directed::{self, Arch, DirectedBridge};
use super::duct::beside;
use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DuctBridge {
    pub arch: Arch,
    pub progress: f32,
    pub last_taken: Option<Item>,
}

impl DirectedBridge for DuctBridge {
    fn arch(&self) -> &Arch {
        &self.arch
    }

    fn arch_mut(&mut self) -> &mut Arch {
        &mut self.arch
    }
}

impl DuctBridge {
    /// Whether its own updates will leave its marks as they are.
    pub(crate) fn has_settled<D: Driver>(f: &Factory<'_, D>, id: Id) -> bool {
        directed::has_settled::<Self, D>(f, id)
    }

    fn has_space<D: Driver>(f: &Factory<'_, D>, id: Id) -> bool {
        f.peek(id).items.total() < f.stats(id).item_capacity
    }

    fn send<D: Driver>(f: &mut Factory<'_, D>, me: Me, link: Link, dt: f32) {
        if f[me].items.total() == 0 || !Self::has_space(f, link.id()) || !f.afford_rounds(dt) {
            return;
        }
        let speed = f.stats(me.id()).speed;
        f.own::<Self>(me).progress += dt;
        while f.own::<Self>(me).progress > speed {
            let (own, header) = f.parts::<Self>(me);
            own.progress -= speed;
            // QUIRK: an item for which the link has no space is lost (Erekir spec section 2,
            // `erekir-duct-bridges`).
            if let Some(item) = header.items.take_next(&mut own.last_taken)
                && Self::has_space(f, link.id())
            {
                f.give(me.id(), link, item);
            }
        }
    }

    fn unload<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        if let (Some(item), Some(front)) = (f[me].items.kinds().next(), beside(&f[me], 0))
            && f.try_give(me.id(), front, item)
        {
            f[me].items.remove(item, 1);
        }
    }
}

impl Rule for DuctBridge {
    const TRAITS: &[Trait] = &[Halts];

    /// QUIRK: without a link it accepts nothing, so a lone bridge is a wall (Erekir spec section
    /// 12, `erekir-duct-bridges`).
    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link, _: Item) -> bool {
        let arch = &f.peek_own::<Self>(id).arch;
        arch.link().is_some()
            && Self::has_space(f, id)
            && from.heading() != f.site(id).rot.opposite()
            && arch.is_unclaimed(from.heading())
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        if let Some(link) = directed::remember::<Self, D>(f, me) {
            directed::claim::<Self, D>(f, me, link);
            Self::send(f, me, link, dt);
        } else {
            Self::unload(f, me);
        }
        directed::drop_stale_marks::<Self, D>(f, me);
    }

    fn notified<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        directed::relink::<Self, D>(f, me);
        false
    }

    fn removed<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        directed::unlink::<Self, D>(f, me);
    }

    fn remote_links<D: Driver>(f: &Factory<'_, D>, id: Id, linked: &mut Vec<Id>) {
        linked.extend(directed::in_range(f, id));
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.progress = Some(self.progress);
        out.marks = Some(self.arch.marked_headings());
    }

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        is_within(self.progress, stats.speed)
    }

    fn restored<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        directed::find_link::<Self, D>(f, me.id());
        true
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
