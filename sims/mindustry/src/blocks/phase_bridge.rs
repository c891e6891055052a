//! The phase conveyor (spec section 8).

use super::bridge::{Bridge, Span, bridge_hooks, has_span};
use super::prelude::*;
use super::shortcuts::{Bound, Drifter};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PhaseBridge {
    pub span: Span,
    pub last_taken: Option<Item>,
    pub transport_counter: f32,
    /// Its time toward unloading an item.
    pub accumulator: f32,
}

has_span!(PhaseBridge);

impl PhaseBridge {
    fn unload<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        if !f.afford_rounds(dt) {
            return;
        }
        let mut accumulator = f.own::<Self>(me).accumulator + dt;
        while accumulator >= 1.0 {
            Self::dump_past_senders(f, me);
            accumulator -= 1.0;
        }
        f.own::<Self>(me).accumulator = accumulator;
    }

    fn send<D: Driver>(f: &mut Factory<'_, D>, me: Me, partner: Link, work: f32) {
        if !f.afford_rounds(work) {
            return;
        }
        let transport_time = f.stats(me.id()).transport_time;
        let mut counter = f.own::<Self>(me).transport_counter + work;
        while counter >= transport_time {
            counter -= transport_time;
            let (own, header) = f.parts::<Self>(me);
            if let Some(item) = header.items.take_next(&mut own.last_taken)
                && !f.try_give(me.id(), partner, item)
            {
                f[me].items.add(item, 1);
            }
        }
        f.own::<Self>(me).transport_counter = counter;
    }
}

impl Rule for PhaseBridge {
    const TRAITS: &[Trait] = &[Halts, ShowsCursor, RefusesUntilChanged];

    bridge_hooks!();

    #[inline]
    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link, _: Item) -> bool {
        f.peek(id).items.total() < f.stats(id).item_capacity && Self::admits(f, id, from)
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        match Self::keep_senders(f, me) {
            Some(partner) => Self::send(f, me, partner, f[me].efficiency * dt),
            None => Self::unload(f, me, dt),
        }
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.transport_counter = Some(self.transport_counter);
    }

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        is_within(self.transport_counter, stats.transport_time) && is_within(self.accumulator, 1.0)
    }

    #[inline]
    fn nap<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Nap> {
        let (own, header) = (f.peek_own::<Self>(me.id()), &f[me]);
        if !own.span.has_settled(header, f.is_v8()) {
            return None;
        }
        let waits = match (own.span.partner.0, own.last_taken) {
            _ if header.items.total() == 0 => true,
            (None, _) => Self::waits_past_senders(f, me),
            // With another kind, each attempt would change `last_taken`.
            (Some(partner), Some(item)) => {
                header.items.held(item) == header.items.total()
                    && f.waits_to_give(me, partner, item)
            }
            (Some(_), None) => false,
        };
        waits.then_some(Nap::LAGGING)
    }

    fn catch_up(&mut self, header: &mut Header, stats: &BlockStats, skipped: Skipped<'_>) {
        let (counter, gain, period) = if self.span.had_partner {
            (&mut self.transport_counter, header.efficiency * skipped.delta, stats.transport_time)
        } else {
            (&mut self.accumulator, skipped.delta, 1.0)
        };
        let drifter = Drifter { value: *counter, gain, bound: Bound::Each(period) };
        *counter = drifter.after(skipped.ticks.into());
    }

    fn can_repeat(
        &self,
        _: &Header,
        _: &BlockStats,
        _: bool,
        _: &dyn Fn(f32, f32) -> bool,
    ) -> bool {
        true
    }
}
