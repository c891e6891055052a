//! The routines of pumps, extractors and drills.

use super::super::outlets::Spread;
use super::needs::{Needs, Room};
use super::prelude::*;
use crate::blocks::TileSet;
use crate::blocks::drill::Drill;
use crate::blocks::extractor::Extractor;
use crate::blocks::pump::Pump;

/// A pump or an extractor.
#[derive(Clone, Debug)]
pub(in super::super) struct Pumping {
    needs: Needs,
    product: Spread,
    /// From this amount on it has no room.
    full: f32,
    /// A pump's rate, or what an extractor makes in an update at an efficiency of 1.
    rate: f32,
    /// An extractor's chance of an effect.
    chance: Option<f64>,
    /// The time that its items last.
    use_time: Option<f32>,
}

impl Pumping {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, table, needs) = (f.stats(me.id()), f.table, Needs::of(f, me, dt)?);
        let (liquid, rate, chance) = if me.id().is(Kind::Extractor) {
            let rate = (stats.pump_amount * dt) * Extractor::yield_of(&f[me], stats, table);
            (stats.result?, rate, Some((dt * stats.update_effect_chance).into()))
        } else {
            let rate = f[me].ground_sum(table, |ground| ground.multiplier) * stats.pump_amount;
            (Pump::liquid(&f[me], table)?, rate, None)
        };
        if stats.uses_liquid(liquid) {
            return None;
        }
        ways.outlets.trace(f, me, liquid, TileSet::default());
        let product = Spread::by_halves(liquid, stats.liquid_capacity);
        let (full, use_time) = (product.capacity - 0.01, chance.and(stats.item_use_time));
        Some(Self { needs, product, full, rate, chance, use_time }.into())
    }

    #[inline(always)]
    pub(super) fn follow(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if f.take_ready(me) {
            self.needs.review(&f[me]);
        }
        let Spread { liquid, capacity, .. } = self.product;
        let mut held = f[me].liquids.amount(liquid);
        let had_room = held < self.full;
        let efficiency = self.needs.settle(f, me, had_room);
        if efficiency > 0.0 {
            let made = self.rate
                * if self.chance.is_some() { efficiency } else { efficiency * self.needs.dt };
            held = f.add_product(me, liquid, held, min(capacity - held, made));
            if let Some(use_time) = self.use_time {
                self.wear(f, me, use_time, efficiency);
            }
            if let Some(chance) = self.chance {
                f.draw_likely_effect(chance, Extractor::EFFECT);
            }
        }
        if had_room != (ways.outlets.spread(f, me, &self.product, held) < self.full) {
            f.stir(me.id());
        }
    }

    #[inline(always)]
    fn wear(&mut self, f: &mut Running<'_>, me: Me, use_time: f32, efficiency: f32) {
        let own = f.own::<Extractor>(me);
        let is_worn = own.accumulator >= use_time;
        if is_worn {
            own.accumulator -= use_time;
        }
        own.accumulator += efficiency * self.needs.dt;
        if is_worn {
            self.needs.deduct(f, me);
            f.stay_ready_if(me, true);
        }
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
        }))
    }

    #[inline(always)]
    pub(super) fn follow(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if f[me].site.signals & READY != 0 {
            self.review(f, me);
        }
        let (time, dt) = (f.time(), self.needs.dt);
        let efficiency = self.needs.settle(f, me, self.room.0);
        let header = &mut f[me];
        if header.timer_fires(time, self.period) && header.items.total() > 0 {
            self.unload(f, me, ways);
        }

        let (own, header) = f.parts::<Drill>(me);
        let held = header.liquids.amount(self.coolant);
        own.wet = min(efficiency, held / (self.rate * dt));
        let speed = (1.0 + self.bonus * own.wet) * efficiency;
        if own.warmup != speed {
            own.warmup = toward(own.warmup, speed, self.warming);
        }
        if efficiency > 0.0 {
            header.liquids.set(self.coolant, held - min(self.rate * (efficiency * dt), held));
            own.progress += (self.pace * speed) * own.warmup;
            let (chance, is_through) = (self.chance * own.warmup, own.progress >= self.delay);
            f.puff(chance, Drill::DUST);
            if is_through {
                self.harvest(f, me, ways);
            }
        }
    }

    #[inline(never)]
    fn review(&mut self, f: &mut Running<'_>, me: Me) {
        f.take_ready(me);
        self.needs.review(&f[me]);
        self.room.set(f, me, f[me].items.total() < self.needs.capacity);
    }

    #[inline(never)]
    fn unload(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let has_ore = f[me].items.held(self.ore) > 0;
        if f.dump_by(ways, me, if has_ore { ItemSet::of([self.ore]) } else { ItemSet::ALL }) {
            self.review(f, me);
        }
    }

    #[inline(never)]
    fn harvest(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let own = f.own::<Drill>(me);
        let count = (own.progress / self.delay) as i32;
        own.progress %= self.delay;
        (0..count).for_each(|_| f.produce_by(ways, me, self.ore));
        self.review(f, me);
    }
}
