//! The impact and eruption drills (Erekir spec section 7).

use super::prelude::*;
use crate::rules::GroundStats;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BurstDrill {
    pub progress: f32,
    pub warmup: f32,
    /// The share of its boost liquid that it had when it last settled.
    pub wet: f32,
}

impl BurstDrill {
    /// What a drill with this row mines from a ground.
    pub(crate) fn ore_of(stats: &BlockStats, ground: &GroundStats) -> Option<Item> {
        ground.item.filter(|ore| ground.hardness <= stats.tier && !stats.refused_ores.contains(ore))
    }

    /// The time between two bursts of an ore.
    pub(crate) fn delay(stats: &BlockStats, ore: Item) -> f32 {
        let speed = stats.ore_speeds.iter().find(|&&(item, _)| item == ore);
        speed.map_or(stats.drill_time, |&(_, speed)| stats.drill_time / speed)
    }

    /// What it mines, and from how many tiles.
    fn ore(header: &Header, stats: &BlockStats, table: &Table) -> Option<(Item, u8)> {
        let (ground, tiles) = header.ground(table)?;
        Some((Self::ore_of(stats, ground)?, tiles))
    }
}

impl Rule for BurstDrill {
    const TRAITS: &[Trait] = &[Settles, ShowsCursor, ShowsLiquids, RefusesUntilChanged];

    /// QUIRK: one without an ore has room, so it drinks and needs power (Erekir spec section 11,
    /// `erekir-burst-drills`).
    fn has_room(&self, header: &Header, stats: &BlockStats, table: &Table) -> bool {
        let tiles = Self::ore(header, stats, table).map_or(0, |(_, tiles)| tiles);
        header.items.total() <= stats.item_capacity - i32::from(tiles)
    }

    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, table) = (f.stats(me.id()), f.table);
        let (own, header) = f.parts::<Self>(me);
        header.settle(stats, own.has_room(header, stats, table), dt);
        own.wet = header.drink_boost(stats, dt);
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, table, delta) = (f.stats(me.id()), f.table, f.delta());
        let Some((ore, tiles)) = Self::ore(&f[me], stats, table) else { return };
        if f.scaled_timer_fires(me, stats.dump_time) {
            if f[me].items.held(ore) > 0 {
                f.dump(me, ore);
            } else {
                f.dump_any(me);
            }
        }

        let (own, header) = f.parts::<Self>(me);
        if header.efficiency == 0.0 {
            own.warmup = toward(own.warmup, 0.0, delta * 0.01);
            return;
        }
        let delay = Self::delay(stats, ore);
        own.warmup = toward(own.warmup, own.progress / delay, delta * 0.01);
        let boost = 1.0 + (stats.liquid_boost_intensity - 1.0) * own.wet;
        own.progress += dt * (boost * header.efficiency);
        if own.progress >= delay {
            own.progress %= delay;
            for _ in 0..tiles {
                f.produce(me, ore);
            }
            if f.is_visible() {
                f.rng().unit("a burst's effect");
                f.draw_effect_place();
            }
        }
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Ground
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        let ore = Self::ore(f.peek(id), f.stats(id), f.table).map(|(ore, _)| ore);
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

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        is_within(self.progress, stats.drill_time)
            && is_within(self.warmup, 4.0)
            && is_within(self.wet, 1.0)
    }
}
