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
        f.count_handover(me.id());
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
    Some(Unpacking { capacity, pace }.into())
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
}

impl Queueing {
    pub(super) fn of(f: &mut Running<'_>, me: Me, _: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, scale) = (f.stats(me.id()), f[me].site.boost.scale);
        let own = f.peek_own::<BufferedBridge>(me.id());
        let (length, beat, delay) = (stats.buffer_capacity, BEAT / scale, stats.speed / scale);
        let (span, ripe) = (own.span.clone(), own.queue.ripe_at(delay));
        of_span(f, me, &span, ways, None, |partner| {
            Self { partner, length, beat, delay, ripe }.into()
        })
    }

    #[inline(always)]
    pub(super) fn follow(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        let time = f.time();
        let fires = f[me].timer_fires(time, self.beat);
        if f.take_ready(me) {
            self.enqueue(f, me);
        }
        if fires && time >= self.ripe && self.partner.has_room(f) {
            self.send(f, me);
        }
    }

    #[inline(never)]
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
            f.stay_ready_if(me, has_more);
            f.release(me, item, self.partner.capacity);
        }
    }

    #[inline(never)]
    fn send(&mut self, f: &mut Running<'_>, me: Me) {
        let (own, header) = f.parts::<BufferedBridge>(me);
        let Some(oldest) = own.queue.oldest() else { return };
        own.queue.drop_oldest();
        self.ripe = own.queue.ripe_at(self.delay);
        let has_more = header.items.total() > 0;
        f.stay_ready_if(me, has_more);
        self.partner.give(f, me, oldest.item);
    }
}

/// A phase conveyor with a partner.
#[derive(Clone, Debug)]
pub(in super::super) struct Beaming {
    partner: Partner,
    work: f32,
    period: f32,
}

impl Beaming {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (work, period) = (f[me].efficiency * dt, f.stats(me.id()).transport_time);
        let span = f.peek_own::<PhaseBridge>(me.id()).span.clone();
        of_span(f, me, &span, ways, Some(dt), |partner| Self { partner, work, period }.into())
    }

    #[inline(always)]
    pub(super) fn follow(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        let mut counter = f.own::<PhaseBridge>(me).transport_counter + self.work;
        while counter >= self.period {
            counter -= self.period;
            if f[me].items.total() > 0 {
                self.send(f, me);
            }
        }
        f.own::<PhaseBridge>(me).transport_counter = counter;
    }

    #[inline(never)]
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

/// Either bridge without a partner.
#[derive(Clone, Debug)]
pub(in super::super) struct Unpacking {
    capacity: i32,
    /// A phase conveyor's `dt`.
    pace: Option<f32>,
}

impl Unpacking {
    #[inline(always)]
    pub(super) fn follow(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let Some(dt) = self.pace else { return self.dump_if_ready(f, me, ways) };
        let mut accumulator = f.own::<PhaseBridge>(me).accumulator + dt;
        while accumulator >= 1.0 {
            self.dump_if_ready(f, me, ways);
            accumulator -= 1.0;
        }
        f.own::<PhaseBridge>(me).accumulator = accumulator;
    }

    #[inline(always)]
    fn dump_if_ready(&self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if f.take_ready(me) {
            self.dump(f, me, ways);
        }
    }

    #[inline(never)]
    fn dump(&self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let (held, total) = (f[me].items.kinds(), f[me].items.total());
        if total == 0 {
            return;
        }
        match ways.exits.offer(f, me, held) {
            Some(item) => {
                f.stay_ready_if(me, total > 1);
                f.release(me, item, self.capacity);
            }
            None => f.wait_for_room(me, ways),
        }
    }
}
