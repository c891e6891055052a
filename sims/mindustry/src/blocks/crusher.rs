//! Cliff crushers (Erekir spec section 7).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crusher {
    pub progress: f32,
    pub warmup: f32,
    /// The timer that uses up its boost items.
    pub boost_stamp: f32,
}

impl Crusher {
    /// The sum of `sand` over the walls that it touches, each of which may puff.
    fn sand<D: Driver>(f: &mut Factory<'_, D>, me: Me, puff_chance: Option<f32>) -> f32 {
        let mut sum = 0.0;
        for tile in f.footprint(me.id()).side(f[me].site.rot) {
            let sand = f.cliff(tile).map_or(0.0, |cliff| cliff.wall.sand());
            sum += sand;
            if let Some(chance) = puff_chance.filter(|_| sand > 0.0) {
                f.puff(chance, "a crusher's dust");
            }
        }
        sum
    }

    fn use_boost_items<D: Driver>(f: &mut Factory<'_, D>, me: Me, stats: &BlockStats) {
        let time = f.time();
        let (own, header) = f.parts::<Self>(me);
        let lasts = stats.item_use_time.unwrap_or_default() / header.site.boost.scale;
        if time - own.boost_stamp >= lasts {
            own.boost_stamp = time;
            header.items.deduct(&stats.boost_items);
        }
    }
}

impl Rule for Crusher {
    const TRAITS: &[Trait] = &[Settles, ShowsCursor, ShowsLiquids];

    fn has_room(&self, header: &Header, stats: &BlockStats, _: &Table) -> bool {
        stats.output_item.is_some_and(|(item, _)| header.items.held(item) < stats.item_capacity)
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, table, delta) = (f.stats(me.id()), f.table, f.delta());
        let Some((product, _)) = stats.output_item else { return };
        let (own, header) = f.parts::<Self>(me);
        let has_room = own.has_room(header, stats, table);
        let is_fed = !stats.boost_items.is_empty() && header.items.holds_all(&stats.boost_items);
        let efficiency = header.efficiency;
        own.warmup = toward(own.warmup, header.activity(), delta * (1.0 / 40.0));

        let chance = stats.update_effect_chance * own.warmup;
        let mut sand = Self::sand(f, me, (has_room && f.is_visible()).then_some(chance));
        if is_fed {
            sand *= stats.item_boost_intensity;
            if sand * efficiency > 0.0 {
                Self::use_boost_items(f, me, stats);
            }
        }
        if has_room {
            let progress = &mut f.own::<Self>(me).progress;
            *progress += (efficiency * dt) * sand;
            if *progress >= stats.drill_time {
                *progress %= stats.drill_time;
                f.produce(me, product);
            }
        }
        if f.scaled_timer_fires(me, stats.dump_time) {
            f.dump(me, product);
        }
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.progress = Some(self.progress);
        out.warmup = Some(self.warmup);
    }

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        is_within(self.progress, stats.drill_time)
            && is_within(self.warmup, 2.0)
            && is_within(self.boost_stamp, f32::MAX)
    }
}
