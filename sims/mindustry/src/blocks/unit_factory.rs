//! Unit factories (power spec section 8).

use super::carrier::{Carrier, Held, Sent, count_payload, draw_new_unit, sense_payload};
use super::prelude::*;
use crate::logic::ContentKind;
use crate::rules::{Block, Unit, UnitPlan};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct UnitFactory {
    /// An index into its block's `plans`, or -1 for none.
    pub plan: i32,
    pub progress: f32,
    pub held: Option<Held>,
}

impl UnitFactory {
    pub(crate) fn plan<'t>(&self, stats: &'t BlockStats) -> Option<&'t UnitPlan> {
        stats.plans.get(usize::try_from(self.plan).ok()?)
    }

    fn needs<'t>(&self, stats: &'t BlockStats) -> &'t [(Item, i32)] {
        self.plan(stats).map_or(&[], |plan| &plan.items)
    }
}

impl Carrier for UnitFactory {
    fn has_place_for(&self, _: &BlockStats, _: &Table, _: Unit) -> bool {
        false
    }

    fn receive_unit<D: Driver>(_: &mut Factory<'_, D>, _: Me, _: Id, _: Unit) {}
}

impl Rule for UnitFactory {
    const TRAITS: &[Trait] =
        &[Settles, HoldsUnit, TakesDrops, ShowsRot, GivesNoItems, RefusesUntilChanged];

    fn space_for(&self, header: &Header, stats: &BlockStats, item: Item) -> i32 {
        let is_needed = self.needs(stats).iter().any(|&(needed, _)| needed == item);
        if is_needed { (stats.capacity_for(item) - header.items.held(item)).max(0) } else { 0 }
    }

    fn has_room(&self, _: &Header, stats: &BlockStats, _: &Table) -> bool {
        self.plan(stats).is_some() && self.held.is_none()
    }

    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, table) = (f.stats(me.id()), f.table);
        let (own, header) = f.parts::<Self>(me);
        let has_room = own.has_room(header, stats, table);
        header.assess_items(own.needs(stats), has_room, 1);
        header.assess_liquids(stats, has_room, dt);
        header.drink(stats, dt);
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Self>(me);
        let plan = own.plan(stats);
        if plan.is_some() {
            own.progress += header.efficiency * dt;
        }
        if let Some(mut held) = own.held {
            let sent = held.send(f, me, dt);
            let own = f.own::<Self>(me);
            own.held = (sent == Sent::NotYet).then_some(held);
            if sent == Sent::Released {
                own.progress = 0.0;
            }
        }

        // QUIRK: it makes no progress while its last unit slides out (power spec section 11).
        let (own, header) = f.parts::<Self>(me);
        let Some(plan) = plan.filter(|_| own.held.is_none()) else {
            own.progress = 0.0;
            return;
        };
        if own.progress >= plan.time {
            own.progress %= 1.0;
            own.held = Some(Held { unit: plan.unit, offset: [0.0, 0.0] });
            header.items.deduct(&plan.items);
            header.meter.made += 1.0;
            draw_new_unit(f);
        }
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Plan
    }

    fn configure<D: Driver>(f: &mut Factory<'_, D>, me: Me, config: Config) {
        // A fabricator keeps its only plan.
        let Some(wanted) = config.plan().filter(|_| !f[me].site.block.is_erekir()) else { return };
        let plans = 0..f.stats(me.id()).plans.len() as i32;
        let (own, header) = f.parts::<Self>(me);
        if wanted != own.plan {
            own.progress = 0.0;
            own.plan = if plans.contains(&wanted) { wanted } else { -1 };
        }
        header.config = Config::Plan(own.plan);
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        let own = f.peek_own::<Self>(id);
        let plan = own.plan(f.stats(id));
        match property {
            Property::Progress => {
                Some(Reading::share(plan.map_or(0.0, |plan| own.progress / plan.time)))
            }
            Property::Config => Some(plan.map(|plan| plan.unit).into()),
            _ => sense_payload(own.held.map(|held| held.unit), property),
        }
    }

    fn count_of<D: Driver>(f: &Factory<'_, D>, id: Id, content: Content) -> Reading {
        count_payload(f.peek_own::<Self>(id).held.map(|held| held.unit), content)
    }

    fn control<D: Driver>(f: &mut Factory<'_, D>, id: Id, setting: Setting) -> Effect {
        let (plans, unit) = match setting {
            Setting::Content(unit) if unit.kind() == ContentKind::Unit => {
                (&f.stats(id).plans, Some(unit))
            }
            // Another factory passes on the number of its plan, whatever that makes here.
            Setting::Building { block, config } => {
                match Block::from_name(block.name()).map(|block| &f.table[block]) {
                    Some(model) if model.kind == Kind::UnitFactory => (&model.plans, config),
                    _ => return Effect::Unchanged,
                }
            }
            _ => return Effect::Unchanged,
        };
        let unit = unit.and_then(Content::unit);
        let wanted =
            plans.iter().position(|plan| Some(plan.unit) == unit).map_or(-1, |index| index as i32);
        let before = f.peek_own::<Self>(id).plan;
        f.configure(id, Config::Plan(wanted));
        Effect::changed_if(f.peek_own::<Self>(id).plan != before)
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.plan = Some(self.plan);
        out.progress = Some(self.progress);
        Held::report(self.held, out);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.progress, f32::MAX) && Held::is_possible(self.held)
    }
}
