//! The incinerator (spec section 7).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Incinerator {
    pub heat: f32,
}

impl Incinerator {
    fn is_hot<D: Driver>(f: &Factory<'_, D>, id: Id) -> bool {
        f.peek_own::<Self>(id).heat > 0.5 && f.peek(id).site.enabled
    }
}

impl Rule for Incinerator {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilUpdated];

    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, _: Link, _: Item) -> bool {
        Self::is_hot(f, id)
    }

    fn receive<D: Driver>(f: &mut Factory<'_, D>, _: Me, _: Link, _: Item) {
        f.rng().unit("an incinerator's flame");
    }

    fn wants<D: Driver>(f: &mut Factory<'_, D>, id: Id, _: Link, _: bool, liquid: Liquid) -> bool {
        Self::is_hot(f, id) && f.table.liquids()[liquid.id()].incinerable
    }

    fn pour<D: Driver>(f: &mut Factory<'_, D>, _: Me, _: Liquid, _: f32) {
        f.rng().unit("an incinerator's flame");
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let step = f.delta() * 0.04;
        let (own, header) = f.parts::<Self>(me);
        own.heat = toward(own.heat, header.efficiency, step);
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.heat = Some(self.heat);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.heat, 2.0)
    }

    fn nap<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Nap> {
        let (own, header) = f.parts::<Self>(me);
        (own.heat == header.efficiency).then_some(Nap::DEAF)
    }
}
