//! Walls, and whatever else only takes a place in lists (spec section 4).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Inert;

impl Rule for Inert {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilChanged];

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
