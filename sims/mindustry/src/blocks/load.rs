//! Blocks that only use power (power spec section 7).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Load;

impl Rule for Load {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilChanged];

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        let is_lamp = f.site(id).block == crate::Block::ILLUMINATOR;
        (is_lamp && property == Property::Color).then_some(Reading::NotEstablished)
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
