//! The liquid void (spec section 6).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LiquidVoid {
    /// By liquid id, as far as any was counted.
    pub totals: Vec<f64>,
}

impl Rule for LiquidVoid {
    const TRAITS: &[Trait] = &[Delivers, GivesNoItems, RefusesUntilChanged];

    fn wants<D: Driver>(f: &mut Factory<'_, D>, id: Id, _: Link, _: bool, _: Liquid) -> bool {
        f.peek(id).site.enabled
    }

    fn pour<D: Driver>(f: &mut Factory<'_, D>, me: Me, liquid: Liquid, quantity: f32) {
        if f.own::<Self>(me).totals.len() <= liquid.id() {
            // The tuned engine's givers count only what has a total.
            let me = f.write(me.id());
            f.own::<Self>(me).totals.resize(liquid.id() + 1, 0.0);
        }
        f.own::<Self>(me).totals[liquid.id()] += f64::from(quantity);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        self.totals.len() <= Liquid::COUNT
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
