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
    /// Leaves the rest of an update to the shared rule, once another liquid has come in.
    #[cold]
    fn change_liquid(&mut self, me: Me) {
        self[me].site.signals |= REWRITTEN;
        self.run_extra_body(me);
    }
}

/// A source, a router, or a bridge without a partner.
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

    #[inline(always)]
    pub(super) fn follow(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let tank = &mut f[me].liquids;
        match self.kept {
            None => tank.set(self.what.liquid, self.what.capacity),
            Some(_) if tank.current != self.what.liquid => return f.change_liquid(me),
            Some(kept) if tank.amount(self.what.liquid) <= kept => return,
            Some(_) => {}
        }
        let amount = tank.amount(self.what.liquid);
        ways.outlets.spread(f, me, &self.what, amount);
    }
}

/// A conduit with a front, or a bridge with a partner.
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
        }
    }

    pub(super) fn of_conduit(f: &mut Running<'_>, me: Me, _: f32, _: &mut Ways) -> Option<Routine> {
        Some(Routine::Piping(Self::new(f, me, beside(&f[me], 0)?, true)))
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
        ways.outlets.are_known().then(|| Spreading { what, kept: Some(TRACE) }.into())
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

    #[inline(always)]
    pub(super) fn follow_conduit(&mut self, f: &mut Running<'_>, me: Me) -> Then {
        let (time, delta) = (f.time(), f.delta());
        let (own, header) = f.parts::<Conduit>(me);
        if header.liquids.current != self.liquid {
            f.change_liquid(me);
            return if f[me].site.is_listed() { Then::Next } else { Then::Halt };
        }
        let amount = header.liquids.amount(self.liquid);
        if amount > TRACE && header.timer_fires(time, 1.0) {
            own.idle = 0.0;
            self.push(f, me, amount);
            return Then::Next;
        }
        own.idle += delta;
        if own.idle < SLEEP_TIME {
            return Then::Next;
        }
        f.fall_asleep(me);
        Then::Halt
    }

    #[inline(always)]
    pub(super) fn follow(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        let (time, header) = (f.time(), &mut f[me]);
        if header.liquids.current != self.liquid {
            return f.change_liquid(me);
        }
        let amount = header.liquids.amount(self.liquid);
        if !self.is_timed || (amount > TRACE && header.timer_fires(time, 1.0)) {
            self.push(f, me, amount);
        }
    }

    #[inline(always)]
    fn push(&self, f: &mut Running<'_>, me: Me, amount: f32) {
        let Some(outlet) = &self.outlet else { return f.push_liquid(me, self.aim) };
        let (liquid, tank) = (self.liquid, &f.peek(outlet.id).liquids);
        // Two liquids may react.
        if tank.current != liquid && !matches!(outlet.answer, Answer::Yes | Answer::Voids) {
            return f.push_liquid(me, self.aim);
        }
        let held = tank.amount(liquid);
        if outlet.is_sought {
            f.wake_conduit(outlet.id);
        }
        if amount <= self.negligible {
            return;
        }
        let force = (amount / self.capacity) * self.pressure;
        let pressed = min(force - held / outlet.capacity, 1.0) * self.capacity;
        let quantity = min(min(pressed, amount), outlet.capacity - held);
        if quantity > 0.0 && f.pour(outlet, liquid, quantity) {
            let header = &mut f[me];
            header.liquids.set(liquid, amount - quantity);
            header.meter.liquid_out += f64::from(quantity);
        }
    }
}
