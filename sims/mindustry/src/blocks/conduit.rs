//! Conduits (spec section 6).

use super::prelude::*;
use crate::rules::state::UNLISTED;
use crate::rules::{SLEEP_TIME, TRACE};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Conduit {
    pub idle: f32,
}

impl Conduit {
    #[inline]
    pub(crate) fn wake<D: Driver>(f: &mut Factory<'_, D>, id: Id) {
        if f.peek_own::<Self>(id).idle == 0.0 && f.peek(id).site.position != UNLISTED {
            return;
        }
        let me = f.write(id);
        f.own::<Self>(me).idle = 0.0;
        f.rouse(id);
    }
}

impl Rule for Conduit {
    const TRAITS: &[Trait] = &[
        Halts,
        Rotates,
        Sleeps,
        Pipe,
        ShowsLiquids,
        ShowsCurrent,
        GivesNoItems,
        RefusesUntilChanged,
    ];

    #[inline]
    fn wants<D: Driver>(
        f: &mut Factory<'_, D>,
        id: Id,
        from: Link,
        adjacent: bool,
        liquid: Liquid,
    ) -> bool {
        // QUIRK: being asked wakes it, even to refuse (spec section 6, `conduits`).
        Self::wake(f, id);
        let header = f.peek(id);
        let turns = from.heading().minus(header.site.rot);
        header.liquids.is_open_to(liquid)
            && turns != 2
            && (turns == 0 || !adjacent || !f.stats(id).armored || from.id().kind().has(Pipe))
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let (time, delta) = (f.time(), f.delta());
        let (own, header) = f.parts::<Self>(me);
        let liquid = header.liquids.current;
        let amount = header.liquids.amount(liquid);
        if !(amount > TRACE && header.timer_fires(time, 1.0)) {
            own.idle += delta;
            if own.idle >= SLEEP_TIME {
                f.fall_asleep(me);
            }
            return;
        }
        own.idle = 0.0;
        let site = &f[me].site;
        if let Some(front) = site.front() {
            f.push_liquid(me, Link::new(front, site.rot));
            return;
        }
        let ahead = site.origin().step(site.rot);
        if f.stats(me.id()).leaks && f.is_inside(ahead) && f.cliff(ahead).is_none() {
            if f.table.liquids()[liquid.id()].gas {
                f.rng().unit("a leak's vapour");
            }
            f[me].liquids.drain(liquid, amount / 1.5);
        }
    }

    fn notified<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        Self::wake(f, me.id());
        false
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.idle, 2.0 * SLEEP_TIME)
    }
}
