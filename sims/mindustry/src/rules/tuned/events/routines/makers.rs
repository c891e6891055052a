//! The routines of the machines that make something from or into a liquid.

use super::needs::Needs;
use super::{Events, Scene, Then};
use crate::blocks::crafter::Crafter;
use crate::blocks::drill::Drill;
use crate::blocks::extractor::Extractor;
use crate::blocks::pump::Pump;
use crate::blocks::separator::Separator;
use crate::blocks::{OwnState, Rule, TileSet};
use crate::rules::num::{ease, min, toward};
use crate::rules::state::{Header, ItemSet, Machine};
use crate::rules::{Factory, Kind, Liquid, Me};

/// The timer on which a machine hands on its items.
#[derive(Clone, Copy, Debug)]
struct Unloading {
    period: f32,
    /// Whether it holds an item that a neighbour may take.
    has_taker: bool,
}

impl Unloading {
    /// Asks the timer. If an item is to be offered, it changes nothing and returns true.
    #[inline(always)]
    fn is_due(self, header: &mut Header, time: f32) -> bool {
        if self.has_taker {
            return time - header.stamp >= self.period;
        }
        header.timer_fires(time, self.period);
        false
    }
}

/// Whether it is still full just after offering its items. Until then, watching all who might take
/// them costs more than offering them again.
#[inline]
fn is_stuck(f: &Factory<'_, Events>, me: Me, has_room: bool) -> bool {
    !has_room && f[me].stamp == f.time()
}

#[derive(Clone, Copy, Debug)]
enum Product {
    Items { fit: bool, unloading: Unloading },
    Liquid { liquid: Liquid, rate: f32, capacity: f32 },
}

/// A crafter with one kind of product.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crafting {
    needs: Needs,
    product: Product,
    per_work: f32,
    speed: f32,
    warming: f32,
}

impl Crafting {
    pub(super) fn of(f: &mut Factory<'_, Events>, me: Me) -> Option<Self> {
        let (stats, needs) = (f.stats(me.id()), Needs::of(f, me)?);
        if f.is_visible() || stats.steam_share.is_some() || !stats.output_sides.is_empty() {
            return None;
        }
        let product = match (&stats.output_items[..], &stats.output_liquids[..]) {
            (&[(item, _)], []) => {
                let period = stats.dump_time / f[me].site.boost.scale;
                let fit = f.peek_own::<Crafter>(me.id()).has_room(&f[me], stats, f.table);
                let has_taker = f[me].items.held(item) > 0
                    && !(is_stuck(f, me, fit) && f.waits_to_offer(me, item));
                Product::Items { fit, unloading: Unloading { period, has_taker } }
            }
            ([], &[(liquid, rate)]) if !stats.uses_liquid(liquid) => {
                f.find_outlets(me, liquid, TileSet::default());
                Product::Liquid { liquid, rate, capacity: stats.liquid_capacity }
            }
            _ => return None,
        };
        Some(Self {
            needs,
            product,
            per_work: 1.0 / stats.craft_time,
            speed: 1.0 + f.peek_own::<Crafter>(me.id()).speed_bonus,
            warming: f.delta() * stats.warmup_speed,
        })
    }

    #[inline(always)]
    pub(super) fn follow(&self, scene: &mut Scene<'_>, me: usize) -> Then {
        let Machine { header, own } = &mut scene.machines[me];
        let own = Crafter::of_mut(own);
        match self.product {
            Product::Items { fit, unloading } => {
                let settled = self.needs.settle(header, fit);
                let work = settled.efficiency * self.needs.dt;
                let progress = own.progress + (self.per_work * work) * self.speed;
                if progress >= 1.0 || unloading.is_due(header, scene.time) {
                    return Then::Update;
                }
                self.needs.drink(header, settled, me, scene.stirred);
                own.progress = progress;
                self.animate(own, header, scene.delta);
                Then::Done
            }
            Product::Liquid { liquid, rate, capacity } => {
                let held = header.liquids.amount(liquid);
                let settled = self.needs.settle(header, held < capacity - 0.001);
                if settled.efficiency > 0.0 {
                    let (work, space) = (settled.efficiency * self.needs.dt, capacity - held);
                    let share = if space < rate * work { space / (rate * work) } else { 1.0 };
                    let progress = own.progress + ((self.per_work * work) * share) * self.speed;
                    if progress >= 1.0 {
                        return Then::Update;
                    }
                    self.needs.drink(header, settled, me, scene.stirred);
                    own.progress = progress;
                    add_product(header, liquid, min(space, rate * (work * share)));
                } else {
                    self.needs.drink(header, settled, me, scene.stirred);
                }
                self.animate(own, header, scene.delta);
                scene.spread_product(me, liquid, [capacity, capacity - 0.001], settled.has_room)
            }
        }
    }

