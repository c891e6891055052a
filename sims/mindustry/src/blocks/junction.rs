//! The junction (spec section 8).

use super::Jump;
use super::prelude::*;
use crate::rules::state::Queue;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Junction {
    /// By heading.
    pub lanes: Box<[Queue; 4]>,
}

impl Rule for Junction {
    const TRAITS: &[Trait] = &[Halts, RefusesUntilChanged];

    #[inline]
    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link, _: Item) -> bool {
        f.peek_own::<Self>(id).lanes[from.heading() as usize].len() < f.stats(id).capacity
            && f.peek(id).site.side(from.heading()).is_some()
    }

    #[inline]
    fn receive<D: Driver>(f: &mut Factory<'_, D>, me: Me, from: Link, item: Item) {
        let time = f.time();
        f.own::<Self>(me).lanes[from.heading() as usize].push(item, time);
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let delay = f.stats(me.id()).speed / f[me].site.boost.scale;
        for heading in Direction::ALL {
            if let Some(oldest) = f.own::<Self>(me).lanes[heading as usize].oldest()
                && f.time() >= oldest.entered + delay
                && let Some(far) = f[me].site.side(heading)
                && f.try_give(me.id(), Link::new(far, heading), oldest.item)
            {
                f.own::<Self>(me).lanes[heading as usize].drop_oldest();
            }
        }
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.lanes = Some(self.lanes.iter().map(Queue::entries).collect());
    }

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        self.lanes.iter().all(|lane| lane.len() <= stats.capacity)
    }

    #[inline]
    fn nap<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Nap> {
        let (delay, mut nap) = (f.stats(me.id()).speed, Nap::IDLE);
        for heading in Direction::ALL {
            let Some(oldest) = f.own::<Self>(me).lanes[heading as usize].oldest() else { continue };
            let Some(far) = f[me].site.side(heading) else { continue };
            let ripe = oldest.entered + delay;
            if f.time() < ripe {
                // No item that arrives meanwhile is ripe any sooner.
                nap = Nap { minds_arrivals: false, ..nap.for_at_most(f.ticks_before(ripe))? };
            } else if !f.waits_to_give(me, Link::new(far, heading), oldest.item) {
                return None;
            }
        }
        Some(nap)
    }

    fn can_repeat(
        &self,
        _: &Header,
        stats: &BlockStats,
        _: bool,
        is_exact: &dyn Fn(f32, f32) -> bool,
    ) -> bool {
        let mut entered = self.lanes.iter().flat_map(Queue::times);
        is_exact(stats.speed, 0.0) && entered.all(|time| is_exact(stats.speed, time))
    }

    fn repeats(&self, first: &Self, shift: f32) -> bool {
        self.lanes.iter().zip(first.lanes.iter()).all(|(now, first)| now.repeats(first, shift))
    }

    fn jump(&mut self, _: &mut Header, jump: &Jump<'_>) {
        self.lanes.iter_mut().for_each(|lane| lane.shift_times(jump.shift()));
    }
}
