//! Routers and distributors (spec sections 8 and 13).

use super::prelude::*;
use crate::logic::run::Hardware;
use crate::rules::Block;
use crate::rules::state::Site;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Router {
    pub charge: f32,
    /// Its cursor for each item. Under v7 all items share the first.
    pub turns: [u8; Item::COUNT],
    /// The origin of the building that its item came from.
    pub giver_origin: Option<Tile>,
}

impl Router {
    #[inline]
    fn charge_up(&mut self, stats: &BlockStats, dt: f32) {
        self.charge += (1.0 / stats.speed) * dt;
    }

    pub(crate) fn was_fed_by_overflow_gate<D: Driver>(
        &self,
        f: &Factory<'_, D>,
        other: Id,
    ) -> bool {
        other.is(Kind::Gate) && {
            let site = &f.peek(other).site;
            site.block == Block::OVERFLOW_GATE && Some(site.origin()) == self.giver_origin
        }
    }
}

impl Rule for Router {
    const TRAITS: &[Trait] = &[Halts, RefusesUntilChanged];

    fn new(site: &Site, rules: Rules) -> Self {
        let mut router = Self::default();
        if rules == Rules::V7 {
            router.turns[0] = site.rot.rot();
        }
        router
    }

    #[inline]
    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, _: Link, _: Item) -> bool {
        f.peek(id).items.total() == 0
    }

    #[inline]
    fn receive<D: Driver>(f: &mut Factory<'_, D>, me: Me, from: Link, item: Item) {
        let giver_origin = f.site(from.id()).origin();
        let (own, header) = f.parts::<Self>(me);
        own.charge = 0.0;
        own.giver_origin = Some(giver_origin);
        header.items.add(item, 1);
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let Some(item) = f[me].items.kinds().next() else { return };
        let (id, stats) = (me.id(), f.stats(me.id()));
        f.own::<Self>(me).charge_up(stats, dt);

        let (own, neighbours) = (f.peek_own::<Self>(id), f[me].neighbours.as_slice());
        let which_turn = if f.is_v8() { item.id() } else { 0 };
        let (turn, count) = (usize::from(own.turns[which_turn]), neighbours.len());
        let first = if turn < count { turn } else { turn % count.max(1) };
        let Some(index) = (first..count).chain(0..first).find(|&index| {
            let to = neighbours[index];
            f.accepts(id, to, item) && !own.was_fed_by_overflow_gate(f, to.id())
        }) else {
            return;
        };

        // QUIRK: while it waits for its charge, it tries no other neighbour (spec section 8,
        // `router`).
        let to = neighbours[index];
        if own.charge < 1.0 && (to.id().is(Kind::Router) || to.id().kind().has(Instant)) {
            return;
        }
        f.give(id, to, item);
        let (own, header) = f.parts::<Self>(me);
        header.items.remove(item, 1);
        own.turns[which_turn] = if index + 1 == count { 0 } else { index as u8 + 1 };
    }

    fn hardware(_: &BlockStats) -> Hardware {
        Hardware::Router
    }

    fn report(&self, _: &Header, _: &BlockStats, rules: Rules, out: &mut Readings) {
        out.charge = Some(self.charge);
        if rules == Rules::V7 {
            out.turn = Some(self.turns[0]);
        } else {
            out.turns = Some(Item::all().zip(self.turns).filter(|&(_, turn)| turn != 0).collect());
        }
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.charge, f32::MAX)
    }

    #[inline]
    fn nap<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Nap> {
        let Some(item) = f[me].items.kinds().next() else { return Some(Nap::IDLE) };
        f.waits_to_offer(me, item).then_some(Nap::LAGGING)
    }

    fn catch_up(&mut self, _: &mut Header, stats: &BlockStats, skipped: Skipped<'_>) {
        for _ in 0..skipped.ticks {
            self.charge_up(stats, skipped.delta);
        }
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
