//! A crafter's `progress` and `warmup`.

use super::needs::Needs;
use super::prelude::*;
use crate::blocks::crafter::{Crafter, Crafts};
use crate::rules::num::fraction;

/// What all sorts of crafter share.
#[derive(Clone, Debug)]
pub(super) struct Pace {
    pub needs: Needs,
    per_work: f32,
    speed: f32,
    warming: f32,
    pub delta: f32,
}

impl Pace {
    /// `None` if it draws for its effects, or needs steam or a second liquid.
    pub(super) fn of(f: &Running<'_>, me: Me, dt: f32, own: &Crafter) -> Option<Self> {
        let stats = f.stats(me.id());
        if f.is_visible() || stats.steam_share.is_some() {
            return None;
        }
        Some(Self {
            needs: Needs::of(f, me, dt)?,
            per_work: 1.0 / stats.craft_time,
            speed: 1.0 + own.speed_bonus,
            warming: f.delta() * stats.warmup_speed,
            delta: f.delta(),
        })
    }

    /// Moves `progress` and the animation on, and returns whether a craft is due.
    #[inline(always)]
    pub(super) fn advance(&self, own: &mut Crafter, efficiency: f32, share: f32) -> bool {
        let goal = if efficiency > 0.0 { 1.0 } else { 0.0 };
        if own.warmup != goal {
            own.warmup = toward(own.warmup, goal, self.warming);
        }
        own.total_progress += own.warmup * self.delta;
        own.progress += self.gain(efficiency, share);
        own.progress >= 1.0
    }

    #[inline(always)]
    pub(super) fn gain(&self, efficiency: f32, share: f32) -> f32 {
        ((self.per_work * (efficiency * self.needs.dt)) * share) * self.speed
    }

    #[inline(always)]
    pub(super) fn begin_craft<K: Crafts>(&self, f: &mut Running<'_>, me: Me) {
        let own = f.own::<K>(me).crafter();
        own.progress = fraction(own.progress);
        self.needs.deduct(f, me);
    }

    /// Ends a craft that yields no item, if one is due.
    #[inline(always)]
    pub(super) fn finish_if_due<K: Crafts>(&self, f: &mut Running<'_>, me: Me) {
        if f.own::<K>(me).crafter().progress >= 1.0 {
            self.begin_craft::<K>(f, me);
            f[me].stay_ready_if(true);
        }
    }
}
