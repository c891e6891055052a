//! Showing and gathering heat (Erekir spec section 6).

use super::heat_conductor::HeatConductor;
use super::heater::Heater;
use super::neoplasia_reactor::NeoplasiaReactor;
use super::prelude::*;
use crate::rules::Footprint;

impl BlockStats {
    /// Whether its neighbours may read heat from it.
    pub(crate) fn shows_heat(&self) -> bool {
        self.heat_output > 0.0 || self.kind == Kind::HeatConductor
    }

    /// Whether it reads its neighbours' heat.
    pub(crate) fn gathers_heat(&self) -> bool {
        self.heat_need > 0.0 || self.kind == Kind::HeatConductor
    }

    /// Whether such a block shows its heat to the side that lies `turns` from its front.
    pub(crate) fn faces(&self, turns: u8) -> bool {
        if self.splits { turns != 2 } else { turns == 0 }
    }

    /// What a neighbour that it faces reads of this heat, across this many tile edges.
    pub(crate) fn heat_across(&self, heat: f32, edges: i32) -> f32 {
        let passed = (heat / f32::from(self.size)) * edges as f32;
        if self.splits { passed / 3.0 } else { passed }
    }
}

impl Footprint {
    /// The number of tile edges that it shares with a footprint that touches it.
    pub(crate) fn shared_edges(self, other: Self) -> i32 {
        let across = self.high().x.min(other.high().x) - self.low().x.max(other.low().x);
        let along = self.high().y.min(other.high().y) - self.low().y.max(other.low().y);
        across.max(along) + 1
    }
}

/// Moves the heat of a heater or reactor toward what its `efficiency` gives.
pub(super) fn warm(heat: &mut f32, header: &mut Header, stats: &BlockStats, delta: f32, dt: f32) {
    *heat = toward(*heat, stats.heat_output * header.efficiency, delta * (stats.heat_rate * dt));
    header.meter.heat += f64::from(*heat);
}

/// The heat that a building reads from one neighbour, if that shows heat and faces it.
pub(crate) fn read<D: Driver>(f: &Factory<'_, D>, id: Id, neighbour: Link) -> Option<f32> {
    let other = neighbour.id();
    // None of these kinds naps.
    let heat = match other.kind() {
        Kind::Heater => f.peek_own::<Heater>(other).heat,
        Kind::HeatConductor => f.peek_own::<HeatConductor>(other).heat,
        Kind::NeoplasiaReactor => f.peek_own::<NeoplasiaReactor>(other).heat,
        _ => return None,
    };
    let stats = f.stats(other);
    let turns = neighbour.heading().opposite().minus(f.site(other).rot);
    stats
        .faces(turns)
        .then(|| stats.heat_across(heat, f.footprint(id).shared_edges(f.footprint(other))))
}

/// Gathers heat for a building that uses it, and meters that.
pub(super) fn gather<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> f32 {
    let total = D::known_heat(f, me.id()).unwrap_or_else(|| read_around(f, me));
    f[me].meter.heat += f64::from(total);
    total
}

fn read_around<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> f32 {
    let mut total = f.outside_heat(me.id());
    for index in 0..f[me].neighbours.len() {
        let neighbour = f[me].neighbours[index];
        let Some(heat) = read(f, me.id(), neighbour) else { continue };
        total += heat;
        if neighbour.id().is(Kind::HeatConductor) {
            HeatConductor::refresh(f, neighbour.id());
        }
    }
    total
}

/// The share of its `heat_need` that this heat covers.
#[inline]
pub(super) fn share(heat: f32, stats: &BlockStats) -> f32 {
    clamp(heat / stats.heat_need, 0.0, 1.0)
}

/// Whether a heat that was read from a snapshot is safe to add up.
pub(super) fn is_possible(heat: f32) -> bool {
    is_within(heat, 1e30)
}
