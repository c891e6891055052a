//! The phases of a tick and of an update, for both engines (spec section 3, power spec section 1).

use super::state::Id;
use super::{Driver, Factory, Me};
use crate::blocks::{Rule, Trait, bolts, by_kind};

impl<D: Driver> Factory<'_, D> {
    /// One tick. The engines differ only in how they `walk` the update list.
    #[inline(always)]
    pub(super) fn tick(&mut self, walk: impl FnOnce(&mut Self)) {
        let has_networks = self.has_networks();
        self.state.advance_clock();
        if has_networks {
            self.before_the_walk();
        }
        walk(self);
        if self.state.shared.flights.has_bolts() && !self.is_stopped() {
            bolts::walk_bolts(self);
        }
    }

    #[inline(always)]
    fn before_the_walk(&mut self) {
        if !self.state.shared.stocks.is_empty() {
            self.top_up_stocks();
        }
        if self.state.shared.flights.has_arrivals() {
            bolts::count_down_arrivals(self);
        }
        D::step_networks(self);
    }

    /// Stops the world at this instant. Only a kind that is [`Trait::Explodes`] may.
    pub(crate) fn explode(&mut self, me: Me) {
        self.state.shared.exploded = Some(self[me].site.origin());
    }

    #[inline]
    pub(crate) fn is_stopped(&self) -> bool {
        self.state.shared.exploded.is_some()
    }

    /// Runs a machine's body out of turn, with its `efficiency` and `scale` as they stand.
    #[inline(never)]
    pub(crate) fn run_extra_body(&mut self, me: Me) {
        let dt = self.state.delta * self[me].site.boost.scale;
        by_kind!(me.id().kind(), K => K::body(self, me, dt));
    }

    /// One update of a building that is not a belt.
    #[inline(always)]
    pub(super) fn update_machine(&mut self, id: Id) {
        by_kind!(id.kind(), K => self.update::<K>(Me(id)));
    }

    #[inline(always)]
    pub(super) fn update<K: Rule>(&mut self, me: Me) {
        let delta = self.state.delta;
        let site = &mut self[me].site;
        let dt = site.boost.elapse(delta);
        let has_body = site.enabled || !Trait::Halts.is_of::<K>();
        if !site.enabled {
            self[me].meter.disabled = self[me].meter.disabled.wrapping_add(1);
        }
        K::settle(self, me, dt);
        if has_body {
            K::body(self, me, dt);
        }
    }
}
