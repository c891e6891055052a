//! The liquid void (spec section 6).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LiquidVoid {
    /// By liquid id, as far as any was counted.
    pub totals: Vec<f64>,
}

impl LiquidVoid {
    #[inline]
    pub(crate) fn count(&mut self, liquid: Liquid, quantity: f32) {
        if self.totals.len() <= liquid.id() {
            self.totals.resize(liquid.id() + 1, 0.0);
        }
        self.totals[liquid.id()] += f64::from(quantity);
    }
}

impl Rule for LiquidVoid {
    const TRAITS: &[Trait] = &[Delivers, GivesNoItems, RefusesUntilChanged];

    fn wants<D: Driver>(f: &mut Factory<'_, D>, id: Id, _: Link, _: bool, _: Liquid) -> bool {
        f.peek(id).site.enabled
    }

    fn pour<D: Driver>(f: &mut Factory<'_, D>, me: Me, liquid: Liquid, quantity: f32) {
        f.own::<Self>(me).count(liquid, quantity);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        self.totals.len() <= Liquid::COUNT
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
