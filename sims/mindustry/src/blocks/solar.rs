//! Solar panels (power spec section 4).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Solar {
    pub output: f32,
}

impl Rule for Solar {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilChanged];

    fn output(&self) -> f32 {
        self.output
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let (own, header) = f.parts::<Self>(me);
        own.output = if header.site.enabled { 1.0 } else { 0.0 };
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.output = Some(self.output);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.output, 1.0)
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
