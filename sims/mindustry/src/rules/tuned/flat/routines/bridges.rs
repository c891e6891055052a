//! The routines of the two bridges for items.

use super::prelude::*;
use crate::blocks::Span;
use crate::blocks::buffered_bridge::{BEAT, BufferedBridge};
use crate::blocks::phase_bridge::PhaseBridge;

/// A bridge's partner, and the items that either end holds.
#[derive(Clone, Copy, Debug)]
struct Partner {
    id: Id,
    capacity: i32,
}

impl Partner {
    #[inline(always)]
    fn has_room(self, f: &Running<'_>) -> bool {
        f.peek(self.id).items.total() < self.capacity
    }

    #[inline(always)]
    fn give(self, f: &mut Running<'_>, me: Me, item: Item) {
        f[me].site.count_handover();
        f.add_one(self.id, item);
    }
}

/// The routine of a bridge that has settled: `sending` if it has a partner.
fn of_span(
    f: &mut Running<'_>,
    me: Me,
    span: &Span,
    ways: &mut Ways,
    pace: Option<f32>,
    sending: impl FnOnce(Partner) -> Routine,
) -> Option<Routine> {
    if !span.has_settled(&f[me], f.is_v8()) {
        return None;
    }
    let capacity = f.stats(me.id()).item_capacity;
    if let Some(partner) = span.partner.0 {
        return Some(sending(Partner { id: partner.id(), capacity }));
    }
    ways.exits.trace_around(f, me, Retry::OnSignal, |link| {
        if span.senders.lies_toward(link.heading()) { ItemSet::NONE } else { ItemSet::ALL }
    });
    let unpacking = Unpacking { capacity };
    Some(pace.map_or(unpacking.into(), |dt| Landing { unpacking, dt, rounds: 0 }.into()))
}

/// A bridge conveyor with a partner.
#[derive(Clone, Debug)]
pub(in super::super) struct Queueing {
    partner: Partner,
    length: usize,
    beat: f32,
    delay: f32,
    /// From when the oldest item of its queue may leave.
    ripe: f32,
    /// Whether it does so in this update.
    sends: bool,
}

impl Queueing {
    pub(super) fn of(f: &mut Running<'_>, me: Me, _: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, scale) = (f.stats(me.id()), f[me].site.boost.scale);
        let own = f.peek_own::<BufferedBridge>(me.id());
        let (length, beat, delay) = (stats.buffer_capacity, BEAT / scale, stats.speed / scale);
        let (span, ripe) = (own.span.clone(), own.queue.ripe_at(delay));
        of_span(f, me, &span, ways, None, |partner| {
            Self { partner, length, beat, delay, ripe, sends: false }.into()
        })
    }

    #[inline(always)]
    fn enqueue(&mut self, f: &mut Running<'_>, me: Me) {
        let time = f.time();
        let (own, header) = f.parts::<BufferedBridge>(me);
        let length = own.queue.len();
        if length < self.length
            && let Some(item) = header.items.next_after(own.last_taken)
        {
            own.last_taken = Some(item);
            own.queue.push(item, time);
            self.ripe = min(self.ripe, time + self.delay);
            let has_more = header.items.total() > 1 && length + 1 < self.length;
            f[me].stay_ready_if(has_more);
            f.release(me, item, self.partner.capacity);
        }
    }

    #[inline(always)]
    fn send(&mut self, f: &mut Running<'_>, me: Me) {
        let (own, header) = f.parts::<BufferedBridge>(me);
        let Some(oldest) = own.queue.oldest() else { return };
        own.queue.drop_oldest();
        self.ripe = own.queue.ripe_at(self.delay);
        let has_more = header.items.total() > 0;
        f[me].stay_ready_if(has_more);
        self.partner.give(f, me, oldest.item);
    }
}

impl Follows for Queueing {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let (time, header) = (scene.time, scene.header(me));
        let is_ready = header.is_ready();
        // An item that is yet to be queued may be ripe at once, if the delay is lost in rounding.
        if header.timer_fires(time, self.beat) && (is_ready || time >= self.ripe) {
            self.sends =
                scene.header(self.partner.id.index()).items.total() < self.partner.capacity;
            return self.sends || is_ready;
        }
        is_ready
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        if f[me].take_ready() {
            self.enqueue(f, me);
        }
        if std::mem::take(&mut self.sends) && f.time() >= self.ripe {
            self.send(f, me);
        }
    }
}

/// A phase conveyor with a partner.
#[derive(Clone, Debug)]
pub(in super::super) struct Beaming {
    partner: Partner,
    work: f32,
    period: f32,
    /// How often it sends in this update.
    rounds: u32,
}

impl Beaming {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (work, period) = (f[me].efficiency * dt, f.stats(me.id()).transport_time);
        let span = f.peek_own::<PhaseBridge>(me.id()).span.clone();
        of_span(f, me, &span, ways, Some(dt), |partner| {
            Self { partner, work, period, rounds: 0 }.into()
        })
    }

    #[inline(always)]
    fn send(&self, f: &mut Running<'_>, me: Me) {
        let (own, header) = f.parts::<PhaseBridge>(me);
        let Some(item) = header.items.next_after(own.last_taken) else { return };
        own.last_taken = Some(item);
        if self.partner.has_room(f) {
            f.release(me, item, self.partner.capacity);
            self.partner.give(f, me, item);
        }
    }
}

impl Follows for Beaming {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let (own, header) = scene.parts::<PhaseBridge>(me);
        self.rounds = count_off(&mut own.transport_counter, self.work, self.period);
        self.rounds > 0 && header.items.total() > 0
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        (0..self.rounds).for_each(|_| self.send(f, me));
    }
}

/// A bridge conveyor without a partner.
#[derive(Clone, Copy, Debug)]
pub(in super::super) struct Unpacking {
    capacity: i32,
}

impl Follows for Unpacking {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        scene.header(me).is_ready()
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let header = &mut f[me];
        let (held, total) = (header.items.kinds(), header.items.total());
        if !header.take_ready() || total == 0 {
            return;
        }
        match ways.exits.offer_any(f, me, held) {
            Some(item) => {
                f[me].stay_ready_if(total > 1);
                f.release(me, item, self.capacity);
            }
            None => f.wait_for_room(me, ways),
        }
    }
}

/// A phase conveyor without a partner.
#[derive(Clone, Debug)]
pub(in super::super) struct Landing {
    unpacking: Unpacking,
    dt: f32,
    /// How often it unpacks in this update.
    rounds: u32,
}

impl Follows for Landing {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let (own, header) = scene.parts::<PhaseBridge>(me);
        self.rounds = count_off(&mut own.accumulator, self.dt, 1.0);
        header.is_ready()
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        (0..self.rounds).for_each(|_| self.unpacking.act(f, me, ways));
    }
}
