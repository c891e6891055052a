//! The routines of crafters with one product, and of separators.

use super::super::outlets::Spread;
use super::needs::{Needs, Room, add_product};
use super::prelude::*;
use crate::blocks::crafter::Crafter;
use crate::blocks::heater::Heater;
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
    /// `None` if it draws for its effects, or needs steam or a second liquid.
    fn of(f: &Running<'_>, me: Me, dt: f32, own: &Crafter) -> Option<Self> {
        let stats = f.stats(me.id());
        if f.is_visible() || stats.steam_share.is_some() || !stats.output_sides.is_empty() {
            return None;
        }
        Some(Self {
            needs: Needs::of(f, me, dt)?,
            per_work: 1.0 / stats.craft_time,
            speed: 1.0 + own.speed_bonus,
            warming: f.delta() * stats.warmup_speed,
            delta: f.delta(),
        })
    }

    /// Moves `progress` and the animation on, and returns whether a craft is due.
    #[inline(always)]
    fn advance(&self, own: &mut Crafter, efficiency: f32, share: f32) -> bool {
        let goal = if efficiency > 0.0 { 1.0 } else { 0.0 };
        if own.warmup != goal {
            own.warmup = toward(own.warmup, goal, self.warming);
        }
        own.total_progress += own.warmup * self.delta;
        own.progress += self.gain(efficiency, share);
        own.progress >= 1.0
    }

    #[inline(always)]
    fn gain(&self, efficiency: f32, share: f32) -> f32 {
        ((self.per_work * (efficiency * self.needs.dt)) * share) * self.speed
    }

    #[inline(always)]
    fn begin_craft(&self, f: &mut Running<'_>, me: Me) {
        let own = f.own::<Crafter>(me);
        own.progress = fraction(own.progress);
        self.needs.deduct(f, me);
    }
}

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
        match (&stats.output_items[..], &stats.output_liquids[..]) {
            (&[(product, count)], []) if !stats.uses_item(product) => {
                let (batch, room) =
                    (own.yield_of(count), Room(own.has_room(&f[me], stats, f.table)));
                let dumps = if f.is_v8() { (batch + 0.5) as i32 } else { 1 };
                let period = stats.dump_time / f[me].site.boost.scale;
                ways.exits.trace_around(f, me, Retry::OnTimer, |_| ItemSet::of([product]));
                let (unloads, stride) = (false, None);
                Some(Self { pace, room, product, batch, dumps, period, unloads, stride }.into())
            }
            ([], &[(liquid, rate)]) if !stats.uses_liquid(liquid) => {
                ways.outlets.trace(f, me, liquid, TileSet::default());
                let product = Spread::by_halves(liquid, stats.liquid_capacity);
                Some(Brewing { pace, product, rate, full: product.capacity - 0.001 }.into())
            }
            _ => Some(Routine::Ruled),
        }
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
    fn keep_stride(&self, scene: &mut Scene<'_>, me: usize) -> Option<bool> {
        let (Stride { work, drain, gain }, needs) = (self.stride?, &self.pace.needs);
        let (own, header) = scene.parts::<Crafter>(me);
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
    fn work(&mut self, scene: &mut Scene<'_>, me: usize) -> bool {
        let needs = &self.pace.needs;
        let efficiency = needs.settle(scene, me, self.room.0);
        let (own, header) = scene.parts::<Crafter>(me);
        let crafts = self.pace.advance(own, efficiency, 1.0);
        let is_steady = own.warmup == 1.0 && efficiency == needs.most && efficiency > 0.0;
        self.stride = (is_steady && header.stocked).then(|| Stride {
            work: efficiency.into(),
            drain: needs.drain(efficiency),
            gain: self.pace.gain(efficiency, 1.0),
        });
        crafts
    }
}

impl Follows for Crafting {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        if scene.header(me).take_ready() {
            self.review(scene, me);
        }
        let crafts = match self.keep_stride(scene, me) {
            Some(crafts) => crafts,
            None => self.work(scene, me),
        };
        let (time, header) = (scene.time, scene.header(me));
        if header.timer_fires(time, self.period) {
            self.unloads = crafts || header.items.kinds().contains(self.product);
            return self.unloads;
        }
        crafts
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let own = f.own::<Crafter>(me);
        let mut may_differ = own.progress >= 1.0;
        if may_differ {
            own.remainder += self.batch;
            let whole = own.remainder as i32;
            own.remainder -= whole as f32;
            self.pace.begin_craft(f, me);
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

/// A crafter that makes one liquid.
#[derive(Clone, Debug)]
pub(in super::super) struct Brewing {
    pace: Pace,
    product: Spread,
    rate: f32,
    /// From this amount on it has no room.
    full: f32,
}

impl Follows for Brewing {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, ways: &Ways) -> bool {
        let header = scene.header(me);
        if header.take_ready() {
            self.pace.needs.review(header);
        }
        let Spread { liquid, capacity, .. } = self.product;
        let mut held = header.liquids.amount(liquid);
        let (had_room, mut share) = (held < self.full, 1.0);
        let efficiency = self.pace.needs.settle(scene, me, had_room);
        let (own, header) = scene.parts::<Crafter>(me);
        if efficiency > 0.0 {
            let (work, space) = (efficiency * self.pace.needs.dt, capacity - held);
            share = min(space / (self.rate * work), 1.0);
            held = add_product(header, liquid, held, min(space, self.rate * (work * share)));
        }
        let crafts = self.pace.advance(own, efficiency, share);
        let (left, is_unfinished) = ways.outlets.spread::<false>(scene, me, &self.product, held);
        if had_room != (left < self.full) {
            scene.stirred.insert(me);
        }
        crafts || is_unfinished
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if f.own::<Crafter>(me).progress >= 1.0 {
            self.pace.begin_craft(f, me);
            f[me].stay_ready_if(true);
        }
        ways.outlets.finish(f, me, &self.product);
    }
}

/// A heater that makes nothing else.
#[derive(Clone, Debug)]
pub(in super::super) struct Heating {
    pace: Pace,
    output: f32,
    step: f32,
    /// Whether its heat has changed in this update.
    has_new_heat: bool,
}

impl Heating {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, _: &mut Ways) -> Option<Routine> {
        let (stats, own) = (f.stats(me.id()), f.peek_own::<Heater>(me.id()));
        let makes_nothing = stats.output_items.is_empty() && stats.output_liquids.is_empty();
        let Some(pace) = Pace::of(f, me, dt, &own.crafter).filter(|_| makes_nothing) else {
            return Some(Routine::Ruled);
        };
        let (output, step) = (stats.heat_output, f.delta() * (stats.heat_rate * dt));
        Some(Self { pace, output, step, has_new_heat: false }.into())
    }
}

impl Follows for Heating {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let header = scene.header(me);
        if header.take_ready() {
            self.pace.needs.review(header);
        }
        let efficiency = self.pace.needs.settle(scene, me, true);
        let (own, header) = scene.parts::<Heater>(me);
        let heat = toward(own.heat, self.output * efficiency, self.step);
        self.has_new_heat = std::mem::replace(&mut own.heat, heat) != heat;
        header.meter.heat += f64::from(heat);
        self.pace.advance(&mut own.crafter, efficiency, 1.0) || self.has_new_heat
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        f.driver.has_new_heat |= self.has_new_heat;
        let own = &mut f.own::<Heater>(me).crafter;
        if own.progress >= 1.0 {
            own.progress = fraction(own.progress);
            self.pace.needs.deduct(f, me);
            f[me].stay_ready_if(true);
        }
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
