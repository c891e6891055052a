//! The routines of pumps, extractors and drills.

use super::super::outlets::Spread;
use super::needs::{Needs, Room, add_product};
use super::prelude::*;
use crate::blocks::TileSet;
use crate::blocks::drill::Drill;
use crate::blocks::extractor::Extractor;
use crate::blocks::pump::Pump;
use crate::rng::Chance;

/// A pump or an extractor that needs nothing but power.
#[derive(Clone, Debug)]
pub(in super::super) struct Welling {
    product: Spread,
    /// From this amount on it has no room.
    full: f32,
    /// It makes `rate * (efficiency * pace)` in an update.
    rate: f32,
    pace: f32,
    chance: Option<Chance>,
    /// At its present power, its efficiency and what it makes.
    work: f64,
    made: f32,
}

impl Follows for Welling {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, ways: &Ways) -> bool {
        let header = scene.header(me);
        if header.take_ready() {
            (self.work, self.made) = (header.power.into(), self.rate * (header.power * self.pace));
        }
        let Spread { liquid, capacity, .. } = self.product;
        let mut held = header.liquids.amount(liquid);
        let had_room = held < self.full;
        if had_room {
            header.efficiency = header.power;
            if self.work > 0.0 {
                header.meter.work += self.work;
                held = add_product(header, liquid, held, min(capacity - held, self.made));
                if let Some(chance) = self.chance {
                    scene.rng.effect_by(chance, Extractor::EFFECT);
                }
            }
        } else {
            header.efficiency = 0.0;
            header.meter.blocked = header.meter.blocked.wrapping_add(1);
        }
        let (left, is_unfinished) = ways.outlets.spread(scene, me, &self.product, held);
        if had_room != (left < self.full) {
            scene.stirred.insert(me);
        }
        is_unfinished
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        ways.outlets.finish(f, me, self.product.liquid);
    }
}

/// Any other pump or extractor.
#[derive(Clone, Debug)]
pub(in super::super) struct Pumping {
    needs: Needs,
    product: Spread,
    /// From this amount on it has no room.
    full: f32,
    /// A pump's rate, or what an extractor makes in an update at an efficiency of 1.
    rate: f32,
    /// An extractor's chance of an effect.
    chance: Option<Chance>,
    /// The time that its items last.
    use_time: Option<f32>,
    /// Whether they have run out in this update.
    is_worn: bool,
}

impl Pumping {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, table, needs) = (f.stats(me.id()), f.table, Needs::of(f, me, dt)?);
        let (liquid, rate, chance) = if me.id().is(Kind::Extractor) {
            let rate = (stats.pump_amount * dt) * Extractor::yield_of(&f[me], stats, table);
            (
                stats.result?,
                rate,
                Some(
                    Some(dt * stats.update_effect_chance)
                        .filter(|&it| it < 1.0)
                        .map(|it| Chance::new(it.into()))?,
                ),
            )
        } else {
            let rate = f[me].ground_sum(table, |ground| ground.multiplier) * stats.pump_amount;
            (Pump::liquid(&f[me], table)?, rate, None)
        };
        if stats.uses_liquid(liquid) {
            return None;
        }
        ways.outlets.trace(f, me, liquid, TileSet::default());
        let product = Spread::by_halves(liquid, stats.liquid_capacity);
        let is_free = stats.input_items.is_empty() && stats.input_liquids.is_empty();
        if is_free && stats.item_use_time.is_none() {
            let (full, pace) = (product.capacity - 0.01, if chance.is_some() { 1.0 } else { dt });
            return Some(
                Welling { product, full, rate, pace, chance, work: 0.0, made: 0.0 }.into(),
            );
        }
        let (full, use_time) = (product.capacity - 0.01, chance.and(stats.item_use_time));
        Some(Self { needs, product, full, rate, chance, use_time, is_worn: false }.into())
    }
}

