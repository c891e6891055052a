//! The routines of pumps and extractors.

use super::super::outlets::Spread;
use super::needs::{Needs, add_product};
use super::prelude::*;
use crate::blocks::TileSet;
use crate::blocks::extractor::Extractor;
use crate::blocks::pump::Pump;
use crate::rng::Chance;

/// A pump or an extractor that has full power, and needs nothing else.
#[derive(Clone, Debug)]
pub(in super::super) struct Welling {
    product: Spread,
    /// From this amount on it has no room.
    full: f32,
    /// What an update makes.
    made: f32,
    chance: Option<Chance>,
}

impl Follows for Welling {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, ways: &Ways) -> bool {
        let (header, Spread { liquid, capacity, .. }) = (scene.header(me), self.product);
        let mut held = header.liquids.amount(liquid);
        let had_room = held < self.full;
        if had_room {
            let made = min(capacity - held, self.made);
            held += made;
            header.liquids.amounts[liquid.id()] = held;
            header.efficiency = 1.0;
            header.meter.work += 1.0;
            header.meter.made += f64::from(made);
            if let Some(chance) = self.chance {
                scene.rng.effect_by(chance, Extractor::EFFECT);
            }
        } else {
            header.efficiency = 0.0;
            header.meter.blocked = header.meter.blocked.wrapping_add(1);
        }
        let (left, is_unfinished) = ways.outlets.spread::<true>(scene, me, &self.product, held);
        if had_room != (left < self.full) {
            scene.stirred.insert(me);
        }
        is_unfinished
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        ways.outlets.finish(f, me, &self.product);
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
        let needs_nothing = stats.input_items.is_empty() && stats.input_liquids.is_empty();
        let is_usual = f[me].site.enabled && f[me].power == 1.0 && f[me].liquids.current == liquid;
        if needs_nothing && is_usual && stats.item_use_time.is_none() {
            let (full, made) =
                (product.capacity - 0.01, if chance.is_some() { rate } else { rate * dt });
            return Some(Welling { product, full, made, chance }.into());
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
        let (left, is_unfinished) = ways.outlets.spread::<false>(scene, me, &self.product, held);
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
        ways.outlets.finish(f, me, &self.product);
    }
}
