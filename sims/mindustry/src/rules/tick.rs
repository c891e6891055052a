//! The phases of a tick and of an update, for both engines (spec section 3).

use super::state::Id;
use super::{Driver, Factory, Me};
use crate::blocks::{Rule, Trait, by_kind};

impl<D: Driver> Factory<'_, D> {
    /// One tick. The engines differ only in how they `walk` the update list.
    #[inline(always)]
    pub(super) fn tick(&mut self, walk: impl FnOnce(&mut Self)) {
        self.state.advance_clock();
        walk(self);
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
