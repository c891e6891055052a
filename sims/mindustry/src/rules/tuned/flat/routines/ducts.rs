//! The routines of Erekir's ducts.

use super::prelude::*;
use crate::blocks::duct::{Travel, beside};
use crate::blocks::duct_bridge::DuctBridge;
use crate::blocks::duct_gate::exit_order;
use crate::blocks::duct_router::DuctRouter;
use crate::blocks::duct_unloader::DuctUnloader;
use crate::rules::state::Machine;

/// A duct with a front, a duct router or a duct gate.
#[derive(Clone, Debug)]
pub(in super::super) struct Ducting {
    gain: f32,
    end: f32,
}

impl Ducting {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, rot, config) = (f.stats(me.id()), f[me].site.rot, f[me].config);
        let kind = me.id().kind();
        if kind == Kind::Duct {
            beside(&f[me], 0)?;
        }
        ways.exits.trace_around(f, me, Retry::OnSignal, |link| match link.heading().minus(rot) {
            turns if kind == Kind::DuctRouter => {
                ItemSet::of(Item::all().filter(|&item| DuctRouter::allows(config, item, turns)))
            }
            0 => ItemSet::ALL,
            1 | 3 if kind == Kind::DuctGate => ItemSet::ALL,
            _ => ItemSet::NONE,
        });
        Some(Self { gain: Travel::gain(stats, dt), end: Travel::end(stats) }.into())
    }
}

impl Follows for Ducting {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let Machine { header, own } = &mut scene.machines[me];
        let Some(travel) = own.travel_mut() else { return false };
        if header.items.total() == 0 {
            travel.0 = 0.0;
            return false;
        }
        travel.0 += self.gain;
        travel.0 >= self.end && header.take_ready()
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let (exits, header) = (&ways.exits, &f[me]);
        let Some(item) = header.items.kinds().next() else { return };
        let (opening, cursor) = match me.id().kind() {
            Kind::DuctGate => {
                let order = exit_order(f.stats(me.id()).invert, header.cursor);
                let opening = order.into_iter().find_map(|turns| {
                    let heading = header.site.rot.turned(turns);
                    let side = exits.sides.iter().position(|side| side.heading() == heading)?;
                    exits.find_at(f, side as u8, item)
                });
                (opening, if header.cursor == 0 { 2 } else { 0 })
            }
            kind => {
                let opening = exits.find(f, item, header.cursor, |_| true);
                let turned = opening.filter(|_| kind == Kind::DuctRouter);
                (opening, turned.map_or(header.cursor, |opening| exits.cursor_after(opening)))
            }
        };
        let Some(opening) = opening else { return f.wait_for_room(me, ways) };
        exits.give(f, me, opening);
        f[me].cursor = cursor;
        f.release(me, item, 1);
        if let Some(travel) = f.state.machines[me.id().index()].own.travel_mut() {
            travel.0 = remainder(travel.0, self.end);
        }
    }
}

/// A duct bridge whose marks have settled.
#[derive(Clone, Debug)]
pub(in super::super) struct Arching {
    link: Option<Id>,
    capacity: i32,
    dt: f32,
    speed: f32,
}

impl Arching {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, link) = (f.stats(me.id()), f.peek_own::<DuctBridge>(me.id()).arch.link());
        let front = beside(&f[me], 0).filter(|_| link.is_none()).map(|front| (front, ItemSet::ALL));
        ways.exits.trace(f, me.id(), Retry::OnSignal, front.as_slice());
        let routine = Self { link, capacity: stats.item_capacity, dt, speed: stats.speed };
        DuctBridge::has_settled(f, me.id()).then(|| routine.into())
    }

    fn send(&self, f: &mut Running<'_>, me: Me, link: Id) {
        while f.own::<DuctBridge>(me).progress > self.speed {
            let (own, header) = f.parts::<DuctBridge>(me);
            own.progress -= self.speed;
            let Some(item) = header.items.next_after(own.last_taken) else { continue };
            own.last_taken = Some(item);
            f.release(me, item, self.capacity);
            if f.peek(link).items.total() < self.capacity {
                f[me].site.count_handover();
                f.add_one(link, item);
            }
        }
    }

    fn unload(&self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let opening = f[me].items.kinds().next().and_then(|item| ways.exits.find_at(f, 0, item));
        let Some(opening) = opening else { return f.wait_for_room(me, ways) };
        ways.exits.give(f, me, opening);
        f.release(me, opening.item, self.capacity);
        f[me].stay_ready_if(true);
    }
}

impl Follows for Arching {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        match self.link {
            _ if scene.header(me).items.total() == 0 => false,
            Some(link) if scene.header(link.index()).items.total() >= self.capacity => false,
            Some(_) => {
                let (own, _) = scene.parts::<DuctBridge>(me);
                own.progress += self.dt;
                own.progress > self.speed
            }
            None => scene.header(me).take_ready(),
        }
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        match self.link {
            Some(link) => self.send(f, me, link),
            None => self.unload(f, me, ways),
        }
    }
}

/// A duct unloader.
#[derive(Clone, Debug)]
pub(in super::super) struct Fetching {
    /// The machine behind it, if it can be unloaded.
    back: Option<Id>,
    only: Option<Item>,
    dt: f32,
    speed: f32,
}

impl Fetching {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let only = f[me].configured_item();
        let items = only.map_or(ItemSet::ALL, |item| ItemSet::of([item]));
        let front = beside(&f[me], 0).map(|front| (front, items));
        ways.exits.trace(f, me.id(), Retry::OnTimer, front.as_slice());
        let back = beside(&f[me], 2).map(Link::id);
        let back = back.filter(|&back| f.can_be_unloaded(back) && !f.shares_cores(back));
        Some(Self { back, only, dt, speed: f.stats(me.id()).speed }.into())
    }
}

impl Follows for Fetching {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let (own, _) = scene.parts::<DuctUnloader>(me);
        own.unload_timer += self.dt;
        own.unload_timer >= self.speed
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let own = f.own::<DuctUnloader>(me);
        own.unload_timer = remainder(own.unload_timer, self.speed);
        let (Some(back), first) = (self.back, own.next_id.into()) else { return };
        let mut held = f.peek(back).items.kinds().cycle_from(first);
        let Some(opening) = held.find_map(|item| ways.exits.find_at(f, 0, item)) else { return };
        ways.exits.give(f, me, opening);
        f.take_from(back, opening.item, 1);
        if self.only.is_none() {
            f.own::<DuctUnloader>(me).next_id = opening.item.id() as u8 + 1;
        }
    }
}