    #[inline(always)]
    fn animate(&self, own: &mut Crafter, header: &Header, delta: f32) {
        let goal = header.activity();
        if own.warmup != goal {
            own.warmup = toward(own.warmup, goal, self.warming);
        }
        own.total_progress += own.warmup * delta;
    }
}

#[inline(always)]
fn add_product(header: &mut Header, liquid: Liquid, made: f32) {
    header.liquids.add(liquid, made);
    header.meter.made += f64::from(made);
}

impl Scene<'_> {
    /// Spreads the liquid of a machine that has no room from the amount `full` on.
    #[inline(always)]
    fn spread_product(
        &mut self,
        me: usize,
        liquid: Liquid,
        [capacity, full]: [f32; 2],
        had_room: bool,
    ) -> Then {
        let then = self.spread(me, liquid, capacity, 0.5);
        if had_room != (self.machines[me].header.liquids.amount(liquid) < full) {
            self.stirred.insert(me);
        }
        then
    }
}

/// A pump or an extractor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pumping {
    needs: Needs,
    liquid: Liquid,
    capacity: f32,
    /// What an update makes; for an extractor, at an efficiency of 1.
    amount: f32,
    /// An extractor's chance of an effect, and the time that its items last.
    extractor: Option<(f32, Option<f32>)>,
}

impl Pumping {
    pub(super) fn of(f: &mut Factory<'_, Events>, me: Me) -> Option<Self> {
        let (stats, table, needs) = (f.stats(me.id()), f.table, Needs::of(f, me)?);
        let (liquid, amount, extractor) = if me.id().is(Kind::Extractor) {
            let amount = (stats.pump_amount * needs.dt) * Extractor::yield_of(&f[me], stats, table);
            let chance = needs.dt * stats.update_effect_chance;
            (stats.result?, amount, Some((chance, stats.item_use_time)))
        } else if stats.input_liquids.is_empty() {
            let rate = f[me].ground_sum(table, |ground| ground.multiplier) * stats.pump_amount;
            (Pump::liquid(&f[me], table)?, rate * (needs.most * needs.dt), None)
        } else {
            return None;
        };
        f.find_outlets(me, liquid, TileSet::default());
        Some(Self { needs, liquid, capacity: stats.liquid_capacity, amount, extractor })
    }

    #[inline(always)]
    pub(super) fn follow(&self, scene: &mut Scene<'_>, me: usize) -> Then {
        let Machine { header, own } = &mut scene.machines[me];
        let has_room = header.liquids.amount(self.liquid) < self.capacity - 0.01;
        let settled = self.needs.settle(header, has_room);
        let mut amount = self.amount;
        if let Some((chance, use_time)) = self.extractor
            && settled.efficiency > 0.0
        {
            if let Some(use_time) = use_time {
                let own = Extractor::of_mut(own);
                if own.accumulator >= use_time {
                    return Then::Update;
                }
                own.accumulator += settled.efficiency * self.needs.dt;
            }
            amount *= settled.efficiency;
            scene.rng.likely_effect(chance.into(), Extractor::EFFECT);
        }
        self.needs.drink(header, settled, me, scene.stirred);
        if settled.efficiency > 0.0 {
            let space = self.capacity - header.liquids.amount(self.liquid);
            add_product(header, self.liquid, min(space, amount));
        }
        scene.spread_product(me, self.liquid, [self.capacity, self.capacity - 0.01], has_room)
    }
}

