//! The bridge conveyor (spec section 8).

use super::Jump;
use super::bridge::{Bridge, Span, bridge_hooks, has_span};
use super::prelude::*;
use crate::rules::num::{max, whole_above};
use crate::rules::state::Queue;

/// The period of its timer, without a boost.
pub(crate) const BEAT: f32 = 4.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BufferedBridge {
    pub span: Span,
    pub last_taken: Option<Item>,
    pub queue: Box<Queue>,
}

has_span!(BufferedBridge);

impl Rule for BufferedBridge {
    const TRAITS: &[Trait] = &[Halts, ShowsCursor, RefusesUntilChanged];

    bridge_hooks!();

    #[inline]
    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link, _: Item) -> bool {
        f.peek(id).items.total() < f.stats(id).item_capacity && Self::admits(f, id, from)
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let Some(partner) = Self::keep_senders(f, me) else {
            return Self::dump_past_senders(f, me);
        };
        let (stats, time) = (f.stats(me.id()), f.time());
        let (own, header) = f.parts::<Self>(me);
        let scale = header.site.boost.scale;
        if own.queue.len() < stats.buffer_capacity
            && let Some(item) = header.items.take_next(&mut own.last_taken)
        {
            own.queue.push(item, time);
        }
        // QUIRK: the timer is asked whether or not anything waits (spec section 8, `bridges`).
        if header.timer_fires(time, BEAT / scale)
            && let Some(oldest) = own.queue.oldest()
            && time >= oldest.entered + stats.speed / scale
            && f.try_give(me.id(), partner, oldest.item)
        {
            f.own::<Self>(me).queue.drop_oldest();
        }
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.queue = Some(self.queue.entries());
    }

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        self.queue.len() <= stats.buffer_capacity
    }

    #[inline]
    fn nap<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Nap> {
        let (own, header, stats) = (f.peek_own::<Self>(me.id()), &f[me], f.stats(me.id()));
        if !own.span.has_settled(header, f.is_v8()) {
            return None;
        }
        let Some(partner) = own.span.partner.0 else {
            return Self::waits_past_senders(f, me).then_some(Nap::IDLE);
        };
        let has_space = own.queue.len() < stats.buffer_capacity;
        if has_space && header.items.total() > 0 {
            return None;
        }
        let nap = if has_space { Nap::LAGGING } else { Nap::COUNTING };
        let Some(oldest) = own.queue.oldest() else { return Some(nap) };

        let (stamp, ripe) = (header.stamp, oldest.entered + stats.speed);
        // Its partner is watched only once it has refused. Until then it may well make room in time.
        if stamp == f.time() && stamp >= ripe && f.waits_to_give(me, partner, oldest.item) {
            return Some(nap);
        }
        let mut moment = max(ripe, stamp + BEAT * 0.999);
        if f.has_whole_times() && stamp as u32 as f32 == stamp && moment < 1e7 {
            let beat = BEAT as u32;
            let beats = whole_above(moment - stamp).div_ceil(beat);
            moment = stamp + (beats * beat) as f32;
        }
        nap.for_at_most(f.ticks_before(moment))
    }

    fn catch_up(&mut self, header: &mut Header, _: &BlockStats, skipped: Skipped<'_>) {
        skipped.ask_timer(header, BEAT);
    }

    fn can_repeat(
        &self,
        header: &Header,
        stats: &BlockStats,
        _: bool,
        is_exact: &dyn Fn(f32, f32) -> bool,
    ) -> bool {
        self.queue.times().chain([header.stamp]).all(|time| is_exact(stats.speed, time))
    }

    fn asks_timer(&self) -> bool {
        self.span.partner.0.is_some()
    }

    fn repeats(&self, first: &Self, shift: f32) -> bool {
        self.last_taken == first.last_taken
            && self.span == first.span
            && self.queue.repeats(&first.queue, shift)
    }

    fn jump(&mut self, _: &mut Header, jump: &Jump<'_>) {
        self.queue.shift_times(jump.shift());
    }
}
