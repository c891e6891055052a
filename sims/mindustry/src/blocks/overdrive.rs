//! Overdrive projectors and domes (spec section 13).

use super::prelude::*;
use crate::rules::Footprint;
use crate::rules::state::Boost;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overdrive {
    pub heat: f32,
    pub phase_heat: f32,
    pub charge: f32,
    pub use_progress: f32,
}

/// The square in which the origins of all buildings in range lie.
fn surroundings<D: Driver>(f: &Factory<'_, D>, id: Id, range: f32) -> Footprint {
    // A building adds half its size to the range, and two centres may be off by half a tile.
    let tiles = (range / 8.0) as u8 + f.largest_size().div_ceil(2) + 1;
    Footprint::new(f.site(id).origin(), 2 * tiles + 1)
}

/// The building whose origin is this tile, if it is in range of `centre`.
#[inline]
fn in_range<D: Driver>(f: &Factory<'_, D>, centre: [f32; 2], range: f32, tile: Tile) -> Option<Id> {
    let other = f.at(tile)?;
    let footprint = f.footprint(other);
    (footprint.origin() == tile && is_in_range(footprint, centre, range)).then_some(other)
}

#[inline]
fn is_in_range(footprint: Footprint, centre: [f32; 2], range: f32) -> bool {
    let [x, y] = footprint.centre();
    let (dx, dy) = (x - centre[0], y - centre[1]);
    let reach = range + 4.0 * f32::from(footprint.size());
    dx * dx + dy * dy < reach * reach
}

/// Boosts every building in range. Boosts of different buildings commute, so any order will do.
#[inline(never)]
fn pulse<D: Driver>(f: &mut Factory<'_, D>, id: Id, range: f32, boost: Boost) {
    let (centre, square) = (f.footprint(id).centre(), surroundings(f, id, range));
    if !f.afford(u64::from(square.size()).pow(2)) {
        return;
    }
    if let Some(all) = f.all_if_at_most(usize::from(square.size()).pow(2)) {
        for other in all {
            if is_in_range(f.footprint(other), centre, range) {
                f.boost(other, boost);
            }
        }
        return;
    }
    for tile in square.tiles() {
        if let Some(other) = in_range(f, centre, range, tile) {
            f.boost(other, boost);
        }
    }
}

impl Overdrive {
    /// What happens in every update. `is_fed` tells whether it holds its boost items, if it has any.
    #[inline]
    pub(crate) fn charge_up(&mut self, efficiency: f32, is_fed: Option<bool>, delta: f32, dt: f32) {
        self.heat = ease(self.heat, if efficiency > 0.0 { 1.0 } else { 0.0 }, 0.08 * delta);
        self.charge += self.heat * delta;
        if let Some(is_fed) = is_fed {
            let goal = if is_fed { efficiency } else { 0.0 };
            self.phase_heat = ease(self.phase_heat, goal, 0.1 * delta);
        }
        if efficiency > 0.0 {
            self.use_progress += dt;
        }
    }

    /// Pulses if it is charged, and returns whether its items are used up now.
    #[inline]
    pub(crate) fn discharge<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Self>(me);
        let uses_items = header.efficiency > 0.0 && own.use_progress >= stats.use_time;
        if uses_items {
            own.use_progress %= stats.use_time;
        }
        if own.charge >= stats.reload {
            own.charge = 0.0;
            let scale =
                (stats.speed_boost + own.phase_heat * stats.speed_boost_phase) * header.efficiency;
            let range = stats.range + own.phase_heat * stats.phase_range_boost;
            pulse(f, me.id(), range, Boost { scale, left: stats.reload + 1.0 });
        }
        uses_items
    }
}

impl Rule for Overdrive {
    const TRAITS: &[Trait] = &[Settles, GivesNoItems, RefusesUntilChanged];

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, delta) = (f.stats(me.id()), f.delta());
        let (own, header) = f.parts::<Self>(me);
        let is_fed = stats.has_boost.then(|| header.items.holds_all(&stats.boost_items));
        own.charge_up(header.efficiency, is_fed, delta, dt);
        if Self::discharge(f, me) {
            f[me].items.deduct(&stats.input_items);
            f[me].items.deduct(&stats.boost_items);
        }
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Charge
    }

    fn configure<D: Driver>(f: &mut Factory<'_, D>, me: Me, config: Config) {
        let charge = if let Config::Charge(charge) = config { charge.abs() } else { 0.0 };
        f.own::<Self>(me).charge = charge;
    }

    fn remote_links<D: Driver>(f: &Factory<'_, D>, id: Id, linked: &mut Vec<Id>) {
        let stats = f.stats(id);
        // No `phase_heat` exceeds 2.
        let range = stats.range + 2.0 * stats.phase_range_boost;
        let centre = f.footprint(id).centre();
        let tiles = surroundings(f, id, range).tiles();
        linked.extend(tiles.filter_map(|tile| in_range(f, centre, range, tile)));
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        (property == Property::Range).then(|| (f.stats(id).range / 8.0).into())
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.heat = Some(self.heat);
        out.phase_heat = Some(self.phase_heat);
        out.charge = Some(self.charge);
        out.use_progress = Some(self.use_progress);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.heat, 2.0)
            && is_within(self.phase_heat, 2.0)
            && is_within(self.charge, f32::MAX)
            && is_within(self.use_progress, f32::MAX)
    }
}
