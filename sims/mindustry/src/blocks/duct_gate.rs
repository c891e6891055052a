//! The overflow and underflow ducts (Erekir spec section 2).

use super::duct::{Travel, beside, is_from_behind};
use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DuctGate {
    pub travel: Travel,
}

const FRONT: i32 = 0;
const LEFT: i32 = 1;
const RIGHT: i32 = 3;

/// Its exits, as quarter turns from its front, in the order in which it tries them.
#[inline]
pub(crate) fn exit_order(invert: bool, cursor: u8) -> [i32; 3] {
    match (invert, cursor) {
        (false, 0) => [FRONT, RIGHT, LEFT],
        (false, _) => [FRONT, LEFT, RIGHT],
        (true, 0) => [LEFT, RIGHT, FRONT],
        (true, _) => [RIGHT, LEFT, FRONT],
    }
}

impl Rule for DuctGate {
    const TRAITS: &[Trait] = &[Halts, ShowsCursor, RefusesUntilChanged];

    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link, _: Item) -> bool {
        f.peek(id).items.total() == 0 && is_from_behind(f.peek(id), from)
    }

    fn receive<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: Link, item: Item) {
        f.own::<Self>(me).travel = Travel::ENTERED;
        f[me].items.add(item, 1);
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Self>(me);
        let Some(item) = own.travel.advance(header, stats, dt) else { return };
        let exits = exit_order(stats.invert, header.cursor).map(|turns| beside(header, turns));
        if exits.into_iter().flatten().any(|exit| f.try_give(me.id(), exit, item)) {
            let (own, header) = f.parts::<Self>(me);
            header.cursor = if header.cursor == 0 { 2 } else { 0 };
            own.travel.leave(header, stats, item);
        }
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.progress = Some(self.travel.0);
    }

    fn is_possible(&self, header: &Header, _: &BlockStats) -> bool {
        self.travel.is_possible(header)
    }

    fn nap<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Nap> {
        f.peek_own::<Self>(me.id()).travel.idle_nap(&f[me])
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
