//! Reconstructors (power spec section 8).

use super::carrier::{
    Carrier, Held, Sent, count_payload, draw_new_unit, sense_payload, side_toward,
};
use super::prelude::*;
use crate::rules::Unit;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reconstructor {
    pub progress: f32,
    pub held: Option<Held>,
    /// Whether it held a unit to upgrade when its latest body began.
    pub constructing: bool,
}

impl BlockStats {
    /// The unit that a reconstructor makes of this one.
    pub(crate) fn upgrade_of(&self, unit: Unit) -> Option<Unit> {
        self.upgrades.iter().find(|pair| pair.0 == unit).map(|pair| pair.1)
    }
}

impl Carrier for Reconstructor {
    fn has_place_for(&self, stats: &BlockStats, _: &Table, unit: Unit) -> bool {
        self.held.is_none() && stats.upgrade_of(unit).is_some()
    }

    fn is_open_to<D: Driver>(f: &Factory<'_, D>, id: Id, giver: Id) -> bool {
        f.site(id).enabled && side_toward(f, id, giver) != f.site(id).rot
    }

    fn receive_unit<D: Driver>(f: &mut Factory<'_, D>, me: Me, giver: Id, unit: Unit) {
        f.own::<Self>(me).held = Some(Held::arriving(f, me.id(), giver, unit));
    }
}

impl Rule for Reconstructor {
    const TRAITS: &[Trait] = &[
        Settles,
        HoldsUnit,
        TakesDrops,
        ShowsRot,
        ShowsLiquids,
        GivesNoItems,
        RefusesUntilChanged,
    ];

    fn space_for(&self, header: &Header, stats: &BlockStats, item: Item) -> i32 {
        (stats.capacity_for(item) - header.items.held(item)).max(0)
    }

    fn has_room(&self, _: &Header, _: &BlockStats, _: &Table) -> bool {
        self.constructing
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Self>(me);
        let upgrade = own.held.and_then(|held| stats.upgrade_of(held.unit));
        own.constructing = upgrade.is_some();
        let Some(held) = &mut own.held else { return };
        let Some(upgrade) = upgrade else {
            let mut held = *held;
            let sent = held.send(f, me, dt);
            let own = f.own::<Self>(me);
            own.held = (sent == Sent::NotYet).then_some(held);
            if sent == Sent::Released {
                own.progress = 0.0;
            }
            return;
        };
        if !held.pull(stats, dt) {
            return;
        }
        own.progress += header.efficiency * dt;
        if own.progress >= stats.construct_time {
            held.unit = upgrade;
            own.progress %= 1.0;
            header.items.deduct(&stats.input_items);
            header.meter.made += 1.0;
            draw_new_unit(f);
        }
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        let (own, stats) = (f.peek_own::<Self>(id), f.stats(id));
        let unit = own.held.map(|held| held.unit);
        match property {
            Property::Progress => Some(Reading::share(own.progress / stats.construct_time)),
            Property::Config => Some(unit.and_then(|unit| stats.upgrade_of(unit)).into()),
            _ => sense_payload(unit, property),
        }
    }

    fn count_of<D: Driver>(f: &Factory<'_, D>, id: Id, content: Content) -> Reading {
        count_payload(f.peek_own::<Self>(id).held.map(|held| held.unit), content)
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.progress = Some(self.progress);
        Held::report(self.held, out);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.progress, f32::MAX) && Held::is_possible(self.held)
    }
}
