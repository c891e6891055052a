//! Drills, pumps and extractors (spec section 13).

use crate::rules::factory::{Driver, Factory};
use crate::rules::num::{min, toward};
use crate::rules::state::{Id, ItemSet, Works};
use crate::rules::{BlockStats, Config, GroundStats, Item, Kind, Liquid, Table};

impl Works {
    /// The ground under at least one of its tiles, and under how many.
    #[inline]
    fn ground<'t>(&self, table: &'t Table) -> Option<(&'t GroundStats, u8)> {
        match self.config {
            Config::Ground(ground, tiles @ 1..) => Some((&table.grounds()[ground.id()], tiles)),
            _ => None,
        }
    }

    /// Adds a number of the ground once for each tile, rounding each time.
    fn ground_sum(&self, table: &Table, number: impl Fn(&GroundStats) -> f32) -> f32 {
        let Some((ground, tiles)) = self.ground(table) else { return 0.0 };
        (0..tiles).fold(0.0, |sum, _| sum + number(ground))
    }

    /// What a drill mines.
    #[inline]
    pub(crate) fn ore(&self, stats: &BlockStats, table: &Table) -> Option<Item> {
        self.ground(table).filter(|(ground, _)| ground.hardness <= stats.tier)?.0.item
    }

    /// What a pump draws.
    #[inline]
    pub(crate) fn pumped(&self, table: &Table) -> Option<Liquid> {
        self.ground(table)?.0.liquid
    }

    /// Adds as much of a produced liquid as fits.
    fn gain(&mut self, stats: &BlockStats, liquid: Liquid, amount: f32) {
        let made = min(stats.liquid_capacity - self.liquids.amount(liquid), amount);
        self.liquids.add(liquid, made);
        self.meter.made += f64::from(made);
    }
}

impl<D: Driver> Factory<'_, D> {
    fn draw_effect_place(&mut self) {
        self.state.rng.unit("an effect's x");
        self.state.rng.unit("an effect's y");
    }

    pub(crate) fn update_drill(&mut self, id: Id, dt: f32) {
        let (stats, table) = (self.stats(id), self.table);
        let (time, delta) = (self.state.time, self.state.delta);
        let scale = self.machine(id).site.boost.scale;
        let works = &mut self[id];
        let efficiency = works.settle(Kind::Drill, stats, table, dt);
        let mut wet = 0.0;
        if let Some((liquid, rate)) = stats.boost_liquid {
            wet = min(efficiency, works.liquids.amount(liquid) / (rate * dt));
            if efficiency > 0.0 {
                works.liquids.drain(liquid, rate * (efficiency * dt));
            }
        }

        let ore = works.ore(stats, table);
        if works.timer_fires(time, stats.dump_time / scale) {
            match ore.filter(|&ore| works.items.held(ore) > 0) {
                Some(ore) => _ = self.dump(id, ore),
                None => self.dump_any(id, ItemSet::default()),
            }
        }

        let works = &mut self[id];
        let (Some(ore), Some((ground, tiles))) = (ore, works.ground(table)) else { return };
        // QUIRK: water and power enter both `speed` and `warmup`, so they count squared (spec
        // section 13, `drill-water`).
        let speed = (1.0 + (stats.liquid_boost_intensity - 1.0) * wet) * efficiency;
        works.warmup = toward(works.warmup, speed, delta * stats.warmup_speed);
        if efficiency == 0.0 {
            return;
        }
        works.progress += ((dt * f32::from(tiles)) * speed) * works.warmup;
        let (warmup, progress) = (works.warmup, works.progress);
        if self.effect_happens(stats.update_effect_chance * warmup, "a drill's dust") {
            self.draw_effect_place();
        }

        let delay = stats.drill_time + stats.hardness_drill_multiplier * ground.hardness as f32;
        if progress >= delay && self.afford_rounds(dt) {
            // QUIRK: what nobody takes is kept even beyond the capacity (spec section 13,
            // `drill-blocked`).
            for _ in 0..(progress / delay) as i32 {
                self.produce(id, ore);
            }
            self[id].progress %= delay;
            if self.state.visible
                && self.effect_happens(stats.drill_effect_chance * warmup, "a drill's yield effect")
            {
                self.draw_effect_place();
            }
        }
    }

    pub(crate) fn update_pump(&mut self, id: Id, dt: f32) {
        let (stats, table) = (self.stats(id), self.table);
        let works = &mut self[id];
        let efficiency = works.settle(Kind::Pump, stats, table, dt);
        let Some(liquid) = works.pumped(table) else { return };
        if efficiency > 0.0 {
            let rate = works.ground_sum(table, |ground| ground.multiplier) * stats.pump_amount;
            works.gain(stats, liquid, rate * (efficiency * dt));
        }
        self.spread(id, liquid, 2.0);
    }

    pub(crate) fn update_extractor(&mut self, id: Id, dt: f32) {
        let (stats, table) = (self.stats(id), self.table);
        let Some(result) = stats.result else { return };
        let works = &mut self[id];
        let efficiency = works.settle(Kind::Extractor, stats, table, dt);
        if efficiency > 0.0 {
            if let Some(use_time) = stats.item_use_time {
                if works.accumulator >= use_time {
                    works.items.deduct(&stats.input_items);
                    works.accumulator -= use_time;
                }
                works.accumulator += efficiency * dt;
            }
            let size = f32::from(stats.size);
            let richness = works.ground_sum(table, |ground| {
                if result == Liquid::OIL { ground.oil } else { ground.water }
            });
            let yield_ = stats.base_efficiency + (richness / size) / size;
            works.gain(stats, result, ((stats.pump_amount * dt) * yield_) * efficiency);

            let chance = dt * stats.update_effect_chance;
            if chance >= 1.0 || self.state.rng.unit("an extractor's effect") < chance {
                self.draw_effect_place();
            }
        }
        self.spread(id, result, 2.0);
    }
}
