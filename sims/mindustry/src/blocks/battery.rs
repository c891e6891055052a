//! Batteries (power spec section 2). Their charge is kept with the networks, which move it.

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Battery;

impl Rule for Battery {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilChanged];

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
