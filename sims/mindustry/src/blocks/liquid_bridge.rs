//! The bridge conduit and the phase conduit (spec section 8).

use super::bridge::{Bridge, Span, bridge_hooks, has_span};
use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LiquidBridge {
    pub span: Span,
    pub warmup: f32,
}

has_span!(LiquidBridge);

impl LiquidBridge {
    /// Whether its layout lets it take liquids from this giver.
    pub(crate) fn takes_from<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link) -> bool {
        Self::admits(f, id, from)
    }
}

impl Rule for LiquidBridge {
    const TRAITS: &[Trait] =
        &[Halts, ShowsCursor, ShowsLiquids, ShowsCurrent, GivesNoItems, RefusesUntilChanged];

    bridge_hooks!();

    #[inline]
    fn wants<D: Driver>(
        f: &mut Factory<'_, D>,
        id: Id,
        from: Link,
        _: bool,
        liquid: Liquid,
    ) -> bool {
        f.peek(id).liquids.is_open_to(liquid) && Self::admits(f, id, from)
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let partner = Self::keep_senders(f, me);
        let step = f.delta() * (1.0 / 30.0);
        let (own, header) = f.parts::<Self>(me);
        if let Some(partner) = partner {
            own.warmup = toward(own.warmup, header.efficiency, step);
            if own.warmup >= 0.25 {
                f.push_liquid(me, partner);
            }
        } else {
            own.warmup = 0.0;
            let (senders, liquid) = (own.span.senders, header.liquids.current);
            f.spread_except(me, liquid, 1.0, |_| false, |side| senders.lies_toward(side));
        }
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.warmup = Some(self.warmup);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.warmup, 2.0)
    }
}
