//! Sorters (spec section 8).

use super::prelude::*;
use super::routing::{Exits, Route, is_inverted};
use crate::rules::state::Site;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sorter {
    /// A bit for each heading.
    pub turn: u8,
}

impl Sorter {
    /// Whether it sends an item straight on, or else to its sides.
    #[inline]
    pub(crate) fn passes_straight<D: Driver>(f: &Factory<'_, D>, id: Id, item: Item) -> bool {
        (f.peek(id).configured_item() == Some(item)) != is_inverted(f, id)
    }

    fn route<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link, item: Item) -> Option<Route> {
        let exits = Exits { f, id, from, item };
        let turn = f.peek_own::<Self>(id).turn;
        if Self::passes_straight(f, id, item) {
            exits.straight()
        } else {
            exits.sideways(turn, from.heading(), 3)
        }
    }
}

impl Rule for Sorter {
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

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Item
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
