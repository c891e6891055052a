//! The slag incinerator (Erekir spec section 5).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SlagIncinerator {
    pub lit: bool,
}

impl Rule for SlagIncinerator {
    const TRAITS: &[Trait] = &[ShowsLiquids, GivesNoItems];

    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, _: Link, _: Item) -> bool {
        f.peek_own::<Self>(id).lit
    }

    fn receive<D: Driver>(f: &mut Factory<'_, D>, _: Me, _: Link, _: Item) {
        f.rng().unit("an incinerator's flame");
    }

    /// QUIRK: no slag is used up, so once lit it stays lit (Erekir spec section 12,
    /// `erekir-crafters`).
    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let (own, header) = f.parts::<Self>(me);
        header.settle_without_inputs();
        own.lit = header.site.enabled && header.liquids.amount(Liquid::SLAG) > 0.0;
    }

    /// QUIRK: without slag its efficiency is 0 / 0, which a processor stores as null (Erekir spec
    /// section 10, `erekir-processors`).
    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        let lacks_slag = f.peek(id).efficiency > 0.0 && !f.peek_own::<Self>(id).lit;
        (property == Property::Efficiency && lacks_slag).then_some(Reading::Null)
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::IDLE)
    }
}
