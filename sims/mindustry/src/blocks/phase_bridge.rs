//! The phase conveyor (spec section 8).

use super::bridge::{Bridge, Span, bridge_hooks, has_span};
use super::prelude::*;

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