/// A drill on an ore.
#[derive(Clone, Copy, Debug)]
pub(super) struct Drilling {
    needs: Needs,
    has_room: bool,
    unloading: Unloading,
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
    pub(super) fn of(f: &mut Factory<'_, Events>, me: Me) -> Option<Self> {
        let (stats, table, needs) = (f.stats(me.id()), f.table, Needs::of(f, me)?);
        let (ground, tiles) = f[me].ground(table)?;
        Drill::ore(&f[me], stats, table)?;
        let (coolant, rate) = stats.boost_liquid.filter(|_| stats.input_liquids.is_empty())?;
        let has_room = f[me].items.total() < stats.item_capacity;
        let has_taker = f[me].items.total() > 0
            && !(is_stuck(f, me, has_room) && f.waits_to_dump(me, ItemSet::default(), |_| false));
        Some(Self {
            needs,
            has_room,
            unloading: Unloading { period: stats.dump_time / f[me].site.boost.scale, has_taker },
            coolant,
            rate,
            bonus: stats.liquid_boost_intensity - 1.0,
            warming: f.delta() * stats.warmup_speed,
            pace: needs.dt * f32::from(tiles),
            delay: Drill::delay(stats, ground),
            chance: stats.update_effect_chance,
        })
    }

    #[inline(always)]
    pub(super) fn follow(&self, scene: &mut Scene<'_>, me: usize) -> Then {
        let Machine { header, own } = &mut scene.machines[me];
        let (own, dt) = (Drill::of_mut(own), self.needs.dt);
        let settled = self.needs.settle(header, self.has_room);
        let efficiency = settled.efficiency;
        // The usual cases are spared the wait for a division and for `toward`.
        let (held, wanted) = (header.liquids.amount(self.coolant), self.rate * dt);
        let wet = if held > wanted { efficiency } else { min(efficiency, held / wanted) };
        let speed = (1.0 + self.bonus * wet) * efficiency;
        let warmup =
            if own.warmup == speed { speed } else { toward(own.warmup, speed, self.warming) };
        let progress = own.progress + (self.pace * speed) * warmup;
        if progress >= self.delay || self.unloading.is_due(header, scene.time) {
            return Then::Update;
        }
        self.needs.drink(header, settled, me, scene.stirred);
        own.wet = wet;
        own.warmup = warmup;
        if efficiency > 0.0 {
            header.liquids.drain(self.coolant, self.rate * (efficiency * dt));
            own.progress = progress;
            let chance = f64::from(self.chance * warmup) * f64::from(scene.delta);
            scene.rng.effect(chance, Drill::DUST);
        }
        Then::Done
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Separating {
    needs: Needs,
    has_room: bool,
    unloading: Unloading,
    per_work: f32,
}

impl Separating {
    pub(super) fn of(f: &mut Factory<'_, Events>, me: Me) -> Option<Self> {
        let (stats, needs) = (f.stats(me.id()), Needs::of(f, me)?);
        let has_room = f.peek_own::<Separator>(me.id()).has_room(&f[me], stats, f.table);
        let scale = if f.is_v8() { f[me].site.boost.scale } else { 1.0 };
        let inputs = ItemSet::of(stats.input_items.iter().map(|&(item, _)| item));
        let has_taker = !f.waits_to_dump(me, inputs, |_| false);
        let unloading = Unloading { period: stats.dump_time / scale, has_taker };
        Some(Self { needs, has_room, unloading, per_work: 1.0 / stats.craft_time })
    }

    #[inline(always)]
    pub(super) fn follow(&self, scene: &mut Scene<'_>, me: usize) -> Then {
        let Machine { header, own } = &mut scene.machines[me];
        let (own, dt) = (Separator::of_mut(own), self.needs.dt);
        let settled = self.needs.settle(header, self.has_room);
        let progress = own.progress + self.per_work * (settled.efficiency * dt);
        if progress >= 1.0 || self.unloading.is_due(header, scene.time) {
            return Then::Update;
        }
        self.needs.drink(header, settled, me, scene.stirred);
        own.total_progress += own.warmup * dt;
        own.progress = progress;
        own.warmup = ease(own.warmup, header.activity(), 0.02 * scene.delta);
        Then::Done
    }
}
