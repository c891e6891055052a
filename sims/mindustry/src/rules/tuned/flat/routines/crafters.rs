//! The routine of crafters that make items.

use super::brewers::{Brewing, Splitting};
use super::needs::Room;
use super::pace::Pace;
use super::prelude::*;
use crate::blocks::crafter::{Crafter, Crafts};

#[derive(Clone, Copy, Debug)]
struct Stride {
    work: f64,
    drain: f32,
    gain: f32,
}

/// A crafter that makes one kind of item.
#[derive(Clone, Debug)]
pub(in super::super) struct Crafting {
    pace: Pace,
    room: Room,
    product: Item,
    /// What a craft yields, and the most items that it hands on at a time.
    batch: f32,
    dumps: i32,
    period: f32,
    /// Whether its timer has fired in this update.
    unloads: bool,
    /// While it is warm and works at its `most`: what an update drains, and adds to `progress`.
    stride: Option<Stride>,
}

impl Crafting {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, own) = (f.stats(me.id()), f.peek_own::<Crafter>(me.id()));
        let Some(pace) = Pace::of(f, me, dt, own) else { return Some(Routine::Ruled) };
        let is_an_input = |product: &(Liquid, f32)| stats.uses_liquid(product.0);
        Some(match (&stats.output_items[..], &stats.output_liquids[..]) {
            (_, liquids) if liquids.iter().any(is_an_input) => Routine::Ruled,
            (&[product], []) if !stats.uses_item(product.0) => {
                Self::making::<Crafter>(f, me, pace, product, ways).into()
            }
            ([], &[product]) if stats.output_sides.is_empty() => {
                Brewing::of(f, me, pace, product, ways).into()
            }
            ([], _) => Splitting::of(f, me, pace).map_or(Routine::Ruled, Routine::from),
            _ => Routine::Ruled,
        })
    }

    pub(super) fn making<K: Crafts>(
        f: &mut Running<'_>,
        me: Me,
        pace: Pace,
        (product, count): (Item, i32),
        ways: &mut Ways,
    ) -> Self {
        let stats = f.stats(me.id());
        let room = Room(f.peek_own::<K>(me.id()).has_room(&f[me], stats, f.table));
        let batch = f.own::<K>(me).crafter().yield_of(count);
        let dumps = if f.is_v8() { (batch + 0.5) as i32 } else { 1 };
        let period = stats.dump_time / f[me].site.boost.scale;
        ways.exits.trace_around(f, me, Retry::OnTimer, |_| ItemSet::of([product]));
        Self { pace, room, product, batch, dumps, period, unloads: false, stride: None }
    }

    #[inline(always)]
    fn review(&mut self, scene: &mut Scene<'_>, me: usize) {
        let (needs, header) = (&mut self.pace.needs, scene.header(me));
        let most = needs.most;
        needs.review(header);
        let has_room = header.items.held(self.product) as f32 + self.batch <= needs.capacity as f32;
        self.stride.take_if(|_| needs.most != most || !has_room);
        self.room.set(scene, me, has_room);
    }

    /// The part of an update that is the same as in the last, if it is.
    #[inline(always)]
    fn keep_stride<K: Crafts>(&self, scene: &mut Scene<'_>, me: usize) -> Option<bool> {
        let (Stride { work, drain, gain }, needs) = (self.stride?, &self.pace.needs);
        let (own, header) = scene.parts::<K>(me);
        let own = own.crafter();
        if let Some(liquid) = needs.liquid {
            let amount =
                Some(header.liquids.amount(liquid)).filter(|&it| it >= needs.per_update)?;
            header.liquids.set(liquid, amount - drain);
        }
        header.meter.work += work;
        own.total_progress += self.pace.delta;
        own.progress += gain;
        Some(own.progress >= 1.0)
    }

    /// Settles and works, and returns whether a craft is due.
    #[inline(always)]
    fn work<K: Crafts>(&mut self, scene: &mut Scene<'_>, me: usize) -> bool {
        let needs = &self.pace.needs;
        let efficiency = needs.settle(scene, me, self.room.0);
        let (own, header) = scene.parts::<K>(me);
        let own = own.crafter();
        let crafts = self.pace.advance(own, efficiency, 1.0);
        let is_steady = own.warmup == 1.0 && efficiency == needs.most && efficiency > 0.0;
        self.stride = (is_steady && header.stocked).then(|| Stride {
            work: efficiency.into(),
            drain: needs.drain(efficiency),
            gain: self.pace.gain(efficiency, 1.0),
        });
        crafts
    }

    #[inline(always)]
    pub(super) fn tick_as<K: Crafts>(&mut self, scene: &mut Scene<'_>, me: usize) -> bool {
        if scene.header(me).take_ready() {
            self.review(scene, me);
        }
        let crafts = match self.keep_stride::<K>(scene, me) {
            Some(crafts) => crafts,
            None => self.work::<K>(scene, me),
        };
        let (time, header) = (scene.time, scene.header(me));
        if header.timer_fires(time, self.period) {
            self.unloads = crafts || header.items.kinds().contains(self.product);
            return self.unloads;
        }
        crafts
    }

    #[inline(always)]
    pub(super) fn act_as<K: Crafts>(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let own = f.own::<K>(me).crafter();
        let mut may_differ = own.progress >= 1.0;
        if may_differ {
            own.remainder += self.batch;
            let whole = own.remainder as i32;
            own.remainder -= whole as f32;
            self.pace.begin_craft::<K>(f, me);
            (0..whole).for_each(|_| f.produce_by(ways, me, self.product));
        }
        if std::mem::take(&mut self.unloads) {
            let mut dumps = self.dumps;
            while dumps > 0 && f.dump_by(ways, me, ItemSet::of([self.product])) {
                dumps -= 1;
                may_differ |= !self.room.0;
            }
        }
        if may_differ {
            f[me].take_ready();
            self.review(&mut Scene::of(f), me.id().index());
        }
    }
}

impl Follows for Crafting {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        self.tick_as::<Crafter>(scene, me)
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        self.act_as::<Crafter>(f, me, ways);
    }
}
