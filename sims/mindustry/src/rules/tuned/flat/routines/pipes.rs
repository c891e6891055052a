//! The routines of the blocks that only pass liquids on.

use super::super::outlets::{Answer, Outlet, Spread, Way};
use super::super::signals::REWRITTEN;
use super::prelude::*;
use crate::blocks::TileSet;
use crate::blocks::conduit::Conduit;
use crate::blocks::conduit_bridge::ConduitBridge;
use crate::blocks::duct::beside;
use crate::blocks::liquid_bridge::LiquidBridge;
use crate::rules::{Config, SLEEP_TIME, TRACE};

impl Running<'_> {
    /// Leaves an update to the shared rule if another liquid has come in, and returns whether.
    fn changes_liquid(&mut self, me: Me, known: Liquid) -> bool {
        let changes = self[me].liquids.current != known;
        if changes {
            self.interrupt(me.id(), REWRITTEN);
            self.run_extra_body(me);
        }
        changes
    }
}

/// A source or a router.
#[derive(Clone, Debug)]
pub(in super::super) struct Spreading {
    what: Spread,
    /// It keeps an amount up to this. A source has none, and fills up in every update.
    kept: Option<f32>,
}

impl Spreading {
    pub(super) fn of(f: &mut Running<'_>, me: Me, _: f32, ways: &mut Ways) -> Option<Routine> {
        let (liquid, kept) = match f[me].config {
            _ if me.id().is(Kind::LiquidRouter) => {
                (f[me].liquids.current, Some(if f.is_v8() { TRACE } else { 0.01 }))
            }
            Config::Liquid(liquid) => (liquid, None),
            _ => return Some(Routine::Resting),
        };
        ways.outlets.trace(f, me, liquid, TileSet::default());
        Some(
            Self { what: Spread::by_halves(liquid, f.stats(me.id()).liquid_capacity), kept }.into(),
        )
    }
}

impl Follows for Spreading {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, ways: &Ways) -> bool {
        let (tank, liquid) = (&mut scene.header(me).liquids, self.what.liquid);
        match self.kept {
            None => tank.set(liquid, self.what.capacity),
            Some(_) if tank.current != liquid => return true,
            Some(kept) if tank.amount(liquid) <= kept => return false,
            Some(_) => {}
        }
        let amount = tank.amount(liquid);
        ways.outlets.spread::<true>(scene, me, &self.what, amount).1
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if !f.changes_liquid(me, self.what.liquid) {
            ways.outlets.finish(f, me, &self.what);
        }
    }
}

/// A bridge without a partner.
#[derive(Clone, Debug)]
pub(in super::super) struct Spilling(Spread);

impl Follows for Spilling {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, ways: &Ways) -> bool {
        let tank = &scene.header(me).liquids;
        let amount = tank.amount(self.0.liquid);
        tank.current != self.0.liquid || ways.outlets.spread::<false>(scene, me, &self.0, amount).1
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if !f.changes_liquid(me, self.0.liquid) {
            ways.outlets.finish(f, me, &self.0);
        }
    }
}

/// A bridge that pushes at its partner or its front.
#[derive(Clone, Debug)]
pub(in super::super) struct Pushing {
    liquid: Liquid,
    capacity: f32,
    pressure: f32,
    /// Up to this amount its force rounds to 0. Dividing so small a number is very slow.
    negligible: f32,
    aim: Link,
    /// `None` leaves the push to the shared rule.
    outlet: Option<Outlet>,
    /// Whether it pushes only when its timer fires.
    is_timed: bool,
    /// Whether the push of this update is left to the shared rule.
    is_left: bool,
}

impl Pushing {
    fn new(f: &mut Running<'_>, me: Me, aim: Link, is_timed: bool) -> Self {
        let (stats, liquid) = (f.stats(me.id()), f[me].liquids.current);
        let is_calm = !f.table.liquids()[liquid.id()].burns_in_itself();
        let outlet = match f.way(me, aim, liquid) {
            Way::To(outlet) if is_calm && outlet.answer != Answer::WakesAndRefuses => Some(outlet),
            _ => None,
        };
        Self {
            liquid,
            capacity: stats.liquid_capacity,
            pressure: stats.liquid_pressure,
            negligible: f32::from_bits((stats.liquid_capacity / 2.0) as u32),
            aim,
            outlet,
            is_timed,
            is_left: false,
        }
    }

