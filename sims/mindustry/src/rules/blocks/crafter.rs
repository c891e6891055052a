//! Crafters, separators and incinerators (spec section 7).

use crate::rng::pick;
use crate::rules::factory::{Driver, Factory};
use crate::rules::num::{ease, min, toward};
use crate::rules::state::{Id, ItemSet, Works};
use crate::rules::{BlockStats, Kind, Table};

/// Whether a building has room for its product; `None` for a kind that has no `efficiency`.
#[inline(always)]
pub(crate) fn has_room(
    kind: Kind,
    works: &Works,
    stats: &BlockStats,
    table: &Table,
) -> Option<bool> {
    let is_below = |liquid, margin| works.liquids.amount(liquid) < stats.liquid_capacity - margin;
    Some(match kind {
        Kind::Crafter => match (stats.output_item, stats.output_liquid) {
            (Some((item, count)), _) => works.items.held(item) + count <= stats.item_capacity,
            (None, output) => output.is_some_and(|(liquid, _)| is_below(liquid, 0.001)),
        },
        Kind::Separator => {
            let inputs: i32 = stats.input_items.iter().map(|input| works.items.held(input.0)).sum();
            works.items.total() - inputs < stats.item_capacity
        }
        Kind::Drill => {
            works.ore(stats, table).is_some() && works.items.total() < stats.item_capacity
        }
        Kind::Pump => works.pumped(table).is_some_and(|liquid| is_below(liquid, 0.01)),
        Kind::Extractor => stats.result.is_some_and(|liquid| is_below(liquid, 0.01)),
        Kind::Overdrive => true,
        _ => return None,
    })
}

impl Works {
    /// Settles `efficiency`, drains the input liquid, and returns `efficiency`.
    #[inline(always)]
    pub(crate) fn settle(&mut self, kind: Kind, stats: &BlockStats, table: &Table, dt: f32) -> f32 {
        let meter_up = |count: &mut u64| *count = count.wrapping_add(1);
        if has_room(kind, self, stats, table) != Some(true) {
            meter_up(&mut self.meter.blocked);
            self.efficiency = 0.0;
            return 0.0;
        }
        let mut efficiency = if stats.power_use.is_some() { self.power } else { 1.0 };
        for (&(item, count), lacking) in stats.input_items.iter().zip(&mut self.meter.lacking_items)
        {
            if self.items.held(item) < count {
                efficiency = 0.0;
                meter_up(lacking);
            }
        }
        if let Some((liquid, rate)) = stats.input_liquid {
            let supply = min(self.liquids.amount(liquid) / (rate * dt), 1.0);
            self.meter.lacking_liquid += f64::from(1.0 - supply);
            efficiency = min(efficiency, supply);
            if efficiency > 0.0 {
                self.liquids.drain(liquid, rate * (efficiency * dt));
            }
        }
        self.meter.work += f64::from(efficiency);
        self.efficiency = efficiency;
        efficiency
    }

    /// The spec's `g`: 1 while it works, else 0.
    #[inline]
    pub(crate) fn activity(&self) -> f32 {
        if self.efficiency > 0.0 { 1.0 } else { 0.0 }
    }
}

impl<D: Driver> Factory<'_, D> {
    /// Draws whether a visual effect happens, comparing in binary64 as the game does.
    #[inline]
    pub(crate) fn effect_happens(&mut self, chance: f32, decides: &'static str) -> bool {
        f64::from(self.state.rng.unit(decides)) < f64::from(chance) * f64::from(self.state.delta)
    }

    pub(crate) fn update_crafter(&mut self, id: Id, dt: f32) {
        let (stats, table) = (self.stats(id), self.table);
        let (time, delta) = (self.state.time, self.state.delta);
        let works = &mut self[id];
        let efficiency = works.settle(Kind::Crafter, stats, table, dt);
        if efficiency > 0.0 {
            let work = efficiency * dt;
            let mut share = 1.0;
            if let Some((liquid, rate)) = stats.output_liquid {
                let space = stats.liquid_capacity - works.liquids.amount(liquid);
                share = min(space / (rate * work), 1.0);
                let made = min(rate * (work * share), space);
                works.liquids.add(liquid, made);
                works.meter.made += f64::from(made);
            }
            works.progress += ((1.0 / stats.craft_time) * work) * share;
        }
        works.warmup = toward(works.warmup, works.activity(), delta * stats.warmup_speed);
        works.total_progress += works.warmup * delta;
        let crafts = works.progress >= 1.0;

        if efficiency > 0.0 && self.state.visible {
            self.draw_crafter_effect(stats);
        }
        if crafts {
            self.craft(id, stats);
        }
        if let Some((item, count)) = stats.output_item {
            let machine = self.machine_mut(id);
            if machine.works.timer_fires(time, stats.dump_time / machine.site.boost.scale) {
                let mut dumps = if self.is_v8() { count } else { 1 };
                while dumps > 0 && self.dump(id, item) {
                    dumps -= 1;
                }
            }
        }
        if let Some((liquid, _)) = stats.output_liquid {
            self.spread(id, liquid, 2.0);
        }
    }

    fn draw_crafter_effect(&mut self, stats: &BlockStats) {
        if self.effect_happens(stats.update_effect_chance, "a crafter's effect") {
            self.state.rng.unit("an effect's x");
            if self.is_v8() {
                self.state.rng.unit("an effect's y");
            } else {
                self.state.rng.below(8 * u32::from(stats.size) + 1, "an effect's y");
            }
        }
    }

    #[inline(never)]
    fn craft(&mut self, id: Id, stats: &BlockStats) {
        self[id].items.deduct(&stats.input_items);
        if let Some((item, count)) = stats.output_item {
            for _ in 0..count {
                self.produce(id, item);
            }
        }
        self[id].progress %= 1.0;
    }

    pub(crate) fn update_separator(&mut self, id: Id, dt: f32) {
        let (stats, table) = (self.stats(id), self.table);
        let (time, delta) = (self.state.time, self.state.delta);
        let works = &mut self[id];
        let work = works.settle(Kind::Separator, stats, table, dt) * dt;
        works.total_progress += works.warmup * dt;
        works.progress += (1.0 / stats.craft_time) * work;
        works.warmup = ease(works.warmup, works.activity(), 0.02 * delta);

        if works.progress >= 1.0 {
            works.progress %= 1.0;
            works.items.deduct(&stats.input_items);
            let weights: i32 = stats.results.iter().map(|&(_, weight)| weight).sum();
            let mut picked = pick(works.seed, weights as u32 - 1) as i32;
            works.seed = works.seed.wrapping_add(1);
            for &(item, weight) in &stats.results {
                if (0..weight).contains(&picked) {
                    self.produce(id, item);
                }
                picked -= weight;
            }
        }

        let scale = if self.is_v8() { self.machine(id).site.boost.scale } else { 1.0 };
        if self[id].timer_fires(time, stats.dump_time / scale) {
            self.dump_any(id, ItemSet::of(stats.input_items.iter().map(|&(item, _)| item)));
        }
    }

    pub(crate) fn update_incinerator(&mut self, id: Id) {
        let step = self.state.delta * 0.04;
        let works = &mut self[id];
        works.heat = toward(works.heat, works.power, step);
    }
}
