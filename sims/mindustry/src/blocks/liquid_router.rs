//! Liquid routers and tanks (spec section 6).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LiquidRouter;

impl Rule for LiquidRouter {
    const TRAITS: &[Trait] =
        &[Halts, ShowsCursor, ShowsLiquids, ShowsCurrent, GivesNoItems, RefusesUntilChanged];

    #[inline]
    fn wants<D: Driver>(f: &mut Factory<'_, D>, id: Id, _: Link, _: bool, liquid: Liquid) -> bool {
        f.peek(id).liquids.is_open_to(liquid)
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let liquid = f[me].liquids.current;
        if f.is_v8() || f[me].liquids.amount(liquid) > 0.01 {
            f.spread(me, liquid);
        }
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }
}
