//! The item void (spec section 4).

use super::prelude::*;
use super::{Jump, OwnState};
use crate::rules::state::ItemTotals;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ItemVoid {
    pub totals: ItemTotals,
}

impl Rule for ItemVoid {
    const TRAITS: &[Trait] = &[Delivers, GivesNoItems, RefusesUntilChanged];

    #[inline]
    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, _: Link, _: Item) -> bool {
        f.peek(id).site.enabled
    }

    #[inline]
    fn receive<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: Link, item: Item) {
        f.own::<Self>(me).totals.add(item, 1);
    }

    fn delivered_items(&self) -> Option<&ItemTotals> {
        Some(&self.totals)
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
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

    fn repeats(&self, _: &Self, _: f32) -> bool {
        true
    }

    fn jump(&mut self, _: &mut Header, jump: &Jump<'_>) {
        let (first, repeated) = (&Self::of(jump.first).totals, &Self::of(jump.repeated).totals);
        for item in Item::all() {
            let gain = repeated.get(item).wrapping_sub(first.get(item));
            self.totals.add(item, gain.wrapping_mul(jump.periods));
        }
    }
}
