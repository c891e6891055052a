//! Settling `efficiency` (spec section 7), and what else the kinds that work share.

use super::num::min;
use super::state::Header;
use super::{BlockStats, Config, Driver, Factory, GroundStats, Item, Liquid, Table};

/// A supply of this or less leaves a consumer unstocked.
pub(super) const LEAST_SUPPLY: f32 = 1e-7;

impl Header {
    /// Settles `efficiency`, and drains the input liquids.
    #[inline(always)]
    pub(crate) fn settle(&mut self, stats: &BlockStats, has_room: bool, dt: f32) {
        self.assess_items(&stats.input_items, has_room, 1);
        self.assess_liquids(stats, has_room, dt);
        self.drink(stats, dt);
    }

    /// Settles a kind that needs nothing but, perhaps, power.
    #[inline(always)]
    pub(crate) fn settle_without_inputs(&mut self) {
        self.stocked = self.site.enabled;
        self.efficiency = if self.site.enabled { self.power } else { 0.0 };
    }

    /// The first part of settling: power, room and items. The meter counts it as many `updates`.
    #[inline(always)]
    pub(crate) fn assess_items(&mut self, needed: &[(Item, i32)], has_room: bool, updates: u64) {
        self.stocked = self.site.enabled;
        let starved = if has_room { updates } else { 0 };
        self.meter.blocked = self.meter.blocked.wrapping_add(updates - starved);
        for (&(item, count), lacking) in needed.iter().zip(&mut self.meter.lacking_items) {
            if self.items.held(item) < count {
                self.stocked = false;
                *lacking = lacking.wrapping_add(starved);
            }
        }
        self.efficiency = if self.stocked && has_room { self.power } else { 0.0 };
    }

    /// The second part: each input liquid must last for `dt`.
    #[inline(always)]
    pub(crate) fn assess_liquids(&mut self, stats: &BlockStats, has_room: bool, dt: f32) {
        for (index, &(liquid, rate)) in stats.input_liquids.iter().enumerate() {
            let supply = min(self.liquids.amount(liquid) / (rate * dt), 1.0);
            self.limit_by(supply);
            if has_room {
                *self.meter.lacking_liquid_mut(index) += f64::from(1.0 - supply);
            }
        }
    }

    /// Lowers `efficiency` to the supply of one input.
    #[inline(always)]
    pub(crate) fn limit_by(&mut self, supply: f32) {
        self.efficiency = min(self.efficiency, supply);
        self.stocked &= supply > LEAST_SUPPLY;
    }

    /// The last part: drains the input liquids for the work that `efficiency` allows.
    #[inline(always)]
    pub(crate) fn drink(&mut self, stats: &BlockStats, dt: f32) {
        if self.efficiency > 0.0 {
            self.meter.work += f64::from(self.efficiency);
            for &(liquid, rate) in &stats.input_liquids {
                self.liquids.drain(liquid, rate * (self.efficiency * dt));
            }
        }
    }

    /// After settling: drains the boost liquid, and returns the spec's `wet`.
    #[inline]
    pub(crate) fn drink_boost(&mut self, stats: &BlockStats, dt: f32) -> f32 {
        let Some((liquid, rate)) = stats.boost_liquid else { return 0.0 };
        let wet = min(self.efficiency, self.liquids.amount(liquid) / (rate * dt));
        if self.efficiency > 0.0 {
            self.liquids.drain(liquid, rate * (self.efficiency * dt));
        }
        wet
    }

    /// The spec's `g`: 1 while it works, else 0.
    #[inline]
    pub(crate) fn activity(&self) -> f32 {
        if self.efficiency > 0.0 { 1.0 } else { 0.0 }
    }

    #[inline]
    pub(crate) fn space(&self, stats: &BlockStats, liquid: Liquid) -> f32 {
        stats.liquid_capacity - self.liquids.amount(liquid)
    }

    /// Adds as much of a produced liquid as fits.
    #[inline]
    pub(crate) fn make_liquid(&mut self, stats: &BlockStats, liquid: Liquid, amount: f32) {
        let made = min(self.space(stats, liquid), amount);
        self.liquids.add(liquid, made);
        self.meter.made += f64::from(made);
    }

    /// The ground under at least one of its tiles, and under how many.
    #[inline]
    pub(crate) fn ground<'t>(&self, table: &'t Table) -> Option<(&'t GroundStats, u8)> {
        match self.config {
            Config::Ground(ground, tiles @ 1..) => Some((&table.grounds()[ground.id()], tiles)),
            _ => None,
        }
    }

    /// Adds a number of the ground once for each tile, rounding each time.
    #[inline]
    pub(crate) fn ground_sum(&self, table: &Table, number: impl Fn(&GroundStats) -> f32) -> f32 {
        let Some((ground, tiles)) = self.ground(table) else { return 0.0 };
        (0..tiles).fold(0.0, |sum, _| sum + number(ground))
    }
}

impl<D: Driver> Factory<'_, D> {
    /// Draws whether a visual effect happens in this tick, comparing in binary64 as the game does.
    #[inline]
    pub(crate) fn effect_happens(&mut self, chance: f32, decides: &'static str) -> bool {
        f64::from(self.state.rng.unit(decides)) < f64::from(chance) * f64::from(self.state.delta)
    }

    /// Draws whether a visual effect happens, and if so where.
    #[inline]
    pub(crate) fn puff(&mut self, chance: f32, decides: &'static str) {
        if self.effect_happens(chance, decides) {
            self.draw_effect_place();
        }
    }

    /// Draws an effect whose chance may reach 1, and then needs no draw to decide it.
    pub(crate) fn draw_likely_effect(&mut self, chance: f64, decides: &'static str) {
        self.state.rng.likely_effect(chance, decides);
    }

    pub(crate) fn draw_effect_place(&mut self) {
        self.state.rng.effect_place();
    }
}