impl Follows for Pumping {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, ways: &Ways) -> bool {
        let header = scene.header(me);
        if header.take_ready() {
            self.needs.review(header);
        }
        let Spread { liquid, capacity, .. } = self.product;
        let mut held = header.liquids.amount(liquid);
        let had_room = held < self.full;
        let efficiency = self.needs.settle(scene, me, had_room);
        if efficiency > 0.0 {
            let mut work = efficiency * self.needs.dt;
            if let Some(chance) = self.chance {
                scene.rng.effect_by(chance, Extractor::EFFECT);
                if let Some(use_time) = self.use_time {
                    let (own, _) = scene.parts::<Extractor>(me);
                    self.is_worn = own.accumulator >= use_time;
                    own.accumulator -= if self.is_worn { use_time } else { 0.0 };
                    own.accumulator += work;
                }
                work = efficiency;
            }
            held =
                add_product(scene.header(me), liquid, held, min(capacity - held, self.rate * work));
        }
        let (left, is_unfinished) = ways.outlets.spread(scene, me, &self.product, held);
        if had_room != (left < self.full) {
            scene.stirred.insert(me);
        }
        self.is_worn || is_unfinished
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if std::mem::take(&mut self.is_worn) {
            self.needs.deduct(f, me);
            f[me].stay_ready_if(true);
        }
        ways.outlets.finish(f, me, self.product.liquid);
    }
}

/// A drill on an ore.
#[derive(Clone, Debug)]
pub(in super::super) struct Drilling {
    needs: Needs,
    room: Room,
    ore: Item,
    period: f32,
    /// Its boost liquid and rate, and the speed that this adds.
    coolant: Liquid,
    rate: f32,
    bonus: f32,
    warming: f32,
    /// `dt` times its tiles.
    pace: f32,
    delay: f32,
    chance: f32,
    delta: f64,
    /// Whether it hands on an item in this update, which comes before its draw.
    unloads: bool,
}

impl Drilling {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, table, needs) = (f.stats(me.id()), f.table, Needs::of(f, me, dt)?);
        let ((ground, tiles), ore) = (f[me].ground(table)?, Drill::ore(&f[me], stats, table)?);
        let (coolant, rate) = stats.boost_liquid.filter(|_| !f.is_visible())?;
        ways.exits.trace_around(f, me, Retry::OnTimer, |_| ItemSet::ALL);
        Some(Routine::from(Self {
            needs,
            room: Room(f[me].items.total() < stats.item_capacity),
            ore,
            period: stats.dump_time / f[me].site.boost.scale,
            coolant,
            rate,
            bonus: stats.liquid_boost_intensity - 1.0,
            warming: f.delta() * stats.warmup_speed,
            pace: dt * f32::from(tiles),
            delay: Drill::delay(stats, ground),
            chance: stats.update_effect_chance,
            delta: f.delta().into(),
            unloads: false,
        }))
    }

    #[inline(always)]
    fn review(&mut self, scene: &mut Scene<'_>, me: usize) {
        let header = scene.header(me);
        self.needs.review(header);
        let has_room = header.items.total() < self.needs.capacity;
        self.room.set(scene, me, has_room);
    }

    #[inline(always)]
    fn raise_dust(&self, scene: &mut Scene<'_>, warmup: f32) {
        scene.rng.effect(f64::from(self.chance * warmup) * self.delta, Drill::DUST);
    }
}

impl Follows for Drilling {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        if scene.header(me).take_ready() {
            self.review(scene, me);
        }
        let (time, dt) = (scene.time, self.needs.dt);
        let efficiency = self.needs.settle(scene, me, self.room.0);
        let (own, header) = scene.parts::<Drill>(me);
        self.unloads = header.timer_fires(time, self.period) && header.items.total() > 0;
        let held = header.liquids.amount(self.coolant);
        own.wet = min(efficiency, held / (self.rate * dt));
        let speed = (1.0 + self.bonus * own.wet) * efficiency;
        if own.warmup != speed {
            own.warmup = toward(own.warmup, speed, self.warming);
        }
        if efficiency <= 0.0 {
            return self.unloads;
        }
        header.liquids.set(self.coolant, held - min(self.rate * (efficiency * dt), held));
        own.progress += (self.pace * speed) * own.warmup;
        let (warmup, is_through) = (own.warmup, own.progress >= self.delay);
        if !self.unloads {
            self.raise_dust(scene, warmup);
        }
        self.unloads || is_through
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let (own, header) = f.parts::<Drill>(me);
        let (warmup, progress, works) = (own.warmup, own.progress, header.efficiency > 0.0);
        if self.unloads {
            let has_ore = header.items.held(self.ore) > 0;
            f.dump_by(ways, me, if has_ore { ItemSet::of([self.ore]) } else { ItemSet::ALL });
            if works {
                self.raise_dust(&mut Scene::of(f), warmup);
            }
        }
        if works && progress >= self.delay {
            f.own::<Drill>(me).progress %= self.delay;
            (0..(progress / self.delay) as i32).for_each(|_| f.produce_by(ways, me, self.ore));
        }
        self.review(&mut Scene::of(f), me.id().index());
    }
}
