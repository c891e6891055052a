//! The routines of crafters with one product, and of separators.

use super::super::outlets::Spread;
use super::needs::{Needs, Room};
use super::prelude::*;
use crate::blocks::crafter::Crafter;
use crate::blocks::separator::Separator;
use crate::blocks::{Rule, TileSet};
use crate::rules::num::{ease, fraction};

/// What the two sorts of crafter share.
#[derive(Clone, Debug)]
struct Pace {
    needs: Needs,
    per_work: f32,
    speed: f32,
    warming: f32,
    delta: f32,
}

impl Pace {
    /// Moves `progress` and the animation on, and returns whether a craft is due.
    #[inline(always)]
    fn advance(&self, own: &mut Crafter, efficiency: f32, share: f32) -> bool {
        let goal = if efficiency > 0.0 { 1.0 } else { 0.0 };
        if own.warmup != goal {
            own.warmup = toward(own.warmup, goal, self.warming);
        }
        own.total_progress += own.warmup * self.delta;
        own.progress += ((self.per_work * (efficiency * self.needs.dt)) * share) * self.speed;
        own.progress >= 1.0
    }

    #[inline(always)]
    fn begin_craft(&self, f: &mut Running<'_>, me: Me) {
        let own = f.own::<Crafter>(me);
        own.progress = fraction(own.progress);
        self.needs.deduct(f, me);
    }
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
}

