//! Plasma bores (Erekir spec section 7).

use super::prelude::*;
use crate::rules::Cliff;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BeamDrill {
    pub progress: f32,
    pub warmup: f32,
    /// The share of its boost liquid that it had when it last settled.
    pub wet: f32,
    /// Whether its last scan had a hit.
    pub has_hit: bool,
}

impl BeamDrill {
    /// What a drill with this row gets from a wall.
    pub(crate) fn yield_of(stats: &BlockStats, cliff: Cliff) -> Option<Item> {
        cliff.yields().filter(|&(_, hardness)| hardness <= stats.tier).map(|(item, _)| item)
    }

    /// The yield of each lane that hits, in order.
    fn scan<D: Driver>(f: &Factory<'_, D>, id: Id) -> impl Iterator<Item = Item> {
        let (stats, rot) = (f.stats(id), f.site(id).rot);
        f.footprint(id).side(rot).filter_map(move |start| {
            let lane = (0..stats.range as i32).map(|distance| start.ahead(rot, distance));
            let is_open =
                |&tile: &Tile| f.at(tile).is_none_or(|it| f.table[f.site(it).block].passable);
            let cliff = lane.take_while(is_open).find_map(|tile| f.cliff(tile))?;
            Self::yield_of(stats, cliff)
        })
    }

    fn look<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        let has_hit = Self::scan(f, me.id()).next().is_some();
        f.own::<Self>(me).has_hit = has_hit;
    }

    /// QUIRK: what does not fit is thrown away, so the first lanes win (Erekir spec section 12,
    /// `erekir-bores`).
    #[inline(never)]
    fn harvest<D: Driver>(f: &mut Factory<'_, D>, me: Me, stats: &BlockStats) {
        for item in Self::scan(f, me.id()).collect::<Vec<_>>() {
            let header = &mut f[me];
            if header.items.total() < stats.item_capacity {
                header.items.add(item, 1);
                header.meter.made += 1.0;
            }
        }
    }
}

impl Rule for BeamDrill {
    const TRAITS: &[Trait] = &[Settles, ShowsCursor, ShowsLiquids, RefusesUntilChanged];

    fn has_room(&self, header: &Header, stats: &BlockStats, _: &Table) -> bool {
        self.has_hit && header.items.total() < stats.item_capacity
    }

    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, table) = (f.stats(me.id()), f.table);
        let (own, header) = f.parts::<Self>(me);
        header.settle(stats, own.has_room(header, stats, table), dt);
        own.wet = header.drink_boost(stats, dt);
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, delta) = (f.stats(me.id()), f.delta());
        Self::look(f, me);
        let (own, header) = f.parts::<Self>(me);
        own.warmup = toward(own.warmup, header.activity(), delta * (1.0 / 60.0));
        let boost = 1.0 + (stats.liquid_boost_intensity - 1.0) * own.wet;
        own.progress += (header.efficiency * dt) * boost;
        if own.progress >= stats.drill_time {
            own.progress %= stats.drill_time;
            Self::harvest(f, me, stats);
        }
        if f.scaled_timer_fires(me, stats.dump_time) {
            f.dump_any(me);
        }
    }

    fn notified<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        Self::look(f, me);
        false
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.progress = Some(self.progress);
        out.warmup = Some(self.warmup);
    }

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        is_within(self.progress, stats.drill_time)
            && is_within(self.warmup, 2.0)
            && is_within(self.wet, 1.0)
    }
}
