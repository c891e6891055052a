//! The water and oil extractors (spec section 13).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Extractor {
    pub accumulator: f32,
}

impl Extractor {
    pub(crate) const EFFECT: &str = "an extractor's effect";

    /// The factor that its ground gives its rate.
    pub(crate) fn yield_of(header: &Header, stats: &BlockStats, table: &Table) -> f32 {
        let is_oil = stats.result == Some(Liquid::OIL);
        let richness = header.ground_sum(table, |it| if is_oil { it.oil } else { it.water });
        let size = f32::from(stats.size);
        stats.base_efficiency + (richness / size) / size
    }
}

impl Rule for Extractor {
    const TRAITS: &[Trait] = &[
        Settles,
        KeepsRoomWhenDisabled,
        ShowsCursor,
        ShowsItems,
        ShowsLiquids,
        GivesNoItems,
        RefusesUntilChanged,
    ];

    #[inline]
    fn has_room(&self, header: &Header, stats: &BlockStats, _: &Table) -> bool {
        stats.result.is_some_and(|it| header.liquids.amount(it) < stats.liquid_capacity - 0.01)
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, table) = (f.stats(me.id()), f.table);
        let Some(result) = stats.result else { return };
        let (own, header) = f.parts::<Self>(me);
        let efficiency = header.efficiency;
        if efficiency > 0.0 {
            if let Some(use_time) = stats.item_use_time {
                if own.accumulator >= use_time {
                    header.items.deduct(&stats.input_items);
                    own.accumulator -= use_time;
                }
                own.accumulator += efficiency * dt;
            }
            let amount = (stats.pump_amount * dt) * Self::yield_of(header, stats, table);
            header.make_liquid(stats, result, amount * efficiency);

            f.draw_likely_effect((dt * stats.update_effect_chance).into(), Self::EFFECT);
        }
        f.spread(me, result);
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::DryGround
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        let (header, stats) = (f.peek(id), f.stats(id));
        match property {
            Property::TotalLiquids => Some(header.liquids.amount(stats.result?).into()),
            Property::Efficiency => {
                Some((Self::yield_of(header, stats, f.table) * header.efficiency).into())
            }
            _ => None,
        }
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.accumulator = Some(self.accumulator);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.accumulator, f32::MAX)
    }
}
