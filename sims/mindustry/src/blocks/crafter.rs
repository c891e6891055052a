//! Crafters (spec section 7).

use super::prelude::*;
use super::shortcuts::Bound;
use super::{Drifter, Jump};
use crate::rules::num::{fraction, max};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crafter {
    pub progress: f32,
    pub warmup: f32,
    pub total_progress: f32,
    /// What its ground adds to the factors on its speed and its yield (power spec section 3).
    pub speed_bonus: f32,
    pub yield_bonus: f32,
    /// The part of an item that its crafts have yielded beyond whole ones.
    pub remainder: f32,
}

/// A tank is full from this far below its capacity.
pub(crate) const BRIM: f32 = 0.001;

/// A kind that works as a crafter does.
pub(crate) trait Crafts: Rule {
    fn crafter(&mut self) -> &mut Crafter;
}

impl Crafts for Crafter {
    #[inline(always)]
    fn crafter(&mut self) -> &mut Crafter {
        self
    }
}

impl Crafter {
    /// What `progress` gains from this much work, of which this share has room.
    #[inline]
    pub(crate) fn gain(&self, stats: &BlockStats, work: f32, share: f32) -> f32 {
        (((1.0 / stats.craft_time) * work) * share) * (1.0 + self.speed_bonus)
    }

    /// What a craft yields of an output with this count.
    #[inline]
    pub(crate) fn yield_of(&self, count: i32) -> f32 {
        count as f32 * (1.0 + self.yield_bonus)
    }

    /// Moves its animation on by one update.
    #[inline]
    fn animate(&mut self, goal: f32, stats: &BlockStats, delta: f32) {
        if self.warmup != goal {
            self.warmup = toward(self.warmup, goal, delta * stats.warmup_speed);
        }
        self.total_progress += self.warmup * delta;
    }

    /// Adds its output liquids, and returns the share of the work for which they had room.
    #[inline]
    fn make_liquids(header: &mut Header, stats: &BlockStats, work: f32, steam: f32) -> f32 {
        if stats.output_liquids.is_empty() {
            return 1.0;
        }
        let mut share = f32::NEG_INFINITY;
        for &(liquid, rate) in &stats.output_liquids {
            share = max(share, header.space(stats, liquid) / (rate * work));
        }
        share = min(share, 1.0);
        if stats.output_liquids.len() > 1 {
            header.meter.wasted_work += f64::from(header.efficiency * (1.0 - share));
        }
        for &(liquid, rate) in &stats.output_liquids {
            header.make_liquid(stats, liquid, rate * ((work * share) * steam));
        }
        share
    }

    fn draw_effect<D: Driver>(f: &mut Factory<'_, D>, stats: &BlockStats) {
        if f.effect_happens(stats.update_effect_chance, "a crafter's effect") {
            f.rng().unit("an effect's x");
            if f.is_v8() {
                f.rng().unit("an effect's y");
            } else {
                f.rng().below(8 * u32::from(stats.size) + 1, "an effect's y");
            }
        }
    }

    #[inline(never)]
    fn craft<K: Crafts, D: Driver>(f: &mut Factory<'_, D>, me: Me, stats: &BlockStats) {
        f[me].items.deduct(&stats.input_items);
        for &(item, count) in &stats.output_items {
            let own = f.own::<K>(me).crafter();
            own.remainder += own.yield_of(count);
            let whole = own.remainder as i32;
            own.remainder -= whole as f32;
            for _ in 0..whole {
                f.produce(me, item);
            }
        }
    }

    #[inline]
    fn unload<K: Crafts, D: Driver>(f: &mut Factory<'_, D>, me: Me, stats: &BlockStats) {
        if !stats.output_items.is_empty() && f.scaled_timer_fires(me, stats.dump_time) {
            for &(item, count) in &stats.output_items {
                let most = (f.own::<K>(me).crafter().yield_of(count) + 0.5) as i32;
                let mut dumps = if f.is_v8() { most } else { 1 };
                while dumps > 0 && f.dump(me, item) {
                    dumps -= 1;
                }
            }
        }
        for (index, &(liquid, _)) in stats.output_liquids.iter().enumerate() {
            let only =
                stats.output_sides.get(index).map(|&turns| f[me].site.rot.turned(turns.into()));
            f.spread_toward(me, liquid, only);
        }
    }

    pub(super) fn reading(
        &self,
        header: &Header,
        stats: &BlockStats,
        property: Property,
    ) -> Option<Reading> {
        match (property, stats.output_liquids.first()) {
            (Property::Progress, _) => Some(self.progress.into()),
            (Property::TotalLiquids, Some(&(made, _))) => Some(header.liquids.amount(made).into()),
            _ => None,
        }
    }

    /// A crafter's body. `warm` is the goal of `warmup` while it works.
    #[inline]
    pub(super) fn work<K: Crafts, D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32, warm: f32) {
        let (stats, table, delta) = (f.stats(me.id()), f.table, f.delta());
        let (own, header) = f.parts::<K>(me);
        let own = own.crafter();
        let works = header.efficiency > 0.0;
        if works {
            let work = header.efficiency * dt;
            let steam = (stats.steam_share)
                .map_or(1.0, |share| min(share * header.ground_sum(table, |it| it.steam), 1.0));
            let share = Self::make_liquids(header, stats, work, steam);
            own.progress += own.gain(stats, work, share) * steam;
        }
        own.animate(if works { warm } else { 0.0 }, stats, delta);
        let crafts = own.progress >= 1.0;
        if crafts {
            own.progress = fraction(own.progress);
        }
        if works && f.is_visible() {
            Self::draw_effect(f, stats);
        }
        if crafts {
            Self::craft::<K, D>(f, me, stats);
        }
        Self::unload::<K, D>(f, me, stats);
    }
}

