//! Ducts, and the update that their routers and gates share (Erekir spec section 2).

use super::Own;
use super::duct_gate::DuctGate;
use super::duct_router::DuctRouter;
use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Duct {
    pub travel: Travel,
}

/// The `progress` of the one item in a duct, duct router or duct gate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Travel(pub f32);

impl Travel {
    pub(crate) const ENTERED: Self = Self(-1.0);

    #[inline]
    pub(crate) fn end(stats: &BlockStats) -> f32 {
        1.0 - 1.0 / stats.speed
    }

    #[inline]
    pub(crate) fn gain(stats: &BlockStats, dt: f32) -> f32 {
        (dt / stats.speed) * 2.0
    }

    /// One update. Returns the item if that now looks for an exit.
    #[inline]
    pub(super) fn advance(&mut self, header: &Header, stats: &BlockStats, dt: f32) -> Option<Item> {
        let Some(item) = header.items.kinds().next() else {
            self.0 = 0.0;
            return None;
        };
        self.0 += Self::gain(stats, dt);
        (self.0 >= Self::end(stats)).then_some(item)
    }

    /// Lets go of the item, which has been given.
    #[inline]
    pub(super) fn leave(&mut self, header: &mut Header, stats: &BlockStats, item: Item) {
        header.items.remove(item, 1);
        self.0 %= Self::end(stats);
    }

    pub(super) fn is_possible(self, header: &Header) -> bool {
        (-1.0..=f32::MAX).contains(&self.0) && header.items.total() <= 1
    }

    /// The nap of an empty one, which lasts until it is given an item.
    #[inline]
    pub(super) fn idle_nap(self, header: &Header) -> Option<Nap> {
        (header.items.total() == 0 && self.0 == 0.0).then_some(Nap::IDLE)
    }
}

impl Own {
    #[inline(always)]
    pub(crate) fn travel_mut(&mut self) -> Option<&mut Travel> {
        match self {
            Self::Duct(Duct { travel })
            | Self::DuctRouter(DuctRouter { travel })
            | Self::DuctGate(DuctGate { travel }) => Some(travel),
            _ => None,
        }
    }
}

/// Whether something that moves with this heading enters a building at its back.
#[inline]
pub(super) fn is_from_behind(header: &Header, from: Link) -> bool {
    from.heading() == header.site.rot
}

/// The building on the side of one of size 1 that lies this many quarter turns from its front.
#[inline]
pub(crate) fn beside(header: &Header, turns: i32) -> Option<Link> {
    let direction = header.site.rot.turned(turns);
    Some(Link::new(header.site.side(direction)?, direction))
}

impl Duct {
    /// Whether a duct with this row takes from a giver whose heading is `turns` from its own.
    #[inline]
    pub(crate) fn admits(stats: &BlockStats, turns: u8, giver: Kind) -> bool {
        if !stats.armored {
            return turns != 2;
        }
        // QUIRK: an armored duct takes from these even head-on, so two that face each other pass an
        // item back and forth (Erekir spec section 12, `erekir-duct-sides`).
        turns == 0 || matches!(giver, Kind::Duct | Kind::DuctBridge | Kind::DuctUnloader)
    }
}

impl Rule for Duct {
    const TRAITS: &[Trait] = &[Halts, Rotates, RefusesUntilChanged];

    #[inline]
    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link, _: Item) -> bool {
        let header = f.peek(id);
        header.items.total() == 0
            && Self::admits(f.stats(id), from.heading().minus(header.site.rot), from.id().kind())
    }

    #[inline]
    fn receive<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: Link, item: Item) {
        f.own::<Self>(me).travel = Travel::ENTERED;
        f[me].items.add(item, 1);
    }

    #[inline]
    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Self>(me);
        let Some(front) = beside(header, 0) else {
            own.travel = Travel::default();
            return;
        };
        if let Some(item) = own.travel.advance(header, stats, dt)
            && f.try_give(me.id(), front, item)
        {
            let (own, header) = f.parts::<Self>(me);
            own.travel.leave(header, stats, item);
        }
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        (property == Property::Progress).then(|| f.peek_own::<Self>(id).travel.0.into())
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.progress = Some(self.travel.0);
    }

    fn is_possible(&self, header: &Header, _: &BlockStats) -> bool {
        self.travel.is_possible(header)
    }

    /// It naps while it is empty, and while its front refuses.
    #[inline]
    fn nap<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Nap> {
        let (own, header) = f.parts::<Self>(me);
        match (header.items.kinds().next(), beside(header, 0)) {
            (None, _) => own.travel.idle_nap(header),
            (Some(_), None) => Some(Nap::IDLE),
            (Some(item), Some(front)) => {
                let waits = own.travel.0 >= 1.0 && f.waits_to_give(me, front, item);
                waits.then_some(Nap::LAGGING)
            }
        }
    }

    fn catch_up(&mut self, _: &mut Header, stats: &BlockStats, skipped: Skipped<'_>) {
        for _ in 0..skipped.ticks {
            self.travel.0 += Travel::gain(stats, skipped.delta);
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
