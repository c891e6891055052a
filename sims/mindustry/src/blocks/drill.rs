//! Drills (spec section 13).

use super::prelude::*;
use crate::rules::GroundStats;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drill {
    pub progress: f32,
    pub warmup: f32,
    /// The share of its boost liquid that it had when it last settled.
    pub wet: f32,
}

impl Drill {
    pub(crate) const DUST: &str = "a drill's dust";

    /// The `progress` that one item takes.
    #[inline]
    pub(crate) fn delay(stats: &BlockStats, ground: &GroundStats) -> f32 {
        stats.drill_time + stats.hardness_drill_multiplier * ground.hardness as f32
    }

    #[inline]
    fn speed(&self, stats: &BlockStats, efficiency: f32) -> f32 {
        (1.0 + (stats.liquid_boost_intensity - 1.0) * self.wet) * efficiency
    }

    /// What `progress` gains in an update in which it works.
    #[inline]
    pub(crate) fn gain(&self, header: &Header, stats: &BlockStats, dt: f32) -> f32 {
        let Config::Ground(_, tiles) = header.config else { return 0.0 };
        ((dt * f32::from(tiles)) * self.speed(stats, header.efficiency)) * self.warmup
    }

    /// What it mines.
    #[inline]
    pub(crate) fn ore(header: &Header, stats: &BlockStats, table: &Table) -> Option<Item> {
        header.ground(table).filter(|(ground, _)| ground.hardness <= stats.tier)?.0.item
    }
}

impl Rule for Drill {
    const TRAITS: &[Trait] = &[Settles, ShowsCursor, ShowsItems, ShowsLiquids, RefusesUntilChanged];

    #[inline]
    fn has_room(&self, header: &Header, stats: &BlockStats, table: &Table) -> bool {
        Self::ore(header, stats, table).is_some() && header.items.total() < stats.item_capacity
    }

    #[inline]
    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, table) = (f.stats(me.id()), f.table);
        let (own, header) = f.parts::<Self>(me);
        header.settle(stats, own.has_room(header, stats, table), dt);
        own.wet = header.drink_boost(stats, dt);
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, table, delta) = (f.stats(me.id()), f.table, f.delta());
        let ore = Self::ore(&f[me], stats, table);
        if f.scaled_timer_fires(me, stats.dump_time) {
            match ore.filter(|&ore| f[me].items.held(ore) > 0) {
                Some(ore) => _ = f.dump(me, ore),
                None => f.dump_any(me),
            }
        }

        let (own, header) = f.parts::<Self>(me);
        let (Some(ore), Some((ground, _))) = (ore, header.ground(table)) else { return };
        // Only in an extra body can it be full and yet have an `efficiency` (power spec section 8).
        let efficiency = if own.has_room(header, stats, table) { header.efficiency } else { 0.0 };
        // QUIRK: water and power enter both `speed` and `warmup`, so they count squared (spec
        // section 13, `drill-water`).
        let speed = own.speed(stats, efficiency);
        own.warmup = toward(own.warmup, speed, delta * stats.warmup_speed);
        if efficiency == 0.0 {
            return;
        }
        own.progress += own.gain(header, stats, dt);
        let (warmup, progress) = (own.warmup, own.progress);
        if f.effect_happens(stats.update_effect_chance * warmup, Self::DUST) {
            f.draw_effect_place();
        }

        let delay = Self::delay(stats, ground);
        if progress >= delay && f.afford_rounds(dt) {
            // QUIRK: what nobody takes is kept even beyond the capacity (spec section 13,
            // `drill-blocked`).
            for _ in 0..(progress / delay) as i32 {
                f.produce(me, ore);
            }
            f.own::<Self>(me).progress %= delay;
            if f.is_visible()
                && f.effect_happens(stats.drill_effect_chance * warmup, "a drill's yield effect")
            {
                f.draw_effect_place();
            }
        }
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Ground
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        let ore = Self::ore(f.peek(id), f.stats(id), f.table);
        match property {
            Property::FirstItem => Some(ore.into()),
            Property::Progress => ore.map(|_| f.peek_own::<Self>(id).progress.into()),
            _ => None,
        }
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.progress = Some(self.progress);
        out.warmup = Some(self.warmup);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.progress, 1e3) && is_within(self.warmup, 4.0) && is_within(self.wet, 1.0)
    }
}