impl Rule for Crafter {
    const TRAITS: &[Trait] =
        &[Settles, TakesDrops, ShowsCursor, ShowsItems, ShowsLiquids, RefusesUntilChanged];

    #[inline]
    fn has_room(&self, header: &Header, stats: &BlockStats, _: &Table) -> bool {
        let item_fits = |&(item, count)| {
            header.items.held(item) as f32 + self.yield_of(count) <= stats.item_capacity as f32
        };
        let liquid_fits =
            |&(liquid, _)| header.liquids.amount(liquid) < stats.liquid_capacity - BRIM;
        stats.output_items.iter().all(item_fits)
            && (stats.output_liquids.is_empty() || stats.output_liquids.iter().any(liquid_fits))
    }

    #[inline]
    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        Self::work::<Self, D>(f, me, dt, 1.0);
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        f.peek_own::<Self>(id).reading(f.peek(id), f.stats(id), property)
    }

    fn config_form(stats: &BlockStats) -> ConfigForm {
        match (stats.attribute, stats.steam_share) {
            (Some(_), _) => ConfigForm::FirmGround,
            (_, Some(_)) => ConfigForm::Ground,
            _ => ConfigForm::Nothing,
        }
    }

    fn configure<D: Driver>(f: &mut Factory<'_, D>, me: Me, config: Config) {
        let (stats, table) = (f.stats(me.id()), f.table);
        let (own, header) = f.parts::<Self>(me);
        header.config = config;
        if let Some(attribute) = stats.attribute {
            let sum = header.ground_sum(table, |ground| ground.attribute(attribute));
            own.speed_bonus = min(stats.max_boost, stats.boost_scale * sum);
            own.yield_bonus = min(stats.max_boost, stats.output_scale * sum);
        }
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.progress = Some(self.progress);
        out.warmup = Some(self.warmup);
        out.total_progress = Some(self.total_progress);
    }

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        is_within(self.progress, 1.0)
            && is_within(self.speed_bonus, stats.max_boost)
            && is_within(self.yield_bonus, stats.max_boost)
            && is_within(self.remainder, 1.0)
            && is_within(self.warmup, 2.0)
            && is_within(self.total_progress, f32::MAX)
    }

    /// It naps between two crafts, and while it is starved or blocked.
    fn nap<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Nap> {
        let (stats, table, delta) = (f.stats(me.id()), f.table, f.delta());
        let (&[(product, _)], false) = (&stats.output_items[..], stats.has_liquids) else {
            return None;
        };
        let (own, header) = (f.peek_own::<Self>(me.id()), &f[me]);
        let lacks = !header.items.holds_all(&stats.input_items);
        let works = !lacks && header.power > 0.0 && own.has_room(header, stats, table);
        // Its next update would change what it asks of its network.
        if header.stocked == lacks && f.has_networks() {
            return None;
        }
        let mut nap = Nap { minds_arrivals: lacks, ..Nap::LAGGING };
        let stamp = header.stamp;
        if works {
            if f.is_visible() {
                return None;
            }
            // The margin covers the rounding of a sum of this many terms, so no skipped tick crafts.
            let gain = own.gain(stats, header.power * delta, 1.0);
            nap = nap.for_at_most(((0.9999 - own.progress) / gain) as u8)?;
        }
        // Until an offer has just failed, watching its neighbours costs more than offering again.
        let has_offered = stamp == f.time();
        if header.items.held(product) > 0 && !(has_offered && f.waits_to_offer(me, product)) {
            nap = nap.for_at_most(f.ticks_before(stamp + stats.dump_time))?;
        }
        Some(nap)
    }

    fn catch_up(&mut self, header: &mut Header, stats: &BlockStats, skipped: Skipped<'_>) {
        let has_room = self.has_room(header, stats, skipped.table);
        header.assess_items(stats.input_items.as_slice(), has_room, skipped.ticks.into());
        let (efficiency, goal) = (header.efficiency, header.activity());
        if efficiency > 0.0 || self.warmup != 0.0 {
            let gain = self.gain(stats, efficiency * skipped.delta, 1.0);
            let (mut own, mut work) = (self.clone(), header.meter.work);
            for _ in 0..skipped.ticks {
                work += f64::from(efficiency);
                own.progress += gain;
                own.animate(goal, stats, skipped.delta);
            }
            (*self, header.meter.work) = (own, work);
        }
        skipped.ask_timer(header, stats.dump_time);
    }

    fn can_repeat(
        &self,
        header: &Header,
        stats: &BlockStats,
        visible: bool,
        is_exact: &dyn Fn(f32, f32) -> bool,
    ) -> bool {
        !visible && !stats.has_liquids && is_exact(stats.dump_time, header.stamp)
    }

    fn asks_timer(&self) -> bool {
        true
    }

    fn repeats(&self, first: &Self, _: f32) -> bool {
        (self.progress - first.progress).abs() < Drifter::DRIFT && self.warmup == first.warmup
    }

    fn drifter(&self, header: &Header, stats: &BlockStats, delta: f32) -> Option<Drifter> {
        let gain = self.gain(stats, header.efficiency * delta, 1.0);
        Some(Drifter { value: self.progress, gain, bound: Bound::Whole })
    }

    fn jump(&mut self, header: &mut Header, jump: &Jump<'_>) {
        self.progress = jump.drifted.unwrap_or(self.progress);
        for _ in 0..jump.ticks {
            header.meter.work += f64::from(header.efficiency);
            self.total_progress += self.warmup * jump.delta;
        }
    }
}
