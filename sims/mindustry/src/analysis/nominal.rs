//! What machines make and use when nothing holds them up, without boosts.

use super::Thing;
use crate::blocks::burst_drill::BurstDrill;
use crate::{BlockStats, Building, Config, GroundStats, Kind, Table};

/// The tables' rates are per sixtieth of a second, whatever the frame rate.
const TICKS_A_SECOND: f64 = 60.0;

/// About how much of a thing a block uses.
pub(super) fn use_per_second(stats: &BlockStats, thing: Thing) -> f64 {
    let per_tick = match thing {
        Thing::Item(item) => {
            let stack = stats.input_items.iter().chain(&stats.boost_items).find(|it| it.0 == item);
            let times =
                [stats.craft_time, stats.item_duration, stats.use_time, stats.construct_time];
            let time = times.into_iter().chain(stats.item_use_time).find(|&time| time > 0.0);
            stack.map_or(1.0, |stack| stack.1 as f32) / time.unwrap_or(TICKS_A_SECOND as f32)
        }
        Thing::Liquid(liquid) => {
            let mut rates = stats.input_liquids.iter().chain(&stats.boost_liquid);
            rates.find(|it| it.0 == liquid).map_or(0.0, |rate| rate.1)
        }
    };
    f64::from(per_tick) * TICKS_A_SECOND
}

/// What a drill yields on so many tiles of a ground.
pub(super) fn drilled_per_second(stats: &BlockStats, ground: &GroundStats, tiles: u8) -> f64 {
    let time = match ground.item {
        Some(ore) if stats.kind == Kind::BurstDrill => BurstDrill::delay(stats, ore),
        _ => stats.drill_time + stats.hardness_drill_multiplier * ground.hardness as f32,
    };
    f64::from(tiles) * TICKS_A_SECOND / f64::from(time)
}

/// What a crafter, separator or drill makes of a thing. Other machines' rates are measured.
pub(super) fn made_per_second(building: &Building<'_>, thing: Thing, table: &Table) -> Option<f64> {
    let stats = building.stats();
    let crafts = TICKS_A_SECOND / f64::from(stats.craft_time);
    let amount_in = |stacks: &[(crate::Item, i32)]| {
        stacks.iter().find(|stack| thing == stack.0.into()).map(|stack| f64::from(stack.1))
    };
    match (stats.kind, building.config()) {
        (Kind::Drill | Kind::BurstDrill, Config::Ground(ground, tiles)) => {
            Some(drilled_per_second(stats, &table.grounds()[ground.id()], tiles))
        }
        (Kind::Separator, _) => {
            let weights: i32 = stats.results.iter().map(|result| result.1).sum();
            Some(crafts * amount_in(&stats.results)? / f64::from(weights))
        }
        (_, Config::Ground(..)) => None,
        _ => {
            let liquid = stats.output_liquids.iter().find(|rate| thing == rate.0.into());
            let liquid = liquid.map(|rate| f64::from(rate.1) * TICKS_A_SECOND);
            amount_in(&stats.output_items).map(|amount| amount * crafts).or(liquid)
        }
    }
}