    /// The routine of a bridge that has warmed up.
    pub(super) fn of_bridge(
        f: &mut Running<'_>,
        me: Me,
        _: f32,
        ways: &mut Ways,
    ) -> Option<Routine> {
        let (own, header) = (f.peek_own::<LiquidBridge>(me.id()), &f[me]);
        if !own.span.has_settled(header, f.is_v8()) {
            return None;
        }
        if let Some(partner) = own.span.partner.0 {
            return match own.warmup {
                warmup if warmup != header.efficiency => None,
                ..0.25 => Some(Routine::Resting),
                _ => Some(Self::new(f, me, partner, false).into()),
            };
        }
        let (liquid, capacity) = (header.liquids.current, f.stats(me.id()).liquid_capacity);
        ways.outlets.trace(f, me, liquid, own.span.senders);
        let what = Spread { liquid, capacity, evening: capacity };
        ways.outlets.are_known.then(|| Spilling(what).into())
    }

    pub(super) fn of_conduit_bridge(
        f: &mut Running<'_>,
        me: Me,
        _: f32,
        _: &mut Ways,
    ) -> Option<Routine> {
        let link = f.peek_own::<ConduitBridge>(me.id()).arch.link();
        let aim = link.map(|link| Link::new(link, f[me].site.rot)).or(beside(&f[me], 0))?;
        ConduitBridge::has_settled(f, me.id()).then(|| Self::new(f, me, aim, link.is_none()).into())
    }

    /// Returns whether the push is yet to be finished.
    #[inline(always)]
    fn push(&mut self, scene: &mut Scene<'_>, me: usize, amount: f32) -> bool {
        let liquid = self.liquid;
        // Two liquids may react.
        let is_plain = |outlet: &&Outlet| {
            outlet.tank(scene).current == liquid
                || matches!(outlet.answer, Answer::Yes | Answer::Voids)
        };
        let Some(outlet) = self.outlet.as_ref().filter(is_plain) else {
            self.is_left = true;
            return true;
        };
        let mut has_woken = outlet.is_sought && outlet.wake(scene);
        if amount <= self.negligible {
            return has_woken;
        }
        let held = outlet.tank(scene).amount(liquid);
        let force = (amount / self.capacity) * self.pressure;
        let pressed = min(force - held / outlet.capacity, 1.0) * self.capacity;
        let quantity = min(min(pressed, amount), outlet.capacity - held);
        if quantity > 0.0 && outlet.pour(scene, (liquid, quantity), &mut has_woken) {
            let header = scene.header(me);
            header.liquids.amounts[liquid.id()] = amount - quantity;
            header.meter.liquid_out += f64::from(quantity);
        }
        has_woken
    }
}

impl Follows for Pushing {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let (time, header) = (scene.time, scene.header(me));
        if header.liquids.current != self.liquid {
            return true;
        }
        let amount = header.liquids.amount(self.liquid);
        let pushes = !self.is_timed || (amount > TRACE && header.timer_fires(time, 1.0));
        pushes && self.push(scene, me, amount)
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        if f.changes_liquid(me, self.liquid) {
            return;
        }
        if std::mem::take(&mut self.is_left) {
            f.push_liquid(me, self.aim);
        } else if let Some(outlet) = &self.outlet {
            outlet.rouse(f);
        }
    }
}

/// A conduit with a front.
#[derive(Clone, Debug)]
pub(in super::super) struct Piping(Pushing);

impl Piping {
    pub(super) fn of(f: &mut Running<'_>, me: Me, _: f32, _: &mut Ways) -> Option<Routine> {
        Some(Self(Pushing::new(f, me, beside(&f[me], 0)?, true)).into())
    }
}

impl Follows for Piping {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let (time, delta) = (scene.time, scene.delta);
        let (own, header) = scene.parts::<Conduit>(me);
        if header.liquids.current != self.0.liquid {
            return true;
        }
        let amount = header.liquids.amount(self.0.liquid);
        if amount > TRACE && header.timer_fires(time, 1.0) {
            own.idle = 0.0;
            return self.0.push(scene, me, amount);
        }
        own.idle += delta;
        own.idle >= SLEEP_TIME
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if f.own::<Conduit>(me).idle >= SLEEP_TIME {
            f.fall_asleep(me);
        } else {
            self.0.act(f, me, ways);
        }
    }
}