impl Crafting {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, own) = (f.stats(me.id()), f.peek_own::<Crafter>(me.id()));
        if f.is_visible() || stats.steam_share.is_some() || !stats.output_sides.is_empty() {
            return None;
        }
        let pace = Pace {
            needs: Needs::of(f, me, dt)?,
            per_work: 1.0 / stats.craft_time,
            speed: 1.0 + own.speed_bonus,
            warming: f.delta() * stats.warmup_speed,
            delta: f.delta(),
        };
        match (&stats.output_items[..], &stats.output_liquids[..]) {
            (&[(product, count)], []) if !stats.uses_item(product) => {
                let (batch, room) =
                    (own.yield_of(count), Room(own.has_room(&f[me], stats, f.table)));
                let dumps = if f.is_v8() { (batch + 0.5) as i32 } else { 1 };
                let period = stats.dump_time / f[me].site.boost.scale;
                ways.exits.trace_around(f, me, Retry::OnTimer, |_| ItemSet::of([product]));
                Some(Self { pace, room, product, batch, dumps, period }.into())
            }
            ([], &[(liquid, rate)]) if !stats.uses_liquid(liquid) => {
                ways.outlets.trace(f, me, liquid, TileSet::default());
                let product = Spread::by_halves(liquid, stats.liquid_capacity);
                Some(Brewing { pace, product, rate, full: product.capacity - 0.001 }.into())
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn follow(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if f[me].site.signals & READY != 0 {
            self.review(f, me);
        }
        let (time, efficiency) = (f.time(), self.pace.needs.settle(f, me, self.room.0));
        let (own, header) = f.parts::<Crafter>(me);
        let unloads = header.timer_fires(time, self.period);
        if self.pace.advance(own, efficiency, 1.0) {
            self.craft(f, me, ways);
        }
        if unloads && f[me].items.kinds().contains(self.product) {
            self.unload(f, me, ways);
        }
    }

    #[inline(never)]
    fn review(&mut self, f: &mut Running<'_>, me: Me) {
        let header = &mut f[me];
        header.site.signals &= !READY;
        self.pace.needs.review(header);
        let needed = header.items.held(self.product) as f32 + self.batch;
        self.room.set(f, me, needed <= self.pace.needs.capacity as f32);
    }

    #[inline(never)]
    fn craft(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        self.pace.begin_craft(f, me);
        let own = f.own::<Crafter>(me);
        own.remainder += self.batch;
        let whole = own.remainder as i32;
        own.remainder -= whole as f32;
        (0..whole).for_each(|_| f.produce_by(ways, me, self.product));
        self.review(f, me);
    }

    #[inline(never)]
    fn unload(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let product = ItemSet::of([self.product]);
        let dumped = (0..self.dumps).take_while(|_| f.dump_by(ways, me, product)).count();
        if dumped > 0 && !self.room.0 {
            self.review(f, me);
        }
    }
}

/// A crafter that makes one liquid.
#[derive(Clone, Debug)]
pub(in super::super) struct Brewing {
    pace: Pace,
    product: Spread,
    rate: f32,
    /// From this amount on it has no room.
    full: f32,
}

impl Brewing {
    #[inline(always)]
    pub(super) fn follow(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if f.take_ready(me) {
            self.pace.needs.review(&f[me]);
        }
        let Spread { liquid, capacity, .. } = self.product;
        let mut held = f[me].liquids.amount(liquid);
        let (had_room, mut share) = (held < self.full, 1.0);
        let efficiency = self.pace.needs.settle(f, me, had_room);
        if efficiency > 0.0 {
            let (work, space) = (efficiency * self.pace.needs.dt, capacity - held);
            share = min(space / (self.rate * work), 1.0);
            held = f.add_product(me, liquid, held, min(space, self.rate * (work * share)));
        }
        if self.pace.advance(f.own::<Crafter>(me), efficiency, share) {
            self.craft(f, me);
        }
        if had_room != (ways.outlets.spread(f, me, &self.product, held) < self.full) {
            f.stir(me.id());
        }
    }

    #[inline(never)]
    fn craft(&mut self, f: &mut Running<'_>, me: Me) {
        self.pace.begin_craft(f, me);
        self.pace.needs.review(&f[me]);
    }
}

#[derive(Clone, Debug)]
pub(in super::super) struct Separating {
    needs: Needs,
    room: Room,
    /// Every item but its inputs.
    products: ItemSet,
    per_work: f32,
    easing: f32,
    period: f32,
}

impl Separating {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, needs) = (f.stats(me.id()), Needs::of(f, me, dt)?);
        let products = ItemSet::ALL.without(stats.used_items);
        let scale = if f.is_v8() { f[me].site.boost.scale } else { 1.0 };
        ways.exits.trace_around(f, me, Retry::OnTimer, |_| products);
        Some(Routine::from(Self {
            needs,
            room: Room(Self::has_room(f, me)),
            products,
            per_work: 1.0 / stats.craft_time,
            easing: 0.02 * f.delta(),
            period: stats.dump_time / scale,
        }))
    }

    #[inline(always)]
    fn has_room(f: &Running<'_>, me: Me) -> bool {
        f.peek_own::<Separator>(me.id()).has_room(&f[me], f.stats(me.id()), f.table)
    }

    #[inline(always)]
    pub(super) fn follow(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if f[me].site.signals & READY != 0 {
            self.review(f, me);
        }
        let (time, efficiency) = (f.time(), self.needs.settle(f, me, self.room.0));
        let (own, header) = f.parts::<Separator>(me);
        own.total_progress += own.warmup * self.needs.dt;
        own.progress += self.per_work * (efficiency * self.needs.dt);
        own.warmup = ease(own.warmup, header.activity(), self.easing);
        let unloads = header.timer_fires(time, self.period);
        if own.progress >= 1.0 {
            self.separate(f, me, ways);
        }
        if unloads && f.dump_by(ways, me, self.products) {
            self.review(f, me);
        }
    }

    #[inline(never)]
    fn review(&mut self, f: &mut Running<'_>, me: Me) {
        f.take_ready(me);
        self.needs.review(&f[me]);
        self.room.set(f, me, Self::has_room(f, me));
    }

    #[inline(never)]
    fn separate(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        self.needs.deduct(f, me);
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Separator>(me);
        own.progress = fraction(own.progress);
        let result = own.pick_result(stats);
        if let Some(item) = result.filter(|&item| header.items.held(item) < stats.item_capacity) {
            f.produce_by(ways, me, item);
        }
        self.review(f, me);
    }
}
