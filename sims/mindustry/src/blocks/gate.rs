//! Overflow and underflow gates (spec section 8).

use super::prelude::*;
use super::routing::{Exits, Route, is_inverted};
use crate::rules::state::Site;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gate {
    /// A bit for each heading.
    pub turn: u8,
}

impl Gate {
    fn route<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link, item: Item) -> Option<Route> {
        let exits = Exits { f, id, from, item };
        let turn = f.peek_own::<Self>(id).turn;
        let sideways = || exits.sideways(turn, from.heading().opposite(), 1);
        if is_inverted(f, id) {
            sideways().or_else(|| exits.straight())
        } else {
            exits.straight().or_else(sideways)
        }
    }
}

impl Rule for Gate {
    const TRAITS: &[Trait] = &[Instant];

    fn new(site: &Site, _: Rules) -> Self {
        Self { turn: site.rot.rot() }
    }

    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link, item: Item) -> bool {
        Self::route(f, id, from, item).is_some()
    }

    fn receive<D: Driver>(f: &mut Factory<'_, D>, me: Me, from: Link, item: Item) {
        if let Some(route) = Self::route(f, me.id(), from, item) {
            f.own::<Self>(me).turn ^= route.deciding_bit;
            f.give(me.id(), route.to, item);
        }
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        (property == Property::Rotation).then(|| f32::from(f.peek_own::<Self>(id).turn).into())
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.turn = Some(self.turn);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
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
