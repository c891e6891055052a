//! Pumps (spec section 13).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pump;

impl Pump {
    /// What it draws.
    #[inline]
    pub(crate) fn liquid(header: &Header, table: &Table) -> Option<Liquid> {
        header.ground(table)?.0.liquid
    }
}

impl Rule for Pump {
    const TRAITS: &[Trait] =
        &[Settles, ShowsCursor, ShowsLiquids, GivesNoItems, RefusesUntilChanged];

    #[inline]
    fn has_room(&self, header: &Header, stats: &BlockStats, table: &Table) -> bool {
        Self::liquid(header, table)
            .is_some_and(|liquid| header.liquids.amount(liquid) < stats.liquid_capacity - 0.01)
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, table) = (f.stats(me.id()), f.table);
        let header = &mut f[me];
        let Some(liquid) = Self::liquid(header, table) else { return };
        if header.efficiency > 0.0 {
            let rate = header.ground_sum(table, |ground| ground.multiplier) * stats.pump_amount;
            header.make_liquid(stats, liquid, rate * (header.efficiency * dt));
        }
        f.spread(me, liquid);
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Ground
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        let header = f.peek(id);
        match property {
            Property::TotalLiquids => Some(
                Self::liquid(header, f.table).map_or(0.0, |it| header.liquids.amount(it)).into(),
            ),
            Property::Efficiency => {
                let works = header.site.enabled && Self.has_room(header, f.stats(id), f.table);
                Some(if works { header.efficiency } else { 0.0 }.into())
            }
            _ => None,
        }
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }
}
