//! Overdrive projectors and domes (spec section 13).

use crate::rules::factory::{Driver, Factory};
use crate::rules::num::ease;
use crate::rules::state::{Boost, Id};
use crate::rules::{Footprint, Kind};

/// A building's centre, in eighths of a tile.
fn centre(footprint: Footprint) -> [f32; 2] {
    let shift = if footprint.size().is_multiple_of(2) { 4 } else { 0 };
    [footprint.origin().x, footprint.origin().y].map(|at| (8 * at + shift) as f32)
}

impl<D: Driver> Factory<'_, D> {
    pub(crate) fn update_overdrive(&mut self, id: Id, dt: f32) {
        let (stats, table, delta) = (self.stats(id), self.table, self.state.delta);
        let works = &mut self[id];
        let efficiency = works.settle(Kind::Overdrive, stats, table, dt);
        works.heat = ease(works.heat, works.activity(), 0.08 * delta);
        works.charge += works.heat * delta;
        if stats.has_boost {
            let goal = if works.items.holds_all(&stats.boost_items) { efficiency } else { 0.0 };
            works.phase_heat = ease(works.phase_heat, goal, 0.1 * delta);
        }

        if works.charge >= stats.reload {
            works.charge = 0.0;
            let scale =
                (stats.speed_boost + works.phase_heat * stats.speed_boost_phase) * efficiency;
            let range = stats.range + works.phase_heat * stats.phase_range_boost;
            self.pulse(id, range, Boost { scale, left: stats.reload + 1.0 });
        }

        let works = &mut self[id];
        if efficiency > 0.0 {
            works.use_progress += dt;
            if works.use_progress >= stats.use_time {
                works.use_progress %= stats.use_time;
                works.items.deduct(&stats.input_items);
                works.items.deduct(&stats.boost_items);
            }
        }
    }

    /// Boosts every building in range. Boosts of different buildings commute, so any order will do.
    #[inline(never)]
    fn pulse(&mut self, id: Id, range: f32, boost: Boost) {
        let own = self.state.footprint(id, self.table);
        let [x, y] = centre(own);
        // The largest block adds 2 tiles to the range, and two centres may be off by half a tile.
        let tiles = (range / 8.0) as i32 + 3;
        if !self.afford((2 * tiles as u64 + 1).pow(2)) {
            return;
        }
        for tile in Footprint::new(own.origin(), 2 * tiles as u8 + 1).tiles() {
            let Some(other) = self.state.at(tile) else { continue };
            let footprint = self.state.footprint(other, self.table);
            let [other_x, other_y] = centre(footprint);
            let (dx, dy) = (other_x - x, other_y - y);
            let reach = range + 4.0 * f32::from(footprint.size());
            if footprint.origin() == tile && dx * dx + dy * dy < reach * reach {
                self.boost(other, boost);
            }
        }
    }
}
