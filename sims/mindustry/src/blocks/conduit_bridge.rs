//! The reinforced bridge conduit (Erekir spec section 4).

use super::directed::{self, Arch, DirectedBridge, Mark};
use super::duct::beside;
use super::prelude::*;
use crate::rules::TRACE;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ConduitBridge {
    pub arch: Arch,
}

impl DirectedBridge for ConduitBridge {
    fn arch(&self) -> &Arch {
        &self.arch
    }

    fn arch_mut(&mut self) -> &mut Arch {
        &mut self.arch
    }
}

impl ConduitBridge {
    /// Whether its own updates will leave its marks as they are.
    pub(crate) fn has_settled<D: Driver>(f: &Factory<'_, D>, id: Id) -> bool {
        directed::has_settled::<Self, D>(f, id)
    }

    /// Whether its links and marks let it take liquids from this giver.
    pub(crate) fn takes_from<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link) -> bool {
        let (arch, header) = (&f.peek_own::<Self>(id).arch, f.peek(id));
        let feeder = (from.id().is(Kind::ConduitBridge))
            .then(|| &f.peek_own::<Self>(from.id()).arch)
            .filter(|giver| giver.link() == Some(id));
        let mark = arch.mark(from.heading());
        (arch.link().is_some() || feeder.is_some())
            && from.heading() != header.site.rot.opposite()
            && (mark == Mark::Empty || feeder.and_then(Arch::own_mark) == Some(mark))
    }
}

impl Rule for ConduitBridge {
    const TRAITS: &[Trait] = &[Halts, Pipe, ShowsLiquids, GivesNoItems, RefusesUntilChanged];

    fn wants<D: Driver>(f: &mut Factory<'_, D>, id: Id, from: Link, _: bool, it: Liquid) -> bool {
        f.peek(id).liquids.is_open_to(it) && Self::takes_from(f, id, from)
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        if let Some(link) = directed::remember::<Self, D>(f, me) {
            f.push_liquid(me, link);
            directed::claim::<Self, D>(f, me, link);
        } else {
            let (time, header) = (f.time(), &mut f[me]);
            if header.liquids.amount(header.liquids.current) > TRACE
                && header.timer_fires(time, 1.0)
                && let Some(front) = beside(header, 0)
            {
                f.push_liquid(me, front);
            }
        }
        directed::drop_stale_marks::<Self, D>(f, me);
    }

    fn notified<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        directed::relink::<Self, D>(f, me);
        false
    }

    fn removed<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        directed::unlink::<Self, D>(f, me);
    }

    fn remote_links<D: Driver>(f: &Factory<'_, D>, id: Id, linked: &mut Vec<Id>) {
        linked.extend(f.peek_own::<Self>(id).arch.link());
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.marks = Some(self.arch.marked_headings());
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn restored<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        directed::find_link::<Self, D>(f, me.id());
        true
    }
}
