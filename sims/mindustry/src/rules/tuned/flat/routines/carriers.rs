//! The routines of the item source, the router and the junction.

use tinyvec::ArrayVec;

use super::super::exits::{Exit, Inlet};
use super::prelude::*;
use crate::blocks::item_source::ItemSource;
use crate::blocks::junction::Junction;
use crate::blocks::router::Router;
use crate::rules::Direction;

impl Running<'_> {
    /// Has a machine whose offer has just failed try again once that could succeed.
    #[inline(always)]
    pub(super) fn wait_for_room(&mut self, me: Me, ways: &Ways) {
        self[me].stay_ready_if(ways.exits.is_polled);
        self.driver.counts.naps += u64::from(!ways.exits.is_polled);
    }
}

#[derive(Clone, Debug)]
pub(in super::super) struct Sourcing {
    item: Item,
    dt: f32,
    period: f32,
    /// Its offers in this update.
    offers: u32,
}

impl Sourcing {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let Some(item) = f[me].configured_item() else { return Some(Routine::Resting) };
        ways.exits.trace_around(f, me, Retry::OnSignal, |_| ItemSet::of([item]));
        Some(Self { item, dt, period: 60.0 / f.stats(me.id()).items_per_second, offers: 0 }.into())
    }
}

impl Follows for Sourcing {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let (own, header) = scene.parts::<ItemSource>(me);
        self.offers = count_off(&mut own.counter, self.dt, self.period);
        header.is_ready()
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if !(0..self.offers).all(|_| ways.exits.offer(f, me, self.item)) {
            f[me].take_ready();
            f.wait_for_room(me, ways);
        }
    }
}

#[derive(Clone, Debug)]
pub(in super::super) struct Routing {
    charging: f32,
    is_v8: bool,
}

impl Routing {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        ways.exits.trace_around(f, me, Retry::OnSignal, |_| ItemSet::ALL);
        Some(Self { charging: (1.0 / f.stats(me.id()).speed) * dt, is_v8: f.is_v8() }.into())
    }
}

impl Follows for Routing {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let (own, header) = scene.parts::<Router>(me);
        if header.items.total() == 0 {
            return false;
        }
        own.charge += self.charging;
        header.take_ready()
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let Some(item) = f[me].items.kinds().next() else { return };
        let (own, which_turn) =
            (f.peek_own::<Router>(me.id()), if self.is_v8 { item.id() } else { 0 });
        let turn = own.turns[which_turn] % ways.exits.sides.len().max(1) as u8;
        let is_allowed =
            |exit: &Exit| exit.hops[0].is_none_or(|hop| !own.was_fed_by_overflow_gate(f, hop.id));
        let Some(opening) = ways.exits.find(f, item, turn, is_allowed) else {
            return f.wait_for_room(me, ways);
        };
        let needs_charge =
            opening.exit.hops[0].is_some() || matches!(opening.exit.inlet, Inlet::Router);
        if own.charge >= 1.0 || !needs_charge {
            ways.exits.give(f, me, opening);
            f.own::<Router>(me).turns[which_turn] = ways.exits.cursor_after(opening);
            f.release(me, item, 1);
        }
        f[me].stay_ready_if(true);
    }
}

#[derive(Clone, Debug)]
pub(in super::super) struct Crossing {
    /// When the next item that is still on its way may leave.
    ripe: f32,
    delay: f32,
    length: usize,
}

impl Crossing {
    pub(super) fn of(f: &mut Running<'_>, me: Me, _: f32, ways: &mut Ways) -> Option<Routine> {
        let (site, stats) = (f[me].site, f.stats(me.id()));
        let side = |heading| Some((Link::new(site.side(heading)?, heading), ItemSet::ALL));
        let sides: ArrayVec<[_; 4]> = Direction::ALL.into_iter().filter_map(side).collect();
        ways.exits.trace(f, me.id(), Retry::OnSignal, &sides);
        let delay = stats.speed / site.boost.scale;
        Some(Self { ripe: f32::INFINITY, delay, length: stats.capacity }.into())
    }

    /// Tries to hand on the oldest item of a lane, and returns when to look at the lane again.
    #[inline(never)]
    fn pass_on(&self, f: &mut Running<'_>, me: Me, ways: &Ways, side: usize, item: Item) -> f32 {
        let Some(opening) = ways.exits.find_at(f, side as u8, item) else {
            f.wait_for_room(me, ways);
            return f32::INFINITY;
        };
        ways.exits.give(f, me, opening);
        let lane = &mut f.own::<Junction>(me).lanes[ways.exits.sides[side].heading() as usize];
        let was_full = lane.len() >= self.length;
        lane.drop_oldest();
        let ripe = lane.ripe_at(self.delay);
        if was_full {
            f.tell_of_room(me.id(), ItemSet::ALL);
        }
        ripe
    }
}

impl Follows for Crossing {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        scene.header(me).take_ready() || scene.time >= self.ripe
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let mut next = f32::INFINITY;
        for (side, link) in ways.exits.sides.iter().enumerate() {
            let Some(oldest) = f.own::<Junction>(me).lanes[link.heading() as usize].oldest() else {
                continue;
            };
            let mut ripe = oldest.entered + self.delay;
            if f.time() >= ripe {
                ripe = self.pass_on(f, me, ways, side, oldest.item);
            }
            next = min(next, ripe);
        }
        self.ripe = next;
    }
}
