//! The separator's routine.

use super::needs::{Needs, Room};
use super::prelude::*;
use crate::blocks::Rule;
use crate::blocks::separator::Separator;
use crate::rules::num::{ease, fraction};

#[derive(Clone, Debug)]
pub(in super::super) struct Separating {
    needs: Needs,
    room: Room,
    /// Every item but its inputs.
    products: ItemSet,
    per_work: f32,
    easing: f32,
    period: f32,
    /// Whether its timer has fired in this update.
    unloads: bool,
}

impl Separating {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, needs) = (f.stats(me.id()), Needs::of(f, me, dt)?);
        let products = ItemSet::ALL.without(stats.used_items);
        let scale = if f.is_v8() { f[me].site.boost.scale } else { 1.0 };
        ways.exits.trace_around(f, me, Retry::OnTimer, |_| products);
        Some(Routine::from(Self {
            needs,
            room: Room(f.peek_own::<Separator>(me.id()).has_room(&f[me], stats, f.table)),
            unloads: false,
            products,
            per_work: 1.0 / stats.craft_time,
            easing: 0.02 * f.delta(),
            period: stats.dump_time / scale,
        }))
    }

    #[inline(always)]
    fn review(&mut self, scene: &mut Scene<'_>, me: usize) {
        let header = scene.header(me);
        self.needs.review(header);
        let has_room = header.items.total() - self.needs.held(header) < self.needs.capacity;
        self.room.set(scene, me, has_room);
    }
}

impl Follows for Separating {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        if scene.header(me).take_ready() {
            self.review(scene, me);
        }
        let (time, efficiency) = (scene.time, self.needs.settle(scene, me, self.room.0));
        let (own, header) = scene.parts::<Separator>(me);
        own.total_progress += own.warmup * self.needs.dt;
        own.progress += self.per_work * (efficiency * self.needs.dt);
        own.warmup = ease(own.warmup, header.activity(), self.easing);
        self.unloads = header.timer_fires(time, self.period);
        own.progress >= 1.0
            || (self.unloads && !header.items.kinds().within(self.products).is_empty())
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Separator>(me);
        if own.progress >= 1.0 {
            own.progress = fraction(own.progress);
            let result =
                own.pick_result(stats).filter(|&it| header.items.held(it) < stats.item_capacity);
            self.needs.deduct(f, me);
            if let Some(item) = result {
                f.produce_by(ways, me, item);
            }
        }
        if self.unloads {
            f.dump_by(ways, me, self.products);
        }
        self.review(&mut Scene::of(f), me.id().index());
    }
}
