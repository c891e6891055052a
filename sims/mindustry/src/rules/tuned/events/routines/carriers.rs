//! The routines of the blocks that only pass liquids on.

use super::outlets::{Answer, Outlet, Way};
use super::{Events, Routine, Scene, Then};
use crate::blocks::conduit::Conduit;
use crate::blocks::liquid_bridge::LiquidBridge;
use crate::blocks::{OwnState, TileSet};
use crate::rules::num::{clamp, min};
use crate::rules::state::Link;
use crate::rules::{Config, Factory, Liquid, Me, SLEEP_TIME, TRACE};

/// A source, a router, or a bridge without a partner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spreading {
    liquid: Liquid,
    capacity: f32,
    share: f32,
    /// It keeps an amount up to this.
    kept: f32,
}

impl Spreading {
    fn new(f: &Factory<'_, Events>, me: Me, liquid: Liquid) -> Self {
        Self { liquid, capacity: f.stats(me.id()).liquid_capacity, share: 0.5, kept: TRACE }
    }

    pub(super) fn of_source(f: &mut Factory<'_, Events>, me: Me) -> Option<Self> {
        let Config::Liquid(liquid) = f[me].config else { return None };
        f.find_outlets(me, liquid, TileSet::default());
        Some(Self::new(f, me, liquid))
    }

    pub(super) fn of_router(f: &mut Factory<'_, Events>, me: Me) -> Option<Self> {
        let liquid = f[me].liquids.current;
        f.find_outlets(me, liquid, TileSet::default());
        Some(Self { kept: if f.is_v8() { TRACE } else { 0.01 }, ..Self::new(f, me, liquid) })
    }

    #[inline(always)]
    pub(super) fn follow_source(&self, scene: &mut Scene<'_>, me: usize) -> Then {
        let tank = &mut scene.machines[me].header.liquids;
        tank.amounts[self.liquid.id()] = self.capacity;
        tank.current = self.liquid;
        scene.spread(me, self.liquid, self.capacity, self.share)
    }

    #[inline(always)]
    pub(super) fn follow_router(&self, scene: &mut Scene<'_>, me: usize) -> Then {
        let tank = &scene.machines[me].header.liquids;
        if tank.current != self.liquid {
            Then::Update
        } else if tank.amount(self.liquid) > self.kept {
            scene.spread(me, self.liquid, self.capacity, self.share)
        } else {
            Then::Done
        }
    }
}

/// A conduit with a front, or a bridge with a partner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pushing {
    liquid: Liquid,
    capacity: f32,
    pressure: f32,
    /// Up to this amount its force rounds to 0. Dividing so small a number is very slow.
    negligible: f32,
    aim: Link,
    /// `None` leaves the push to the shared rule.
    outlet: Option<Outlet>,
}

/// The routine of a bridge that has warmed up.
pub(super) fn of_bridge(f: &mut Factory<'_, Events>, me: Me) -> Option<Routine> {
    let (own, header) = (f.peek_own::<LiquidBridge>(me.id()), &f[me]);
    if !own.span.has_settled(header, f.is_v8()) {
        return None;
    }
    if let Some(partner) = own.span.partner.0 {
        let is_warm = own.warmup == header.efficiency && own.warmup >= 0.25;
        return is_warm.then(|| Routine::Bridge(Pushing::new(f, me, partner)));
    }
    let (liquid, senders) = (header.liquids.current, own.span.senders);
    (f.find_outlets(me, liquid, senders))
        .then(|| Routine::Router(Spreading { share: 1.0, ..Spreading::new(f, me, liquid) }))
}

impl Pushing {
    fn new(f: &Factory<'_, Events>, me: Me, aim: Link) -> Self {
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
        }
    }

    pub(super) fn of_conduit(f: &Factory<'_, Events>, me: Me) -> Option<Self> {
        let site = &f[me].site;
        Some(Self::new(f, me, Link::new(site.front()?, site.rot)))
    }

    #[inline(always)]
    pub(super) fn follow_conduit(&self, scene: &mut Scene<'_>, me: usize) -> Then {
        let machine = &mut scene.machines[me];
        let (own, header) = (Conduit::of_mut(&mut machine.own), &mut machine.header);
        if header.liquids.current != self.liquid {
            return Then::Update;
        }
        if header.liquids.amount(self.liquid) > TRACE && header.timer_fires(scene.time, 1.0) {
            own.idle = 0.0;
            return self.push(scene, me);
        }
        if own.idle + scene.delta >= SLEEP_TIME {
            return Then::Update;
        }
        own.idle += scene.delta;
        Then::Done
    }

    #[inline(always)]
    pub(super) fn follow_bridge(&self, scene: &mut Scene<'_>, me: usize) -> Then {
        if scene.machines[me].header.liquids.current != self.liquid {
            return Then::Update;
        }
        self.push(scene, me)
    }

    #[inline(always)]
    fn push(&self, scene: &mut Scene<'_>, me: usize) -> Then {
        let Some(outlet) = &self.outlet else { return Then::Push(self.aim) };
        let (liquid, amount) = (self.liquid, scene.machines[me].header.liquids.amount(self.liquid));
        if amount <= self.negligible {
            return Then::Done;
        }
        let target = &mut scene.machines[outlet.id.index()];
        // Two liquids may react.
        if outlet.answer != Answer::Yes && target.header.liquids.current != liquid {
            return Then::Push(self.aim);
        }
        let held = target.header.liquids.amount(liquid);
        let force = (amount / self.capacity) * self.pressure;
        let pressed = clamp(force - held / outlet.capacity, 0.0, 1.0) * self.capacity;
        let quantity = min(min(pressed, amount), outlet.capacity - held);
        if quantity > 0.0 && outlet.wants(target, liquid, scene.sleepers) {
            target.header.liquids.add(liquid, quantity);
            let header = &mut scene.machines[me].header;
            header.liquids.drain(liquid, quantity);
            header.meter.liquid_out += f64::from(quantity);
        }
        scene.after_pouring()
    }
}
