//! The liquid junction (spec section 6). It holds nothing: the search for a liquid's target passes
//! through it.

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LiquidJunction;

impl LiquidJunction {
    /// Where liquid aimed at a building goes, which is that building unless it is a junction.
    #[inline]
    pub(crate) fn target<D: Driver>(f: &mut Factory<'_, D>, aim: Link, liquid: Liquid) -> Id {
        let mut last = aim.id();
        while last.is(Kind::LiquidJunction) {
            let site = &f.peek(last).site;
            let Some(next) = site.side(aim.heading()).filter(|_| site.enabled) else { break };
            if !next.is(Kind::LiquidJunction)
                && !f.wants(next, Link::new(last, aim.heading()), true, liquid)
            {
                break;
            }
            last = next;
        }
        last
    }
}

impl Rule for LiquidJunction {
    const TRAITS: &[Trait] = &[Pipe, GivesNoItems, RefusesUntilChanged];

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }

    fn nap<D: Driver>(_: &mut Factory<'_, D>, _: Me) -> Option<Nap> {
        Some(Nap::DEAF)
    }
}
