//! The duct router (Erekir spec section 2).

use super::duct::{Travel, is_from_behind};
use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DuctRouter {
    pub travel: Travel,
}

impl DuctRouter {
    /// Whether an item may leave by the side that lies `turns` from the front.
    #[inline]
    pub(crate) fn allows(config: Config, item: Item, turns: u8) -> bool {
        match config {
            _ if turns == 2 => false,
            Config::Item(sorted) => (sorted == item) == (turns == 0),
            _ => true,
        }
    }

    /// Visits its neighbours until one is allowed and accepts.
    pub(super) fn exit<D: Driver>(f: &mut Factory<'_, D>, me: Me, item: Item) -> Option<Link> {
        for _ in 0..f[me].neighbours.len() {
            let to = f[me].visit();
            let turns = to.heading().minus(f[me].site.rot);
            if Self::allows(f[me].config, item, turns) && f.accepts(me.id(), to, item) {
                return Some(to);
            }
        }
        None
    }
}

impl Rule for DuctRouter {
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
        let Some(exit) = Self::exit(f, me, item) else { return };
        f.give(me.id(), exit, item);
        let (own, header) = f.parts::<Self>(me);
        own.travel.leave(header, stats, item);
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Item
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
